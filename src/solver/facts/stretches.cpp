#include "solver/facts/stretches.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

/// From the value at hand up to `last`, a dim is `slope * x + intercept`. For a condition, the intercept is its truth.
struct Stretch {
    Wide slope = 0;
    Wide intercept = 0;
    Int last = int_max;
};

/// Evaluates at rising values of the symbol, and each part only when its stretch has ended.
class StretchWalker {
public:
    void move_to(Int value) { value_ = value; }
    /// Once this is set, the stretches mean nothing.
    [[nodiscard]] bool failed() const { return failed_; }

    Stretch of(const Formula& formula) {
        if (formula.is_literal()) {
            Stretch inside = within(of(formula.dim()), low_end(formula.interval), high_end(formula.interval));
            if (formula.kind == Formula::Kind::outside) inside.intercept = 1 - inside.intercept;
            return inside;
        }
        return remembered(&formula, [&] {
            const Wide decisive = formula.kind == Formula::Kind::any ? 1 : 0;
            Stretch whole{.intercept = 1 - decisive};
            for (const Formula* operand : formula.operands) {
                const Stretch part = of(*operand);
                if (part.intercept == decisive) return part;
                whole.last = std::min(whole.last, part.last);
            }
            return whole;
        });
    }

private:
    Stretch fail() {
        failed_ = true;
        return {};
    }

    template <class Compute>
    Stretch remembered(const void* part, Compute compute) {
        if (failed_) return {};
        if (const auto known = stretches_.find(part); known != stretches_.end() && known->second.last >= value_)
            return known->second;
        const Stretch stretch = compute();
        return stretches_[part] = stretch;
    }

    Stretch of(Dim dim) {
        Stretch total{.intercept = dim.offset()};
        if (dim.is_constant()) return total;
        if (!dim.poly()->linear) return fail();
        for (const Addend& addend : dim.poly()->addends) {
            const Stretch term = of(*addend.monomial->linear());
            total = {total.slope + (term.slope * addend.coefficient),
                     total.intercept + (term.intercept * addend.coefficient), std::min(total.last, term.last)};
            // Within these, nothing here leaves 128 bits.
            if (magnitude(total.slope) > INT32_MAX || magnitude(total.intercept) > int_max) return fail();
        }
        return total;
    }

    Stretch of(const Atom& atom) {
        if (atom.is_symbol()) return {.slope = 1};
        if (!atom.is_piecewise()) return fail();
        return remembered(&atom, [&] {
            const Stretch first = atom.kind == Atom::Kind::select ? of(*atom.condition.formula()) : takes_first(atom);
            Stretch chosen = of(first.intercept != 0 ? atom.a : atom.b);
            chosen.last = std::min(chosen.last, first.last);
            return chosen;
        });
    }

    Stretch takes_first(const Atom& extreme) {
        const Stretch a = of(extreme.a);
        const Stretch b = of(extreme.b);
        const Stretch difference{a.slope - b.slope, a.intercept - b.intercept, std::min(a.last, b.last)};
        return extreme.kind == Atom::Kind::min ? within(difference, -unbounded, 0) : within(difference, 0, unbounded);
    }

    [[nodiscard]] Stretch within(Stretch line, Wide lo, Wide hi) const {
        if (line.slope < 0) return within({-line.slope, -line.intercept, line.last}, -hi, -lo);
        const Wide here = (line.slope * value_) + line.intercept;
        const bool is_below = lo != -unbounded && here < lo;
        const bool is_above = hi != unbounded && here > hi;
        Stretch truth{.intercept = is_below || is_above ? 0 : 1, .last = line.last};
        if (line.slope == 0 || is_above || (!is_below && hi == unbounded)) return truth;
        const Wide steps = ((is_below ? lo - 1 : hi) - here) / line.slope;
        truth.last = static_cast<Int>(std::min<Wide>(line.last, value_ + steps));
        return truth;
    }

    Int value_ = 0;
    bool failed_ = false;
    boost::unordered_flat_map<const void*, Stretch> stretches_;
};

}  // namespace

std::optional<PeriodicSet> solve_by_stretches(Cond condition, Interval domain, Int most_points) {
    constexpr int most_stretches = 256;
    if (condition.formula() == nullptr || domain.empty() || magnitude(domain.lo) > int_max / 2) return std::nullopt;
    StretchWalker walker;
    PeriodicSet set{domain};
    // The first value whose truth is not yet listed, and the truth from there to the value at hand.
    Int start = domain.lo;
    char truth = 0;
    for (Int value = domain.lo, count = 0; count < most_stretches; ++count) {
        walker.move_to(value);
        const Stretch stretch = walker.of(*condition.formula());
        if (walker.failed()) return std::nullopt;
        if (stretch.intercept != truth) {
            const bool is_empty = set.members.empty() && truth == 0;
            if (is_empty) set.domain.lo = start = value;
            if (magnitude(value) > int_max / 2 || Wide{value} - set.domain.lo >= most_points) return std::nullopt;
            set.members.insert(set.members.end(), static_cast<std::size_t>(value - start), truth);
            start = value;
            truth = static_cast<char>(stretch.intercept);
        }
        if (stretch.last >= domain.hi) {
            set.members.push_back(truth);
            set.period = start < domain.hi ? 1 : 0;
            return set;
        }
        value = stretch.last + 1;
    }
    return std::nullopt;
}

}  // namespace shapeproof::core
