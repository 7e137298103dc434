#include "rules/values/elementwise/bounds_arithmetic.h"

#include <algorithm>

#include "rules/values/contents.h"
#include "rules/values/derivation.h"
#include "rules/values/elementwise/scalar.h"

namespace shapeproof::core {
namespace {

/// An operand broadcast to the result's shape.
struct Side {
    ElementBounds bounds;
    const Shape& dims;

    [[nodiscard]] bool is_uniform() const { return bounds.least.is(bounds.greatest); }
    [[nodiscard]] bool varies(Int back) const {
        if (is_uniform() || back > dims.count() || dims[-back].is(1)) return false;
        return !bounds.affine || !bounds.steps[-back].is(0);
    }
};

/// Every element of one meets every element of the other, so the bounds do.
bool bounds_meet(const Side& a, const Side& b, Int rank) {
    for (Int back = 1; back <= rank; ++back) {
        if (a.varies(back) && b.varies(back)) return false;
    }
    return a.bounds.attained && b.bounds.attained;
}

ElementBounds scaled(const ElementBounds& x, Dim factor) {
    const Interval range = factor.range();
    ElementBounds result{x.least * factor, x.greatest * factor, x.attained, x.affine, x.first * factor, x.steps};
    for (Dim& step : result.steps) step *= factor;
    if (range.hi <= 0) {
        std::swap(result.least, result.greatest);
    } else if (range.lo < 0) {
        const Dim least = min(result.least, result.greatest);
        result.greatest = max(result.least, result.greatest);
        result.least = least;
    }
    return result;
}

ElementBounds added(const ElementBounds& a, const ElementBounds& b, bool meet, const Shape& shape) {
    ElementBounds result{a.least + b.least, a.greatest + b.greatest, meet};
    if (!a.affine || !b.affine) return result;
    result.affine = true;
    result.first = a.first + b.first;
    result.steps = a.steps;
    for (Int axis = 0; axis < shape.count(); ++axis) result.steps[axis] += b.steps[axis];
    return meet ? result : affine_bounds(shape, result.first, result.steps);
}

ElementBounds from_corners(Binary kind, const ElementBounds& a, const ElementBounds& b, bool meet) {
    std::optional<ElementBounds> result;
    for (const Dim left : {a.least, a.greatest}) {
        for (const Dim right : {b.least, b.greatest}) {
            const Dim corner = integer_binary(kind, left, right).value_or(0);
            result = result ? hull(*result, {corner, corner}) : ElementBounds{corner, corner};
        }
    }
    result->attained = meet;
    return *result;
}

ElementBounds multiplied(const Side& a, const Side& b, bool meet) {
    if (b.is_uniform()) return scaled(a.bounds, b.bounds.least);
    if (a.is_uniform()) return scaled(b.bounds, a.bounds.least);
    const ElementBounds& x = a.bounds;
    const ElementBounds& y = b.bounds;
    if (x.least.range().lo >= 0 && y.least.range().lo >= 0) return {x.least * y.least, x.greatest * y.greatest, meet};
    return from_corners(Binary::multiply, x, y, meet);
}

std::optional<ElementBounds> divided(Op& op, Binary kind, const ElementBounds& a, const Side& divisor, bool meet) {
    const ElementBounds& b = divisor.bounds;
    if (divisor.is_uniform() && op.proves(b.least >= 1)) {
        const auto quotient = kind == Binary::divide ? trunc_div : static_cast<Dim (*)(Dim, Dim)>(floor_div);
        return ElementBounds{quotient(a.least, b.least), quotient(a.greatest, b.least), meet};
    }
    if (op.proves(b.least >= 1) || op.proves(b.greatest <= -1)) return from_corners(kind, a, b, meet);
    return std::nullopt;
}

/// Its elements are 0, 1, 2... in some order.
bool counts_from_zero(const ElementBounds& x) {
    if (!x.affine || !x.least.is(0)) return false;
    return std::ranges::all_of(x.steps, [](Dim step) { return step.is(0) || step.is(1) || step.is(-1); });
}

std::optional<ElementBounds> remainder(Op& op, Binary kind, const std::optional<ElementBounds>& a,
                                       const ElementBounds& b) {
    if (!op.proves(b.least >= 1)) return std::nullopt;
    const Dim greatest = b.greatest - 1;
    if (!a || !op.proves(a->least >= 0)) return ElementBounds{kind == Binary::floor_mod ? 0 : -greatest, greatest};
    return ElementBounds{0, min(a->greatest, greatest), counts_from_zero(*a) && b.least.is(b.greatest)};
}

/// The minimum or maximum of a bounded tensor and one that may have a limit on the other side alone.
std::optional<ElementBounds> capped(Binary kind, const Tensor& open, const ElementBounds& cap) {
    const auto [least, greatest] = limits_of(open);
    if (kind == Binary::min && least) return ElementBounds{min(*least, cap.least), cap.greatest};
    if (kind == Binary::max && greatest) return ElementBounds{cap.least, max(*greatest, cap.greatest)};
    return std::nullopt;
}

ElementBounds absolute(Op& op, const ElementBounds& x) {
    if (op.proves(x.least >= 0)) return x;
    if (op.proves(x.greatest <= 0)) return scaled(x, -1);
    const bool has_zero = x.affine && x.first.is(0);
    return {has_zero ? 0 : max(max(x.least, -x.greatest), 0), max(-x.least, x.greatest), has_zero};
}

}  // namespace

std::optional<ElementBounds> unary_bounds(Op& op, Unary kind, const Tensor& x) {
    auto bounds = element_bounds_of(x);
    if (!bounds) return std::nullopt;
    switch (kind) {
        case Unary::negate: return scaled(*bounds, -1);
        case Unary::absolute: return absolute(op, *bounds);
        case Unary::sign:
            return ElementBounds{clamp(bounds->least, -1, 1), clamp(bounds->greatest, -1, 1), bounds->attained};
        case Unary::relu: return ElementBounds{max(bounds->least, 0), max(bounds->greatest, 0), bounds->attained};
        case Unary::floor:
        case Unary::ceil:
        case Unary::round: return bounds;
        default: return std::nullopt;
    }
}

std::optional<ElementBounds> binary_bounds(Op& op, Binary kind, const Tensor& a, const Tensor& b, const Shape& shape) {
    const auto left = bounds_of(a);
    const auto right = bounds_of(b);
    if (right && (kind == Binary::floor_mod || kind == Binary::trunc_mod)) return remainder(op, kind, left, *right);
    if (!left || !right) {
        if (left) return capped(kind, b, *left);
        return right ? capped(kind, a, *right) : std::nullopt;
    }
    const Side x{broadcast_bounds(*left, a.dims, shape), a.dims};
    const Side y{broadcast_bounds(*right, b.dims, shape), b.dims};
    const bool meet = bounds_meet(x, y, shape.count());
    switch (kind) {
        case Binary::add: return added(x.bounds, y.bounds, meet, shape);
        case Binary::subtract: return added(x.bounds, scaled(y.bounds, -1), meet, shape);
        case Binary::multiply: return multiplied(x, y, meet);
        case Binary::divide:
        case Binary::floor_divide: return divided(op, kind, x.bounds, y, meet);
        case Binary::min:
            return ElementBounds{min(left->least, right->least), min(left->greatest, right->greatest), meet};
        case Binary::max:
            return ElementBounds{max(left->least, right->least), max(left->greatest, right->greatest), meet};
        default: return std::nullopt;
    }
}

}  // namespace shapeproof::core
