#pragma once

#include <cstddef>
#include <string_view>

namespace shapeproof::support {

struct Character {
    char32_t code = 0;
    /// In bytes; 0 where the text doesn't start with valid UTF-8.
    std::size_t length = 0;
};

/// The first character of a text that isn't empty.
Character first_character(std::string_view text);
/// False for the later bytes of a character.
inline bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }
std::size_t character_count(std::string_view text);

}  // namespace shapeproof::support
