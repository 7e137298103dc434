#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/in_context.h"

// Small parsers for the values of options.
namespace shapeproof::cli {

using support::in_context;

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators. One inside quotes, brackets or parentheses doesn't count.
std::vector<std::string_view> split(std::string_view text, char separator);
/// A whole number, 0 or more. Throws `Error`.
std::int64_t parse_size(std::string_view text);

}  // namespace shapeproof::cli
