#include "rules/values/real/staircase.h"

#include <algorithm>
#include <cmath>

namespace shapeproof::core {
namespace {

constexpr Int most_stairs = 70;
constexpr Int most_pieces = 4096;

/// Whether all the integers in the value differ from `variable` by constants. The first one found sets it.
bool has_one_variable(const Real& value, Dim& variable) {
    if (!value.expression) return true;
    const RealExpression& step = *value.expression;
    if (step.kind == RealExpression::Kind::opaque) return false;
    if (variable.is_constant()) variable = step.integer;
    return (step.integer.is_constant() || step.integer.poly() == variable.poly()) &&
           has_one_variable(step.a, variable) && has_one_variable(step.b, variable);
}

struct Stair {
    Int last;
    RealRange values;
};

class Subdivision {
public:
    Subdivision(const Real& value, Dim variable) : value_(&value), variable_(variable) {}

    /// Appends the stairs for these values of the variable. False if that takes too many.
    bool cover(Int first, Int last) {
        if (++pieces_ > most_pieces) return false;
        const RealRange whole = values_over(first, last);
        if (whole.lo != whole.hi && (whole != values_over(first, first) || whole != values_over(last, last))) {
            const Int middle = first + static_cast<Int>((Wide{last} - first) / 2);
            return cover(first, middle) && cover(middle + 1, last);
        }
        if (!stairs_.empty() && stairs_.back().values == whole) stairs_.pop_back();
        stairs_.push_back({last, whole});
        return stairs_.count() <= most_stairs;
    }

    [[nodiscard]] const List<Stair>& stairs() const { return stairs_; }

private:
    /// All that overflows is one value, and so is all that may.
    [[nodiscard]] RealRange values_over(Int first, Int last) const {
        const RealRange range = range_of(*value_, [&](Dim integer) {
            if (integer.is_constant()) return integer.range();
            const Wide shift = Wide{integer.offset()} - variable_.offset();
            const auto moved = [&](Int end) {
                return static_cast<Int>(std::clamp<Wide>(end + shift, int_min, int_max));
            };
            return Interval{moved(first), moved(last)};
        });
        if (range.overflows()) return {HUGE_VAL, HUGE_VAL};
        return range.fits() ? range : any_float;
    }

    const Real* value_;
    Dim variable_;
    List<Stair> stairs_;
    Int pieces_ = 0;
};

Dim height_of(Op& op, const Real& value, RealRange values) {
    if (values.overflows()) return overflowed_integer(op);
    if (values.lo == values.hi) return static_cast<Int>(values.lo);
    const std::string key = key_of(value);
    const Dim any = op.symbols().unknown_number(rounding_reason, int_min, int_max, key.empty() ? key : "stair" + key);
    return values.fits() ? clamp(any, static_cast<Int>(values.lo), static_cast<Int>(values.hi)) : any;
}

}  // namespace

std::optional<Dim> staircase_of(Op& op, const Real& value) {
    Dim variable = 0;
    if (!has_one_variable(value, variable)) return std::nullopt;
    const Interval domain = op.bounds(variable);
    Subdivision subdivision(value, variable);
    if (domain.empty() || !subdivision.cover(domain.lo, domain.hi)) return std::nullopt;
    const List<Stair>& stairs = subdivision.stairs();
    if (std::ranges::all_of(stairs, [](const Stair& stair) { return stair.values == any_float; })) return std::nullopt;
    Dim result = height_of(op, value, stairs.back().values);
    for (Int i = stairs.count() - 2; i >= 0; --i) {
        result = select(variable <= stairs[i].last, height_of(op, value, stairs[i].values), result);
    }
    return result;
}

}  // namespace shapeproof::core
