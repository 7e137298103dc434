#include "report/html/formulas.h"

#include <boost/json/serialize.hpp>

#include "shapeproof/error.h"

namespace shapeproof::report::html {
namespace {

/// Null for what no answer about sizes has.
const char* operator_of(Expression::Kind kind) {
    using Kind = Expression::Kind;
    switch (kind) {
        case Kind::negate: return "negate";
        case Kind::add: return "+";
        case Kind::subtract: return "-";
        case Kind::multiply: return "*";
        case Kind::floor_div: return "//";
        case Kind::floor_mod: return "%";
        case Kind::min: return "min";
        case Kind::max: return "max";
        case Kind::select: return "if";
        case Kind::equal: return "==";
        case Kind::not_equal: return "!=";
        case Kind::less: return "<";
        case Kind::less_equal: return "<=";
        case Kind::greater: return ">";
        case Kind::greater_equal: return ">=";
        case Kind::logical_and: return "and";
        case Kind::logical_or: return "or";
        case Kind::logical_not: return "not";
        default: return nullptr;
    }
}

JsonArray formula_of(const char* name) { return JsonArray(1, name); }

}  // namespace

Formulas::Formulas(const std::vector<Symbol>& symbols, const Definitions& definitions) {
    for (const Symbol& symbol : symbols) {
        place_of_text_[symbol.name] = formulas_.size();
        formulas_.emplace_back(formula_of("symbol"));
    }
    for (const auto& [name, expression] : definitions) {
        const std::size_t place = add(expression);
        place_of_text_[name] = place;
    }
}

std::size_t Formulas::add(const std::string& text) {
    if (const auto known = place_of_text_.find(text); known != place_of_text_.end()) return known->second;
    std::size_t place = 0;
    try {
        place = add(Expression::parse(text));
    } catch (const Error&) {
        place = add_formula(formula_of("unknown"));
    }
    return place_of_text_[text] = place;
}

std::size_t Formulas::add(const Expression& expression) {
    using Kind = Expression::Kind;
    // As text, because JavaScript reads a number in JSON as a double.
    if (expression.kind() == Kind::integer) return add_formula({"integer", std::to_string(expression.number())});
    if (expression.kind() == Kind::boolean) return add_formula(formula_of(expression.number() != 0 ? "and" : "or"));
    if (expression.kind() == Kind::symbol) {
        if (const auto known = place_of_text_.find(expression.name()); known != place_of_text_.end())
            return known->second;
    }
    const char* name = operator_of(expression.kind());
    if (name == nullptr) return add_formula(formula_of("unknown"));
    JsonArray formula = formula_of(name);
    for (const Expression& operand : expression.operands()) formula.emplace_back(add(operand));
    return add_formula(std::move(formula));
}

std::size_t Formulas::add_formula(JsonArray formula) {
    const auto [entry, is_new] = place_of_formula_.try_emplace(boost::json::serialize(formula), formulas_.size());
    if (is_new) formulas_.emplace_back(std::move(formula));
    return entry->second;
}

}  // namespace shapeproof::report::html
