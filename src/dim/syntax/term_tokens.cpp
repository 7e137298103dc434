#include "dim/syntax/term_tokens.h"

#include <array>
#include <charconv>
#include <utility>

#include "dim/syntax/term.h"
#include "support/utf8.h"

namespace shapeproof::core {
namespace {

std::string_view word_at(std::string_view text, std::size_t offset) {
    std::size_t end = offset;
    while (end < text.size() && is_word_character(text[end])) ++end;
    return text.substr(offset, end - offset);
}

Token read_number(std::string_view text, std::size_t offset) {
    Token token{Token::Kind::number, word_at(text, offset), offset};
    const std::string_view digits = token.spelling;
    if (text.substr(offset + digits.size()).starts_with('.')) throw SyntaxError{"numbers must be integers", offset};
    Wide value = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (digits[i] == '_' && i + 1 < digits.size() && is_digit(digits[i + 1])) continue;
        if (!is_digit(digits[i])) throw SyntaxError{"expected a decimal integer; write a product with *", offset};
        value = value * 10 + (digits[i] - '0');
        if (value > -Wide{int_min}) throw SyntaxError{"the number doesn't fit in 64 bits", offset};
    }
    if (digits.front() == '0' && value != 0) throw SyntaxError{"a number can't start with 0", offset};
    token.magnitude = static_cast<std::uint64_t>(value);
    return token;
}

/// Appends what the escape at `offset` stands for, and returns the offset after it.
std::size_t read_escape(std::string_view text, std::size_t offset, std::string& out) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const char letter = offset + 1 < text.size() ? text[offset + 1] : ' ';
    if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
        out += meanings[index];
        return offset + 2;
    }
    const std::size_t length = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    if (length == 0) throw SyntaxError{R"(unknown escape; write a backslash as \\)", offset};
    const std::string_view digits = text.substr(offset + 2, length);
    unsigned code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    if (std::cmp_not_equal(end - digits.data(), length) || code > 0x10FFFF) {
        throw SyntaxError{"malformed escape", offset};
    }
    support::append_character(out, code);
    return offset + 2 + length;
}

Token read_string(std::string_view text, std::size_t offset) {
    Token token{Token::Kind::string, {}, offset};
    std::size_t at = offset + 1;
    while (at < text.size() && text[at] != text[offset]) {
        if (text[at] == '\\') {
            at = read_escape(text, at, token.contents);
        } else {
            token.contents += text[at++];
        }
    }
    if (at == text.size()) throw SyntaxError{"the string has no closing quote", offset};
    token.spelling = text.substr(offset, at + 1 - offset);
    return token;
}

Token read_punctuation(std::string_view text, std::size_t offset) {
    struct Mark {
        std::string_view spelling;
        const char* mistake = nullptr;
    };
    static constexpr auto marks = std::to_array<Mark>({
        {"**"},
        {"<<"},
        {">>"},
        {"=<", "write <= for \"at most\""},
        {"=>", "write >= for \"at least\""},
        {"//"},
        {"=="},
        {"!="},
        {"<="},
        {">="},
        {"<"},
        {">"},
        {"+"},
        {"-"},
        {"*"},
        {"%"},
        {"("},
        {")"},
        {"["},
        {"]"},
        {","},
        {"/", "write // to divide"},
        {"=", "write == to compare"},
        {"&", "write \"and\" in place of &"},
        {"|", "write \"or\" in place of |"},
        {"!", "write \"not\" in place of !"},
    });
    for (const Mark& mark : marks) {
        if (text[offset] != mark.spelling[0] || !text.substr(offset).starts_with(mark.spelling)) continue;
        if (mark.mistake) throw SyntaxError{mark.mistake, offset};
        return {Token::Kind::punctuation, mark.spelling, offset};
    }
    const bool ascii = static_cast<unsigned char>(text[offset]) < 0x80;
    throw SyntaxError{ascii ? "unexpected character" : "unexpected character outside ASCII", offset};
}

}  // namespace

Token read_token(std::string_view text, std::size_t offset) {
    offset = text.find_first_not_of(" \t\r\n\f", offset);
    if (offset == std::string_view::npos) return {Token::Kind::end, {}, text.size()};
    const char first = text[offset];
    if (is_digit(first)) return read_number(text, offset);
    if (is_word_character(first)) return {Token::Kind::word, word_at(text, offset), offset};
    if (first == '"' || first == '\'') return read_string(text, offset);
    return read_punctuation(text, offset);
}

}  // namespace shapeproof::core
