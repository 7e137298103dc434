#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

namespace shapeproof::core {

/// It does not own its keys.
template <class T>
using NameMap = boost::unordered_flat_map<std::string_view, T, std::hash<std::string_view>>;

}  // namespace shapeproof::core
