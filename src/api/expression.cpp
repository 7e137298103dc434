#include "shapeproof/expression.h"

#include <algorithm>

#include "api/access.h"
#include "api/term_limits.h"
#include "shapeproof/error.h"
#include "support/utf8.h"

namespace shapeproof {
namespace {

using core::Access;
using core::TermPtr;
using core::within_limits;
using Kind = core::Term::Kind;

/// One line, and short, whatever the text is.
std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 120);
    while (length < text.size() && length > 0 && !support::starts_character(text[length])) --length;
    std::string shown(text.substr(0, length));
    std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return '\'' + shown + (length < text.size() ? "...'" : "'");
}

/// `condition` says which of the two the text must be, if it matters.
TermPtr parse_as(std::string_view text, std::optional<bool> condition) {
    try {
        TermPtr term = core::parse(text);
        if (!condition || core::is_condition(*term) == *condition) return term;
        throw core::SyntaxError{
            *condition ? "expected a condition, such as a comparison" : "expected an integer, not a condition",
            text.find_first_not_of(" \t")};
    } catch (const core::SyntaxError& error) {
        const std::size_t column = 1 + support::character_count(text.substr(0, error.offset));
        throw Error("column " + std::to_string(column) + " of " + excerpt(text) + ": " + error.message);
    }
}

template <class... Operands>
Dim make_dim(Kind kind, const Operands&... operands) {
    return Access::dim(within_limits(kind, {Access::term(operands)...}));
}

template <class... Operands>
Condition make_condition(Kind kind, const Operands&... operands) {
    return Access::condition(within_limits(kind, {Access::term(operands)...}));
}

/// A long run of && or || stays flat, and so within the depth limit.
Condition connect(Kind kind, const Condition& a, const Condition& b) {
    const TermPtr& first = Access::term(a);
    if (first->kind != kind || first->depth < 16) return make_condition(kind, a, b);
    std::vector<TermPtr> operands = first->operands;
    operands.push_back(Access::term(b));
    return Access::condition(within_limits(kind, std::move(operands)));
}

}  // namespace

Dim Dim::number(std::int64_t value) { return Dim(core::make_leaf(Kind::integer, value)); }

Dim Dim::symbol(std::string name) { return Dim(core::make_leaf(Kind::name, 0, std::move(name))); }

Dim Dim::of(std::string value, std::int64_t axis) { return Dim(core::make_leaf(Kind::axis, axis, std::move(value))); }
Dim Dim::parse(std::string_view text) { return Dim(parse_as(text, false)); }
std::string Dim::str() const { return core::to_text(*term_); }

std::optional<std::int64_t> Dim::constant() const {
    return term_->kind == Kind::integer ? std::optional(term_->number) : std::nullopt;
}

Condition Condition::parse(std::string_view text) { return Condition(parse_as(text, true)); }
std::string Condition::str() const { return core::to_text(*term_); }

Expression::Expression(const Dim& dim) : term_(Access::term(dim)) {}
Expression::Expression(const Condition& condition) : term_(Access::term(condition)) {}
Expression Expression::parse(std::string_view text) { return Expression(parse_as(text, std::nullopt)); }

Expression::Kind Expression::kind() const {
    static_assert(static_cast<int>(Kind::logical_not) == static_cast<int>(core::Term::Kind::logical_not));
    return static_cast<Kind>(term_->kind);
}

std::vector<Expression> Expression::operands() const {
    std::vector<Expression> operands;
    operands.reserve(term_->operands.size());
    for (const TermPtr& operand : term_->operands) operands.push_back(Expression(operand));
    return operands;
}

std::int64_t Expression::number() const { return term_->number; }
const std::string& Expression::name() const { return term_->text; }
std::string Expression::str() const { return core::to_text(*term_); }

std::optional<Dim> Expression::as_dim() const {
    if (core::is_condition(*term_) || kind() == Kind::shape || kind() == Kind::tuple) return std::nullopt;
    return Access::dim(term_);
}

std::optional<Condition> Expression::as_condition() const {
    return core::is_condition(*term_) ? std::optional(Access::condition(term_)) : std::nullopt;
}

Dim operator+(const Dim& a, const Dim& b) { return make_dim(Kind::add, a, b); }
Dim operator-(const Dim& a, const Dim& b) { return make_dim(Kind::subtract, a, b); }
Dim operator-(const Dim& a) { return make_dim(Kind::negate, a); }
Dim operator*(const Dim& a, const Dim& b) { return make_dim(Kind::multiply, a, b); }
Dim operator%(const Dim& a, const Dim& b) { return make_dim(Kind::floor_mod, a, b); }
Dim floor_div(const Dim& a, const Dim& b) { return make_dim(Kind::floor_div, a, b); }
Dim trunc_div(const Dim& a, const Dim& b) { return make_dim(Kind::trunc_div, a, b); }
Dim trunc_mod(const Dim& a, const Dim& b) { return make_dim(Kind::trunc_mod, a, b); }
Dim operator<<(const Dim& a, const Dim& count) { return make_dim(Kind::shift_left, a, count); }
Dim operator>>(const Dim& a, const Dim& count) { return make_dim(Kind::shift_right, a, count); }

Dim power(const Dim& base, int exponent) {
    if (exponent < 0 || exponent > core::exponent_limit)
        throw Error("an exponent must be from 0 to " + std::to_string(core::exponent_limit));
    return make_dim(Kind::power, base, Dim(exponent));
}

Dim min(const Dim& a, const Dim& b) { return make_dim(Kind::min, a, b); }
Dim max(const Dim& a, const Dim& b) { return make_dim(Kind::max, a, b); }

Dim select(const Condition& condition, const Dim& then, const Dim& otherwise) {
    return make_dim(Kind::select, condition, then, otherwise);
}

Condition operator==(const Dim& a, const Dim& b) { return make_condition(Kind::equal, a, b); }
Condition operator!=(const Dim& a, const Dim& b) { return make_condition(Kind::not_equal, a, b); }
Condition operator<(const Dim& a, const Dim& b) { return make_condition(Kind::less, a, b); }
Condition operator<=(const Dim& a, const Dim& b) { return make_condition(Kind::less_equal, a, b); }
Condition operator>(const Dim& a, const Dim& b) { return make_condition(Kind::greater, a, b); }
Condition operator>=(const Dim& a, const Dim& b) { return make_condition(Kind::greater_equal, a, b); }
Condition operator&&(const Condition& a, const Condition& b) { return connect(Kind::all, a, b); }
Condition operator||(const Condition& a, const Condition& b) { return connect(Kind::any, a, b); }
Condition operator!(const Condition& a) { return make_condition(Kind::logical_not, a); }
Condition operator==(const Condition& a, const Condition& b) { return make_condition(Kind::equal, a, b); }
Condition operator!=(const Condition& a, const Condition& b) { return make_condition(Kind::not_equal, a, b); }

}  // namespace shapeproof
