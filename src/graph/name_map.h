#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

#include "support/text_hash.h"

namespace shapeproof::core {

/// It does not own its keys.
template <class T>
using NameMap = boost::unordered_flat_map<std::string_view, T, support::TextHash>;

}  // namespace shapeproof::core
