#include "dim/large.h"

#include <algorithm>
#include <unordered_map>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "support/big_integer.h"

namespace shapeproof::core {
namespace {

using support::BigInteger;

struct LargeRange {
    BigInteger lo;
    BigInteger hi;
};

BigInteger within_bit_limit(BigInteger number) {
    if (support::bit_count(number) > most_bits) throw_undecided("a number passes the limit on size");
    return number;
}

/// Interval arithmetic that never widens. Given a point, its ranges are the values there.
class LargeRanges {
public:
    explicit LargeRanges(const Evaluator* at = nullptr) : at_(at) {}

    LargeRange of(Dim dim) {
        LargeRange total{dim.offset(), dim.offset()};
        if (dim.is_constant()) return total;
        for (const Addend& addend : dim.poly()->addends) {
            LargeRange term{addend.coefficient, addend.coefficient};
            for (const Atom* atom : addend.monomial->atoms) term = times(term, of(*atom));
            total.lo += term.lo;
            total.hi += term.hi;
        }
        return total;
    }

    /// Only at a point.
    bool holds(const Formula& formula) {
        if (formula.is_literal()) {
            const BigInteger value = of(formula.dim()).lo;
            const Interval interval = formula.interval;
            const bool inside =
                (!interval.has_lo() || value >= interval.lo) && (!interval.has_hi() || value <= interval.hi);
            return inside == (formula.kind == Formula::Kind::within);
        }
        if (const auto known = truths_.find(&formula); known != truths_.end()) return known->second;
        const auto operand_holds = [this](const Formula* operand) { return holds(*operand); };
        const bool truth = formula.kind == Formula::Kind::all ? std::ranges::all_of(formula.operands, operand_holds)
                                                              : std::ranges::any_of(formula.operands, operand_holds);
        return truths_[&formula] = truth;
    }

private:
    static LargeRange times(const LargeRange& a, const LargeRange& b) {
        const auto [lo, hi] = std::minmax<BigInteger>({a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi});
        return {within_bit_limit(lo), within_bit_limit(hi)};
    }

    static LargeRange quotient(const LargeRange& a, const LargeRange& b) {
        if (b.lo == 0 && b.hi == 0) return {0, 0};
        if (b.lo <= 0 && b.hi >= 0) {
            const BigInteger size = std::max<BigInteger>(-a.lo, a.hi);
            return {a.lo >= 0 && b.lo == 0 ? BigInteger(0) : -size, size};
        }
        const auto [lo, hi] = std::minmax({floor_quotient(a.lo, b.lo), floor_quotient(a.lo, b.hi),
                                           floor_quotient(a.hi, b.lo), floor_quotient(a.hi, b.hi)});
        return {lo, hi};
    }

    static LargeRange remainder(const LargeRange& a, const LargeRange& b) {
        if (a.lo == a.hi && b.lo == b.hi) {
            const BigInteger value = a.lo - (b.lo * floor_quotient(a.lo, b.lo));
            return {value, value};
        }
        const LargeRange rest{std::min<BigInteger>(b.lo + 1, 0), std::max<BigInteger>(b.hi - 1, 0)};
        return b.lo > 0 || b.hi < 0 ? rest : either(rest, a);
    }

    static LargeRange either(const LargeRange& a, const LargeRange& b) {
        return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
    }

    LargeRange of(const Atom& atom) {
        if (atom.is_symbol()) {
            const Interval domain = at_ != nullptr ? Interval{at_->get(atom), at_->get(atom)} : values_of(atom);
            return {domain.lo, domain.hi};
        }
        if (const auto known = atoms_.find(&atom); known != atoms_.end()) return known->second;
        const LargeRange range = computed(atom);
        return atoms_[&atom] = range;
    }

    LargeRange computed(const Atom& atom) {
        if (atom.kind == Atom::Kind::select && at_ != nullptr)
            return of(holds(*atom.condition.formula()) ? atom.a : atom.b);
        const LargeRange a = of(atom.a);
        const LargeRange b = of(atom.b);
        switch (atom.kind) {
            case Atom::Kind::quotient: return quotient(a, b);
            case Atom::Kind::remainder: return remainder(a, b);
            case Atom::Kind::min: return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
            case Atom::Kind::max: return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
            case Atom::Kind::select: return either(a, b);
            default: return {a.lo, a.hi};
        }
    }

    const Evaluator* at_;
    std::unordered_map<const Atom*, LargeRange> atoms_;
    std::unordered_map<const Formula*, bool> truths_;
};

}  // namespace

Dim held(Context& context, Dim dim) {
    if (atom_of(dim) != nullptr) return dim;
    if (!dim.is_constant()) LargeRanges().of(dim);
    return context.atom(Atom::Kind::held, dim, 0);
}

Dim large_constant(Context& context, Wide value) {
    constexpr Int unit = Int{1} << 62;
    if (magnitude(value) < unit) return static_cast<Int>(value);
    const Wide units = floor_quotient<Wide>(value + (unit / 2), unit);
    return held(context, unit) * checked(units) + static_cast<Int>(value - (units * unit));
}

std::optional<bool> within_by_large_range(Dim dim, Wide lo, Wide hi) {
    const LargeRange range = LargeRanges().of(dim);
    const bool has_lo = !is_open_end(lo);
    const bool has_hi = !is_open_end(hi);
    if ((has_lo && range.hi < BigInteger(lo)) || (has_hi && range.lo > BigInteger(hi))) return false;
    if ((!has_lo || range.lo >= BigInteger(lo)) && (!has_hi || range.hi <= BigInteger(hi))) return true;
    return std::nullopt;
}

std::optional<bool> large_truth(const Formula& formula, const Evaluator& at) {
    try {
        return LargeRanges(&at).holds(formula);
    } catch (const Undecided&) {
        return std::nullopt;
    }
}

}  // namespace shapeproof::core
