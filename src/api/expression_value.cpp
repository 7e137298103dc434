// A plain interpreter that shares no arithmetic with the canonical form, so that each can check the other.
#include <algorithm>

#include "dim/syntax/term.h"
#include "shapeproof/error.h"
#include "shapeproof/expression.h"

namespace shapeproof {
namespace {

using core::Term;
using core::TermPtr;
using core::Wide;
using Kind = Term::Kind;

[[noreturn]] void overflow() { throw Error("the expression's value overflows"); }

Wide checked(Kind kind, Wide a, Wide b) {
    Wide result = 0;
    const bool overflowed = kind == Kind::add        ? __builtin_add_overflow(a, b, &result)
                            : kind == Kind::subtract ? __builtin_sub_overflow(a, b, &result)
                                                     : __builtin_mul_overflow(a, b, &result);
    if (overflowed) overflow();
    return result;
}

Wide divide(Kind kind, Wide a, Wide b) {
    if (b == 0) throw Error("the expression divides by zero");
    if (b == -1) return kind == Kind::floor_div ? checked(Kind::subtract, 0, a) : 0;
    const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    if (kind == Kind::floor_div) return a / b - (rounded_up ? 1 : 0);
    return a % b + (rounded_up ? b : 0);
}

Wide combine(Kind kind, Wide a, Wide b) {
    switch (kind) {
        case Kind::min: return std::min(a, b);
        case Kind::max: return std::max(a, b);
        case Kind::floor_div:
        case Kind::floor_mod: return divide(kind, a, b);
        default: return checked(kind, a, b);
    }
}

class Interpreter {
public:
    explicit Interpreter(const Sizes& sizes) : sizes_(&sizes) {}

    [[nodiscard]] Wide value(const Term& term) const {
        const std::vector<TermPtr>& operands = term.operands;
        switch (term.kind) {
            case Kind::integer: return term.number;
            case Kind::name: return size_of(term.text);
            case Kind::shape:
            case Kind::axis:
            case Kind::rank:
            case Kind::numel: needs_analysis(term);
            case Kind::negate: return checked(Kind::subtract, 0, value(*operands[0]));
            case Kind::select: return value(*operands[holds(*operands[0]) ? 1 : 2]);
            default: break;
        }
        Wide result = value(*operands[0]);
        for (std::size_t i = 1; i < operands.size(); ++i) result = combine(term.kind, result, value(*operands[i]));
        return result;
    }

    [[nodiscard]] bool holds(const Term& term) const {
        const std::vector<TermPtr>& operands = term.operands;
        const auto operand_holds = [this](const TermPtr& operand) { return holds(*operand); };
        switch (term.kind) {
            case Kind::all: return std::all_of(operands.begin(), operands.end(), operand_holds);
            case Kind::any: return std::any_of(operands.begin(), operands.end(), operand_holds);
            case Kind::logical_not: return !holds(*operands[0]);
            case Kind::select: return holds(*operands[holds(*operands[0]) ? 1 : 2]);
            case Kind::equal: return equal(*operands[0], *operands[1]);
            case Kind::not_equal: return !equal(*operands[0], *operands[1]);
            case Kind::less: return value(*operands[0]) < value(*operands[1]);
            case Kind::less_equal: return value(*operands[0]) <= value(*operands[1]);
            case Kind::greater: return value(*operands[0]) > value(*operands[1]);
            case Kind::greater_equal: return value(*operands[0]) >= value(*operands[1]);
            default: return term.number != 0;
        }
    }

private:
    [[noreturn]] static void needs_analysis(const Term& term) {
        throw Error(core::to_text(term) + " has no value without a model; ask an Analysis");
    }

    [[nodiscard]] Wide size_of(const std::string& name) const {
        for (const auto& [symbol, size] : *sizes_) {
            if (symbol == name) return size;
        }
        throw Error("no size is given for " + name);
    }

    [[nodiscard]] std::vector<Wide> items(const Term& term) const {
        if (term.kind != Kind::tuple) needs_analysis(term);
        std::vector<Wide> values;
        values.reserve(term.operands.size());
        for (const TermPtr& item : term.operands) values.push_back(value(*item));
        return values;
    }

    [[nodiscard]] bool equal(const Term& a, const Term& b) const {
        return a.kind == Kind::tuple ? items(a) == items(b) : value(a) == value(b);
    }

    const Sizes* sizes_;
};

}  // namespace

std::int64_t Dim::evaluate(const Sizes& sizes) const {
    const Wide value = Interpreter(sizes).value(*term_);
    if (value < core::int_min || value > core::int_max) overflow();
    return static_cast<std::int64_t>(value);
}

bool Condition::evaluate(const Sizes& sizes) const { return Interpreter(sizes).holds(*term_); }

}  // namespace shapeproof
