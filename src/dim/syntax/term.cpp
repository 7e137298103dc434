#include "dim/syntax/term.h"

#include <algorithm>
#include <array>

#include "dim/syntax/term_tokens.h"

namespace shapeproof::core {

TermPtr make_leaf(Term::Kind kind, Int number, std::string text) {
    return std::make_shared<const Term>(Term{.kind = kind, .number = number, .text = std::move(text)});
}

TermPtr make_term(Term::Kind kind, std::vector<TermPtr> operands) {
    Term term{.kind = kind, .operands = std::move(operands)};
    for (const TermPtr& operand : term.operands) {
        term.depth = std::max(term.depth, operand->depth + 1);
        term.size = std::min(term.size + operand->size, term_size_limit + 1);
    }
    return std::make_shared<const Term>(std::move(term));
}

bool is_condition(const Term& term) {
    if (term.kind == Term::Kind::select) return is_condition(*term.operands[1]);
    return term.kind == Term::Kind::boolean || term.kind >= Term::Kind::equal;
}

bool same_term(const Term& a, const Term& b) {
    if (&a == &b) return true;
    return a.kind == b.kind && a.number == b.number && a.size == b.size && a.text == b.text &&
           std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(),
                      [](const TermPtr& x, const TermPtr& y) { return same_term(*x, *y); });
}

bool is_identifier(std::string_view text) {
    static constexpr auto reserved = std::to_array<std::string_view>(
        {"False",    "None", "True",   "__debug__", "and",  "as",     "assert",   "async", "await", "break",  "class",
         "continue", "def",  "del",    "elif",      "else", "except", "finally",  "for",   "from",  "global", "if",
         "import",   "in",   "is",     "lambda",    "max",  "min",    "nonlocal", "not",   "numel", "or",     "pass",
         "raise",    "rank", "return", "shape",     "try",  "while",  "with",     "yield"});
    return !text.empty() && !is_digit(text.front()) && std::all_of(text.begin(), text.end(), is_word_character) &&
           !std::binary_search(reserved.begin(), reserved.end(), text);
}

}  // namespace shapeproof::core
