#include "rules/tensor/fill.h"

#include <cmath>

#include "rules/shape/checks.h"
#include "rules/values/contents.h"
#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

// Sums of integers up to this are exact in float32.
constexpr Int exact_floats = Int{1} << 24;

std::optional<Int> small_integer(const Real& real) {
    const auto value = constant_of(real);
    if (!value || !(std::abs(*value) <= exact_floats) || *value != std::floor(*value)) return std::nullopt;
    return static_cast<Int>(*value);
}

/// The count is `ceil((limit - start) / step)`: the difference in the elements' type, the quotient in doubles.
Tensor float_range(Op& op, ElementType type, const Real& start, const Real& limit, const Real& step) {
    op.require(!real_compare(op, RealOrder::equal, step, Real{}), "the step must not be 0");
    const ElementType sums = type == ElementType::f64 ? type : ElementType::f32;
    const Real span = real_cast(real_binary(RealBinary::subtract, limit, start, sums), ElementType::f64);
    const Real steps = real_binary(RealBinary::divide, span, real_cast(step, ElementType::f64), ElementType::f64);
    const Dim count = max(truncated(op, real_unary(RealUnary::ceil, steps, ElementType::f64)), 0);
    Tensor result(type, {count});
    if (type != sums) return result;
    if (const auto few = tracked_count(result.dims, type)) {
        result.reals.emplace();
        for (Real value = start; result.reals->count() < *few;
             value = real_binary(RealBinary::add, value, step, type)) {
            result.reals->push_back(value);
        }
        return result;
    }
    const auto first = small_integer(start);
    const auto stride = small_integer(step);
    if (first && stride) {
        const Interval last = op.bounds(*first + (count - 1) * *stride);
        if (last.lo >= -exact_floats && last.hi <= exact_floats)
            set_bounds(result, affine_bounds({count}, *first, {*stride}));
    }
    return result;
}

Tensor integer_range(Op& op, ElementType type, Dim start, Dim limit, Dim step) {
    op.require(step != 0, "the step must not be 0");
    Tensor result(type, {max(ceil_div(limit - start, step), 0)});
    set_bounds(result, affine_bounds(result.dims, start, {step}));
    return result;
}

}  // namespace

Tensor scalar_tensor(ElementType type, double value) {
    Tensor result(type, {});
    result.origin = Origin::sizes;
    if (is_float(type)) {
        result.reals = List<Real>{real_constant(value, type)};
    } else if (type == ElementType::boolean) {
        result.elements = Shape{value != 0 ? 1 : 0};
    } else if (is_integer(type) && std::abs(value) < 0x1p63) {
        result.elements = Shape{static_cast<Int>(value)};
    }
    return result;
}

Tensor filled(Op& op, const Shape& shape, const Tensor& value) {
    require_sizes(op, shape);
    Tensor scalar = value;
    scalar.ranked = true;
    scalar.dims.clear();
    if (scalar.bounds) scalar.bounds = shuffled(*scalar.bounds);
    Tensor result = expanded(scalar, shape);
    if (!is_tracked(result) && value.reals) {
        if (const auto whole = small_integer((*value.reals)[0]))
            set_bounds(result, uniform_bounds(shape.count(), *whole));
    }
    return result;
}

Tensor range(Op& op, const Tensor& start, const Tensor& limit, const Tensor& step) {
    if (is_integer(start.type)) {
        const Dim first = op.elements_of(start)[0];
        const Dim end = op.elements_of(limit)[0];
        return integer_range(op, start.type, first, end, op.elements_of(step)[0]);
    }
    const auto first = reals_of(start, start.type);
    const auto end = reals_of(limit, start.type);
    const auto stride = reals_of(step, start.type);
    if (first && end && stride) return float_range(op, start.type, (*first)[0], (*end)[0], (*stride)[0]);
    if (stride) {
        op.require(!real_compare(op, RealOrder::equal, (*stride)[0], Real{}), "the step must not be 0");
    } else {
        op.require_of_contents(step, "the step is not 0");
    }
    const Tensor& bound = first ? limit : start;
    return {start.type, {op.number_from(first && end ? step : bound, 0, int_max)}};
}

}  // namespace shapeproof::core
