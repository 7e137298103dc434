#include "engine/constraint_text.h"

#include "dim/arithmetic.h"
#include "dim/rewrite.h"
#include "dim/symbols.h"

namespace shapeproof::core {

std::string ConstraintText::message(const Constraint& constraint) {
    std::string message = constraint.text;
    std::size_t at = 0;
    for (const Dim dim : constraint.shown) {
        at = message.find("{}", at);
        if (at == std::string::npos) break;
        const std::string text = of(dim);
        message.replace(at, 2, text);
        at += text.size();
    }
    return message;
}

std::string ConstraintText::of(Dim dim) {
    if (evaluator_ && summary_of(dim).inputs_only()) {
        const std::optional<Wide> value = evaluator_->value(dim);
        if (value && magnitude(*value) <= int_max) return std::to_string(static_cast<Int>(*value));
    }
    if (!evaluator_ || summary_of(dim).inputs_only()) return printer_.text(dim);
    Substitution sizes;
    for (const Atom* symbol : symbols_in(dim)) {
        if (symbol->symbol_kind == SymbolKind::input) sizes.set(*symbol, evaluator_->get(*symbol));
    }
    try {
        return printer_.text(sizes(dim));
    } catch (const Undecided&) {
        return printer_.text(dim);
    }
}

std::string ConstraintText::of(const ValueInfo& value) {
    std::string options;
    for (const Case& option : value.cases) {
        const bool known = evaluator_ && summary_of(option.condition).inputs_only();
        if (known && evaluator_->holds(option.condition)) return of(*option.value);
        options += (options.empty() ? "" : " or ") + of(*option.value);
    }
    if (!options.empty()) return options;
    if (value.tensor.kind != ValueKind::tensor)
        return value.tensor.kind == ValueKind::sequence ? "sequence" : "non-tensor";
    if (!value.tensor.ranked) return "?";
    std::string dims;
    for (const Dim dim : value.tensor.dims) dims += (dims.empty() ? "" : ", ") + of(dim);
    return "[" + dims + "]";
}

}  // namespace shapeproof::core
