#include "support/text.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "support/utf8.h"

namespace shapeproof::support {
namespace {

/// The bytes of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const auto [code, length] = first_character(text);
    const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || reorders ? 0 : length;
}

}  // namespace

std::string on_one_line(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string line;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        const unsigned byte = static_cast<unsigned char>(text[0]);
        if (length == 0) line += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        line += text.substr(0, length);
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return line;
}

std::string in_quotes(std::string_view name) {
    constexpr std::size_t longest = 200;
    return '"' + on_one_line(name.substr(0, longest)) + (name.size() > longest ? "...\"" : "\"");
}

std::optional<std::int64_t> integer_in(std::string_view text) {
    std::int64_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<double> real_in(std::string_view text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string_view without_leading_blanks(std::string_view text) {
    text = without_byte_order_mark(text);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace shapeproof::support
