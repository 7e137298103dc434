// A plain interpreter that shares no arithmetic with the canonical form, so that each can check the other.
#include <algorithm>

#include "dim/large.h"
#include "dim/syntax/term.h"
#include "shapeproof/error.h"
#include "shapeproof/expression.h"
#include "support/big_integer.h"

namespace shapeproof {
namespace {

using core::Term;
using core::TermPtr;
using Number = support::BigInteger;
using Kind = Term::Kind;

[[noreturn]] void overflow() { throw Error("the expression's value overflows"); }

Number fitting(Number number) {
    if (support::bit_count(number) > core::most_bits) overflow();
    return number;
}

Number divide(Kind kind, const Number& a, const Number& b) {
    if (b == 0) throw Error("the expression divides by zero");
    const bool floors = kind == Kind::floor_div || kind == Kind::floor_mod;
    const Number quotient = a / b - (floors && a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    return kind == Kind::floor_div || kind == Kind::trunc_div ? quotient : a - quotient * b;
}

Number shift(Kind kind, const Number& a, const Number& count) {
    if (count < 0) throw Error("the expression shifts by a negative count");
    // Any longer shift overflows or leaves only the sign.
    const Number factor = Number(1) << static_cast<unsigned>(std::min<Number>(count, core::most_bits + 1));
    return kind == Kind::shift_left ? a * factor : divide(Kind::floor_div, a, factor);
}

Number combine(Kind kind, const Number& a, const Number& b) {
    switch (kind) {
        case Kind::add: return a + b;
        case Kind::subtract: return a - b;
        case Kind::multiply: return a * b;
        case Kind::min: return std::min(a, b);
        case Kind::max: return std::max(a, b);
        case Kind::shift_left:
        case Kind::shift_right: return shift(kind, a, b);
        case Kind::power: {
            Number result = 1;
            for (int i = 0; i < b; ++i) result = fitting(result * a);
            return result;
        }
        default: return divide(kind, a, b);
    }
}

class Interpreter {
public:
    explicit Interpreter(const Sizes& sizes) : sizes_(&sizes) {}

    [[nodiscard]] Number value(const Term& term) const {
        const std::vector<TermPtr>& operands = term.operands;
        switch (term.kind) {
            case Kind::integer: return term.number;
            case Kind::name: return size_of(term.text);
            case Kind::shape:
            case Kind::axis:
            case Kind::rank:
            case Kind::numel: needs_analysis(term);
            case Kind::negate: return -value(*operands[0]);
            case Kind::select: return value(*operands[holds(*operands[0]) ? 1 : 2]);
            default: break;
        }
        Number result = value(*operands[0]);
        for (std::size_t i = 1; i < operands.size(); ++i)
            result = fitting(combine(term.kind, result, value(*operands[i])));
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

    [[nodiscard]] Number size_of(const std::string& name) const {
        for (const auto& [symbol, size] : *sizes_) {
            if (symbol == name) return size;
        }
        throw Error("no size is given for " + name);
    }

    [[nodiscard]] std::vector<Number> items(const Term& term) const {
        if (term.kind != Kind::tuple) needs_analysis(term);
        std::vector<Number> values;
        values.reserve(term.operands.size());
        for (const TermPtr& item : term.operands) values.push_back(value(*item));
        return values;
    }

    [[nodiscard]] bool equal(const Term& a, const Term& b) const {
        if (core::is_condition(a)) return holds(a) == holds(b);
        return a.kind == Kind::tuple ? items(a) == items(b) : value(a) == value(b);
    }

    const Sizes* sizes_;
};

}  // namespace

std::int64_t Dim::evaluate(const Sizes& sizes) const {
    const Number value = Interpreter(sizes).value(*term_);
    if (value < core::int_min || value > core::int_max) overflow();
    return static_cast<std::int64_t>(value);
}

bool Condition::evaluate(const Sizes& sizes) const { return Interpreter(sizes).holds(*term_); }

}  // namespace shapeproof
