#pragma once

#include <cstdint>

#include "op/op.h"

// Elementwise ops on whole tensors: they broadcast, and carry elements, reals and bounds along.
// An op whose values never matter to sizes needs none of this: `op.output(0, op.shape(0))`.
namespace shapeproof::core {

enum class Unary : std::uint8_t {
    negate,
    absolute,
    sign,
    relu,
    floor,
    ceil,
    round,  // half to even
    sqrt,
    reciprocal,
    log,
    logical_not,
    bitwise_not,
};

enum class Binary : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,  // integers truncate
    floor_divide,
    floor_mod,  // the sign of the divisor
    trunc_mod,  // the sign of the dividend
    power,
    min,
    max,
    shift_left,
    shift_right,
    bitwise_and,
    bitwise_or,
    bitwise_xor,
    // From here on the result is boolean.
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    logical_and,
    logical_or,
    logical_xor,
};

Tensor unary(Op& op, Unary kind, const Tensor& x);
/// The result has the type of `a`, or is boolean; cast first where a dialect promotes.
/// A tracked integer divisor is required to be nonzero.
Tensor binary(Op& op, Binary kind, const Tensor& a, const Tensor& b);
Tensor where(Op& op, const Tensor& condition, const Tensor& then, const Tensor& otherwise);
Tensor cast(Op& op, const Tensor& x, ElementType type);

}  // namespace shapeproof::core
