#include "support/text.h"

#include <cerrno>
#include <system_error>

namespace shapeproof::support {
namespace {

/// The bytes of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    const unsigned lead = byte(0);
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    // The second byte rules out C1 controls, overlong forms, surrogates and what lies past Unicode.
    unsigned least = lead == 0xf0 ? 0x90 : 0x80;
    unsigned greatest = lead == 0xf4 ? 0x8f : 0xbf;
    if (lead == 0xc2 || lead == 0xe0) least = 0xa0;
    if (lead == 0xed) greatest = 0x9f;
    if (byte(1) < least || byte(1) > greatest) return 0;
    std::size_t length = 2;
    if (lead >= 0xe0) length = lead >= 0xf0 ? 4 : 3;
    for (std::size_t i = 2; i < length; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) return 0;
    }
    return length;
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

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace shapeproof::support
