#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Checked access to JSON. A mismatch throws Error; `what` is the key or the words for the value.
namespace shapeproof::support::json_input {

using Json = boost::json::value;

/// Errors give the line and the column. `too_deep` is the cause to give past `most_levels`.
Json parse_json(std::string_view text, std::size_t most_levels, const std::string& too_deep);

/// Null if `object` is no object or lacks the key.
const Json* find(const Json& object, std::string_view key);
const Json& member(const Json& object, std::string_view key);
const boost::json::array& as_list(const Json& value, std::string_view what);
/// Empty if the key is missing or null.
std::span<const Json> list_at(const Json& object, std::string_view key);
std::string_view as_text(const Json& value, std::string_view what);
/// Takes booleans and whole reals too.
std::int64_t as_integer(const Json& value, std::string_view what);

}  // namespace shapeproof::support::json_input
