#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shapeproof::core {

/// Throws `Error` for a name that is none of `known`, with the nearest of them. `kind` is "symbol", say.
[[noreturn]] void throw_unknown_name(std::string_view kind, std::string_view name,
                                     const std::vector<std::string_view>& known);

}  // namespace shapeproof::core
