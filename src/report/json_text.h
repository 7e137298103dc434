#pragma once

#include <boost/json/value.hpp>
#include <string>

namespace shapeproof::report {

using Json = boost::json::value;
using JsonArray = boost::json::array;
using JsonObject = boost::json::object;

/// An array, with `convert(item)` for each item.
template <class Items, class Convert>
JsonArray array_of(const Items& items, Convert convert) {
    JsonArray array;
    array.reserve(items.size());
    for (const auto& item : items) array.emplace_back(convert(item));
    return array;
}

/// An array of strings or numbers.
template <class Items>
JsonArray array_of(const Items& items) {
    return JsonArray(items.begin(), items.end());
}

/// The document as it is printed: on one line, and made `printable`.
std::string json_line(const JsonObject& document);

/// Makes serialised JSON safe to print, whatever names a model holds. A byte that is not UTF-8 becomes the four
/// characters `\xNN`, so that different names stay different.
std::string printable(std::string json);

}  // namespace shapeproof::report
