#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

template <class Expression>
std::optional<std::string> text_if_short(Expression expression) {
    constexpr int deepest = 12;
    constexpr int most_terms = 40;
    if (summary_of(expression).depth > deepest) return std::nullopt;
    const TermPtr term = Printer(Printer::LongParts::repeated).term(expression);
    return term->size <= most_terms ? std::optional(to_text(*term)) : std::nullopt;
}

}  // namespace

std::optional<std::string> short_text(Dim dim) { return text_if_short(dim); }
std::optional<std::string> short_text(Cond condition) { return text_if_short(condition); }

}  // namespace shapeproof::core
