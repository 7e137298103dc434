#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shapeproof::core {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

struct Token {
    enum class Kind : std::uint8_t { end, number, word, string, punctuation };

    Kind kind = Kind::end;
    std::string_view spelling;
    std::size_t offset = 0;
    /// Of a number: at most 2^63, which fits only after a minus sign.
    std::uint64_t magnitude = 0;
    /// Of a string, with its escapes undone.
    std::string contents;
};

/// The first token of an expression's text at or after `offset`. Throws `SyntaxError`.
Token read_token(std::string_view text, std::size_t offset);

}  // namespace shapeproof::core
