#include "custom/scanner.h"

#include <algorithm>

#include "dim/syntax/term_tokens.h"

namespace shapeproof::core::rule_file {
namespace {

constexpr std::string_view blanks = " \t\n\f";

}  // namespace

Scanner::Scanner(std::string text) : text_(std::move(text)) {
    for (std::size_t at = 0; at < text_.size();) {
        if (text_[at] != '#') {
            at = after_string(at);
            continue;
        }
        for (; at < text_.size() && text_[at] != '\n'; ++at) text_[at] = ' ';
    }
}

/// The next place, or that after the string which starts here. A string ends with its line at the latest.
std::size_t Scanner::after_string(std::size_t at) const {
    const char quote = text_[at++];
    if (quote != '"' && quote != '\'') return at;
    for (; at < text_.size() && text_[at] != '\n'; ++at) {
        if (text_[at] == quote) return at + 1;
        if (text_[at] == '\\') ++at;
    }
    return std::min(at, text_.size());
}

std::size_t Scanner::after_blanks(std::size_t at) const {
    return std::min(text_.find_first_not_of(blanks, at), text_.size());
}

std::size_t Scanner::offset() { return after_blanks(at_); }

bool Scanner::has_at(std::size_t at, std::string_view spelling) const {
    if (text_.compare(at, spelling.size(), spelling) != 0) return false;
    if (!is_word_character(spelling.back())) return true;
    return !is_word_character(text_[at + spelling.size()]) && (at == 0 || !is_word_character(text_[at - 1]));
}

bool Scanner::accept(std::string_view spelling) {
    if (!sees(spelling)) return false;
    at_ = offset() + spelling.size();
    return true;
}

void Scanner::expect(std::string_view spelling) {
    if (!accept(spelling)) fail('"' + std::string(spelling) + '"');
}

void Scanner::expect_line_end() {
    if (!at_end() && text_.find('\n', at_) > offset()) fail("the end of the line");
}

void Scanner::fail(const std::string& wanted) { throw SyntaxError{"expected " + wanted, at_end() ? at_ : offset()}; }

std::string Scanner::word(const char* wanted, std::string_view also) {
    const std::size_t start = offset();
    std::size_t end = start;
    while (end < text_.size() && (is_word_character(text_[end]) || also.find(text_[end]) != std::string_view::npos))
        ++end;
    if (end == start) fail(wanted);
    at_ = end;
    return text_.substr(start, end - start);
}

bool Scanner::continues(std::size_t line_end) const {
    const std::size_t last = text_.find_last_not_of(blanks, line_end);
    const auto joins = [&](std::string_view word) {
        return has_at(after_blanks(line_end), word) ||
               (last + 1 >= word.size() && has_at(last + 1 - word.size(), word));
    };
    return joins("and") || joins("or");
}

TermPtr Scanner::expression(std::initializer_list<std::string_view> stops) {
    const std::size_t start = offset();
    std::size_t end = start;
    for (int depth = 0; end < text_.size();) {
        const char next = text_[end];
        if (next == '(' || next == '[') ++depth;
        if ((next == ')' || next == ']') && --depth < 0) break;
        const auto stops_here = [&](std::string_view stop) { return has_at(end, stop); };
        if (depth == 0 && ((next == '\n' && !continues(end)) || std::any_of(stops.begin(), stops.end(), stops_here)))
            break;
        end = next == '\n' ? after_blanks(end) : after_string(end);
    }
    if (end == start) fail("an expression");
    at_ = text_.find_last_not_of(blanks, end - 1) + 1;
    try {
        return parse(std::string_view(text_).substr(start, at_ - start));
    } catch (SyntaxError& error) {
        error.offset += start;
        throw;
    }
}

}  // namespace shapeproof::core::rule_file
