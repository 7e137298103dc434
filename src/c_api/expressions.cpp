#include <algorithm>
#include <span>

#include "api/access.h"
#include "api/term_limits.h"
#include "c_api/call.h"
#include "c_api/handles.h"

namespace shapeproof::c_api {
namespace {

using core::Access;
using core::TermPtr;
using Kind = core::Term::Kind;

static_assert(SHAPEPROOF_NOT == static_cast<int>(Kind::logical_not), "the kinds are in the same order");

enum class Type : std::uint8_t { dim, condition, shape };

Type type_of(const TermPtr& term) {
    if (term->kind == Kind::shape || term->kind == Kind::tuple) return Type::shape;
    return core::is_condition(*term) ? Type::condition : Type::dim;
}

const TermPtr& term_of(const shapeproof_expr* expr, const char* parameter) { return required(expr, parameter)->term; }

void expect(bool holds, const char* parameter, const char* expected) {
    if (!holds) throw BadCall(std::string(parameter) + " must be " + expected);
}

void check_operands(shapeproof_kind kind, const std::vector<TermPtr>& operands) {
    const std::size_t count = operands.size();
    const auto all_are = [&](Type type, std::size_t first = 0) {
        return std::ranges::all_of(std::span(operands).subspan(first), [&](auto& x) { return type_of(x) == type; });
    };
    const auto takes = [](bool holds, const char* expected) { expect(holds, "the operands of this kind", expected); };
    switch (kind) {
        case SHAPEPROOF_TUPLE: return takes(all_are(Type::dim), "dims");
        case SHAPEPROOF_NEGATE: return takes(count == 1 && all_are(Type::dim), "one dim");
        case SHAPEPROOF_POWER:
            return takes(count == 2 && all_are(Type::dim) && operands[1]->kind == Kind::integer &&
                             operands[1]->number >= 0 && operands[1]->number <= core::exponent_limit,
                         "a dim and an integer from 0 to 1024");
        case SHAPEPROOF_MIN:
        case SHAPEPROOF_MAX: return takes(count >= 2 && all_are(Type::dim), "two dims or more");
        case SHAPEPROOF_SELECT:
            return takes(count == 3 && type_of(operands[0]) == Type::condition && all_are(Type::dim, 1),
                         "a condition and two dims");
        case SHAPEPROOF_EQUAL:
        case SHAPEPROOF_NOT_EQUAL:
            return takes(count == 2 && all_are(type_of(operands[0])), "two dims, two conditions or two shapes");
        case SHAPEPROOF_AND:
        case SHAPEPROOF_OR: return takes(count >= 2 && all_are(Type::condition), "two conditions or more");
        case SHAPEPROOF_NOT: return takes(count == 1 && all_are(Type::condition), "one condition");
        default:
            expect(kind >= SHAPEPROOF_ADD && kind <= SHAPEPROOF_GREATER_EQUAL, "kind", "one that has operands");
            return takes(count == 2 && all_are(Type::dim), "two dims");
    }
}

TermPtr leaf(shapeproof_kind kind, const char* name, std::int64_t number) {
    switch (kind) {
        case SHAPEPROOF_INTEGER: return core::make_leaf(Kind::integer, number);
        case SHAPEPROOF_BOOLEAN: return core::make_leaf(Kind::boolean, number != 0 ? 1 : 0);
        case SHAPEPROOF_AXIS: return core::make_leaf(Kind::axis, number, required(name, "name"));
        case SHAPEPROOF_SYMBOL:
        case SHAPEPROOF_SHAPE:
        case SHAPEPROOF_RANK:
        case SHAPEPROOF_NUMEL: return core::make_leaf(static_cast<Kind>(kind), 0, required(name, "name"));
        default: throw BadCall("kind must be one that has no operands");
    }
}

}  // namespace

Dim dim_of(const shapeproof_expr* expr, const char* parameter) {
    expect(type_of(term_of(expr, parameter)) == Type::dim, parameter, "a dim");
    return Access::dim(expr->term);
}

Condition condition_of(const shapeproof_expr* expr, const char* parameter) {
    expect(type_of(term_of(expr, parameter)) == Type::condition, parameter, "a condition");
    return Access::condition(expr->term);
}

Shape shape_of(const shapeproof_expr* expr, const char* parameter) {
    expect(term_of(expr, parameter)->kind == Kind::tuple, parameter, "a tuple");
    Shape shape;
    for (const TermPtr& dim : expr->term->operands) shape.push_back(Access::dim(dim));
    return shape;
}

shapeproof_expr* new_expr(const Dim& dim) { return new shapeproof_expr{Access::term(dim)}; }

shapeproof_expr* new_expr(const Shape& shape) {
    std::vector<TermPtr> dims;
    for (const Dim& dim : shape) dims.push_back(Access::term(dim));
    return new shapeproof_expr{core::make_term(Kind::tuple, std::move(dims))};
}

}  // namespace shapeproof::c_api

using namespace shapeproof;
using namespace shapeproof::c_api;

shapeproof_status shapeproof_expr_parse(const char* text, shapeproof_expr** out) {
    return call(out, [&] {
        const Expression parsed = Expression::parse(required(text, "text"));
        const std::optional<Dim> dim = parsed.as_dim();
        return dim ? new_expr(*dim) : new shapeproof_expr{Access::term(parsed.as_condition().value())};
    });
}

shapeproof_status shapeproof_expr_leaf(shapeproof_kind kind, const char* name, int64_t number, shapeproof_expr** out) {
    return call(out, [&] { return new shapeproof_expr{leaf(kind, name, number)}; });
}

shapeproof_status shapeproof_expr_apply(shapeproof_kind kind, shapeproof_expr* const* operands, size_t count,
                                        shapeproof_expr** out) {
    return call(out, [&] {
        std::vector<TermPtr> terms;
        for (std::size_t i = 0; i < count; ++i)
            terms.push_back(term_of(required(operands, "operands")[i], "an operand"));
        check_operands(kind, terms);
        return new shapeproof_expr{core::within_limits(static_cast<Kind>(kind), std::move(terms))};
    });
}

void shapeproof_expr_free(shapeproof_expr* expr) { delete expr; }

shapeproof_kind shapeproof_expr_kind(const shapeproof_expr* expr) {
    return expr ? static_cast<shapeproof_kind>(expr->term->kind) : SHAPEPROOF_INTEGER;
}

int64_t shapeproof_expr_number(const shapeproof_expr* expr) { return expr ? expr->term->number : 0; }
const char* shapeproof_expr_name(const shapeproof_expr* expr) { return expr ? expr->term->text.c_str() : ""; }
size_t shapeproof_expr_operand_count(const shapeproof_expr* expr) { return expr ? expr->term->operands.size() : 0; }

shapeproof_status shapeproof_expr_operand(const shapeproof_expr* expr, size_t index, shapeproof_expr** out) {
    return call(out, [&] {
        expect(index < term_of(expr, "expr")->operands.size(), "index", "less than the number of operands");
        return new shapeproof_expr{expr->term->operands[index]};
    });
}

shapeproof_status shapeproof_expr_text(const shapeproof_expr* expr, char** out) {
    return call(out, [&] {
        const std::string text = core::to_text(*term_of(expr, "expr"));
        char* const copy = new char[text.size() + 1]{};
        text.copy(copy, text.size());
        return copy;
    });
}

void shapeproof_string_free(char* text) { delete[] text; }

shapeproof_status shapeproof_expr_evaluate(const shapeproof_expr* expr, shapeproof_sizes sizes, int64_t* out) {
    return call(out, [&]() -> std::int64_t {
        Sizes given;
        for (std::size_t i = 0; i < sizes.count; ++i) {
            const shapeproof_size& size = required(sizes.items, "sizes.items")[i];
            given.emplace_back(required(size.name, "a size's name"), size.value);
        }
        if (type_of(term_of(expr, "expr")) == Type::condition) return condition_of(expr, "expr").evaluate(given);
        return dim_of(expr, "expr").evaluate(given);
    });
}
