#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reshape.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::paddle {
namespace {

/// The executor resizes the first operand before the kernel reads it.
void warn_if_it_grows_in_place(Op& op, const Shape& result) {
    if (!is_in_place(op)) return;
    op.warn_if_accidental(same_dims(op.shape(0), result),
                          "the first operand is broadcast in place, which loses its contents");
}

/// In a .pdmodel file, `axis` says where the operand of lower rank starts in the other.
Tensor aligned(Op& op, const Tensor& operand, const Tensor& other) {
    const Int axis = op.integer("axis", -1);
    if (axis == -1 || operand.rank() > other.rank() || operand.rank() == 0) return operand;
    const Int missing = other.rank() - operand.rank();
    if (axis == missing || (missing == 0 && op.proves(same_dims(operand.dims, other.dims)))) return operand;
    if (axis < 0 || axis > missing) op.give_up("the axis doesn't place one operand within the other");
    return reshaped(operand, joined(operand.dims, Shape(static_cast<std::size_t>(missing - axis), 1)));
}

void output_binary(Op& op, Binary kind, const Tensor& x, const Tensor& y) {
    Tensor result = op.has("axis") ? binary(op, kind, aligned(op, x, y), aligned(op, y, x)) : binary(op, kind, x, y);
    warn_if_it_grows_in_place(op, result.dims);
    op.output(0, std::move(result));
}

template <Binary kind>
void tracked(Op& op) {
    output_binary(op, kind, op.input(0), op.input(1));
}

template <Binary kind>
void logical(Op& op) {
    output_binary(op, kind, cast(op, op.input(0), ElementType::boolean), cast(op, op.input(1), ElementType::boolean));
}

void untracked(Op& op) {
    const Shape result = broadcast(op, op.shape(0), op.shape(1));
    warn_if_it_grows_in_place(op, result);
    op.output(0, result);
}

void trunc_divide(Op& op) { is_integer(op.input(0).type) ? tracked<Binary::divide>(op) : untracked(op); }

void complex(Op& op) { op.output(0, broadcast(op, op.shape(0), op.shape(1)), complex_type(op.input(0).type)); }

// Python broadcasts the operands beforehand; the kernel reads both at every index of the result.
void atan2(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& y = op.shape(1);
    const Cond passes_check = x.empty() || y.empty() ? Cond(true) : x[0] <= y[0];  // all that Paddle checks
    require_equal_shapes(op, x, y, !(passes_check && is_empty(joined(x, y))));
    op.output(0, op.shape(0), is_integer(op.input(0).type) ? ElementType::f64 : op.input(0).type);
}

void lerp(Op& op) {
    const Shape shape = broadcast(op, broadcast(op, op.shape(0), op.shape(1)), op.shape(2));
    op.require(shape.count() <= 6 || is_empty(shape), "the rank must be at most 6, but is {}", shape.count());
    op.output(0, shape);
}

void where_op(Op& op) {
    const Shape& x = op.shape(1);
    const Cond empty = is_empty(x);
    for (const Int other : {0, 2}) {
        const Shape& shape = op.shape(other);
        require_equal_ranks(op, shape, x);
        for (Int axis = 0; axis < x.count(); ++axis) {
            op.require(shape[axis] == x[axis] || x[axis] == 0 || (shape[axis] == 0 && empty),
                       "the inputs must have the same shape, but axis {} is {} and {}", axis, shape[axis], x[axis]);
        }
    }
    const bool identical = same_dims(op.shape(0), x).is_true() && same_dims(op.shape(2), x).is_true();
    op.output(0, identical ? where(op, op.input(0), op.input(1), op.input(2)) : overwritten(op.input(1), op.input(2)));
}

void masked_fill(Op& op) {
    const Shape shape = broadcast(op, op.shape(0), op.shape(1));
    if (!op.branch(is_empty(shape) || product(op.shape(2)) == 1)) require_broadcasts_to(op, op.shape(2), shape);
    op.output(0, shape);
}

void isclose(Op& op) {
    require_equal_shapes(op, op.shape(0), op.shape(1));
    op.output(0, op.shape(0), ElementType::boolean);
}

void allclose(Op& op) {
    if (!op.branch(is_empty(joined(op.shape(0), op.shape(1))))) require_equal_shapes(op, op.shape(0), op.shape(1));
    op.output(0, {}, ElementType::boolean);
}

void equal_all(Op& op) { op.output(0, {}, ElementType::boolean); }

void add_n(Op& op) {
    const List<Tensor>& terms = tensor_list(op, 0);
    op.require(!terms.empty(), "there must be one input at least");
    Tensor total = terms[0];
    for (const Tensor& term : terms.from(1)) {
        if (!same_dims(total.shape(), term.shape()).is_true() && op.branch(is_empty(total.dims))) {
            total = term;  // leading empty terms are left out
            continue;
        }
        require_equal_shapes(op, total.dims, term.dims);
        total = binary(op, Binary::add, total, term);
    }
    op.output(0, std::move(total));
}

void swiglu(Op& op) {
    Shape shape = op.shape(0);
    require_rank_at_least(op, shape.count(), 1);
    if (op.has_input(1)) {
        if (!same_dims(shape, op.shape(1)).is_true() && !op.branch(is_empty(shape))) {
            if (!op.branch(is_empty(op.shape(1)))) require_equal_shapes(op, shape, op.shape(1));
            shape = op.shape(1);
        }
    } else {
        op.require(divides(2, shape[-1]), "the last axis must be even, but is {}", shape[-1]);
        shape[-1] = floor_div(shape[-1], 2);
    }
    op.output(0, shape);
}

}  // namespace

void register_binary_ops(Registry& registry) {
    add_ops(registry, {"add_"}, tracked<Binary::add>).pure();
    add_ops(registry, {"subtract_"}, tracked<Binary::subtract>).pure();
    add_ops(registry, {"multiply_", "multiply_sr_"}, tracked<Binary::multiply>).pure();
    add_ops(registry, {"divide_"}, tracked<Binary::divide>).pure();
    add_ops(registry, {"floor_divide_"}, tracked<Binary::floor_divide>).pure();
    add_ops(registry, {"trunc_divide_"}, trunc_divide).pure();
    add_ops(registry, {"remainder_"}, tracked<Binary::floor_mod>).pure();
    add_ops(registry, {"elementwise_pow"}, tracked<Binary::power>).pure();
    add_ops(registry, {"maximum"}, tracked<Binary::max>).pure();
    add_ops(registry, {"minimum"}, tracked<Binary::min>).pure();
    add_ops(registry, {"equal_"}, tracked<Binary::equal>).pure();
    add_ops(registry, {"not_equal_"}, tracked<Binary::not_equal>).pure();
    add_ops(registry, {"less_than_"}, tracked<Binary::less>).pure();
    add_ops(registry, {"less_equal_"}, tracked<Binary::less_equal>).pure();
    add_ops(registry, {"greater_than_"}, tracked<Binary::greater>).pure();
    add_ops(registry, {"greater_equal_"}, tracked<Binary::greater_equal>).pure();
    add_ops(registry, {"logical_and_"}, logical<Binary::logical_and>).pure();
    add_ops(registry, {"logical_or_"}, logical<Binary::logical_or>).pure();
    add_ops(registry, {"logical_xor_"}, logical<Binary::logical_xor>).pure();
    add_ops(registry, {"bitwise_and_"}, tracked<Binary::bitwise_and>).pure();
    add_ops(registry, {"bitwise_or_"}, tracked<Binary::bitwise_or>).pure();
    add_ops(registry, {"bitwise_xor_"}, tracked<Binary::bitwise_xor>).pure();
    add_ops(registry,
            {"fmax", "fmin", "heaviside", "copysign_", "nextafter", "gammaincc_", "bitwise_left_shift_",
             "bitwise_right_shift_"},
            untracked)
        .pure();
    add_ops(registry, {"complex"}, complex).pure();
    add_ops(registry, {"atan2"}, atan2).pure();
    add_ops(registry, {"lerp_"}, lerp).pure();
    add_ops(registry, {"where_"}, where_op).pure();
    add_ops(registry, {"masked_fill_"}, masked_fill).pure();
    add_ops(registry, {"isclose"}, isclose).pure();
    add_ops(registry, {"allclose"}, allclose).pure();
    add_ops(registry, {"equal_all"}, equal_all).pure();
    add_ops(registry, {"add_n"}, add_n).pure();
    add_ops(registry, {"swiglu"}, swiglu).pure();
}

}  // namespace shapeproof::core::paddle
