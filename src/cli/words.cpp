#include "cli/words.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "support/text.h"

namespace shapeproof::cli {

std::int64_t parse_size(std::string_view text) {
    text = trimmed(text);
    const std::int64_t size = support::integer_in(text).value_or(-1);
    if (size < 0) {
        throw Error('\'' + std::string(text) + "' is not a size: a whole number from 0 to 9223372036854775807");
    }
    return size;
}

double parse_seconds(const std::string& text) {
    constexpr double longest = 1e9;  // about 30 years, which the clock can still hold
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !(seconds > 0)) throw Error("expected a number of seconds above 0");
    return std::min(seconds, longest);
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-+=,./:@%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

}  // namespace shapeproof::cli
