#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shapeproof/error.h"

// Small parsers for the values of options.
namespace shapeproof::cli {

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators. One inside quotes, brackets or parentheses doesn't count.
std::vector<std::string_view> split(std::string_view text, char separator);
/// A whole number, 0 or more. Throws `Error`.
std::int64_t parse_size(std::string_view text);

/// Runs `action`, and puts `context` before the message of any `Error`.
template <class Action>
auto in_context(const std::string& context, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(context + ": " + error.what());
    }
}

}  // namespace shapeproof::cli
