#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shapeproof::support {

struct Character {
    char32_t code = 0;
    /// In bytes; 0 where the text doesn't start with valid UTF-8.
    std::size_t length = 0;
};

/// The first character of a text that isn't empty.
Character first_character(std::string_view text);
void append_character(std::string& text, char32_t code);
/// False for the later bytes of a character.
bool starts_character(char byte);
std::size_t character_count(std::string_view text);

}  // namespace shapeproof::support
