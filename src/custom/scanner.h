#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "dim/syntax/term.h"

namespace shapeproof::core::rule_file {

/// Steps through a rule file. Comments and line ends are blanks to it. All its errors are `SyntaxError`s.
class Scanner {
public:
    explicit Scanner(std::string text);

    /// Of the next character that is no blank.
    std::size_t offset();
    bool at_end() { return offset() == text_.size(); }
    /// A word matches only a whole word.
    bool sees(std::string_view spelling) { return has_at(offset(), spelling); }
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    void expect_line_end();
    [[noreturn]] void fail(const std::string& wanted);

    /// Letters, digits, underscores and any of `also`.
    std::string word(const char* wanted, std::string_view also = {});
    /// It ends at a closing bracket, at one of `stops`, or with a line that the next doesn't continue.
    TermPtr expression(std::initializer_list<std::string_view> stops);

private:
    [[nodiscard]] bool has_at(std::size_t at, std::string_view spelling) const;
    [[nodiscard]] std::size_t after_blanks(std::size_t at) const;
    [[nodiscard]] std::size_t after_string(std::size_t at) const;
    [[nodiscard]] bool continues(std::size_t line_end) const;

    std::string text_;
    std::size_t at_ = 0;
};

}  // namespace shapeproof::core::rule_file
