#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/in_context.h"
#include "support/list_text.h"

// Small parsers for the values of options.
namespace shapeproof::cli {

using support::in_context;
using support::split;
using support::trimmed;

/// A whole number, 0 or more. Throws `Error`.
std::int64_t parse_size(std::string_view text);
/// A number above 0. Throws `Error`.
double parse_seconds(const std::string& text);

/// In quotes, if a shell needs them to take it as one word.
std::string shell_word(std::string_view text);

}  // namespace shapeproof::cli
