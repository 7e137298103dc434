#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"
#include "rules/values/contents.h"

namespace shapeproof::core::paddle {
namespace {

void nonzero(Op& op) {
    const Tensor& x = op.input(0);
    require_rank_at_least(op, x.rank(), 1);
    Dim longest = 0;
    for (const Dim dim : x.dims) longest = max(longest, dim);
    op.output(0, positions_tensor(ElementType::i64, {nonzero_count(op, x, product(x.dims)), x.rank()}, longest));
}

void masked_select(Op& op) {
    const Shape shape = broadcast(op, op.shape(0), op.shape(1));
    op.output(0, Shape{nonzero_count(op, expanded(op.input(1), shape), product(shape))});
}

void searchsorted(Op& op) {
    const Shape& sorted = op.shape(0);
    const Shape& values = op.shape(1);
    require_rank_at_least(op, sorted.count(), 1);
    if (sorted.count() > 1) {
        require_equal_ranks(op, sorted, values);
        require_equal_shapes(op, sorted.slice(0, -1), values.slice(0, -1));
    }
    op.output(0, positions_tensor(op.flag("out_int32") ? ElementType::i32 : ElementType::i64, values, sorted[-1] + 1));
}

// The results are the values, their first positions (`unique` alone), each element's place among them, and counts.
void unique(Op& op) {
    const Tensor& x = op.input(0);
    const Ints axes = op.integers("axis", {});
    Shape shape = axes.empty() ? Shape{product(x.shape())} : x.shape();
    const Int axis = axes.empty() ? 0 : op.axis(axes[0], shape.count());
    op.require(axes.empty() || axes[0] >= 0 || op.type() != "unique", "the axis must be counted from the front");
    op.require(axes.empty() || !is_empty(shape), "with an axis, the input must not be empty");
    const Dim length = shape[axis];
    const Dim count = op.number_from(x, min(length, 1), length);
    const ElementType type = dtype(op, "dtype", ElementType::i64);
    shape[axis] = count;
    op.output(0, shape);
    Int next = 1;
    const auto output_if = [&](std::string_view wanted, Tensor result) {
        if (op.flag(wanted)) op.output(next, std::move(result));
        ++next;
    };
    if (op.type() == "unique") output_if("return_index", positions_tensor(type, {count}, length));
    output_if("return_inverse", positions_tensor(type, {length}, count));
    output_if("return_counts", Tensor(type, {count}));
}

void bincount(Op& op) {
    const Tensor& x = op.input(0);
    const Dim count = op.shape(0, 1)[0];
    const Dim least = int_scalar(op, 2, "minlength");
    op.require(least >= 0, "minlength must not be negative, but is {}", least);
    op.require_within(x, 0, int_max, "each value must be from {} to {}, but one is {}");
    if (op.has_input(1)) require_equal_shapes(op, x.dims, op.shape(1), count != 0);
    const std::optional<ElementBounds> bounds = element_bounds_of(x);
    const Dim bins = bounds && bounds->attained ? bounds->greatest + 1 : op.number_from(x, 1, int_max);
    const ElementType weighted =
        op.has_input(1) && op.input(1).type == ElementType::f32 ? ElementType::f32 : ElementType::f64;
    const ElementType type = !op.has_input(1)        ? ElementType::i64
                             : op.proves(count != 0) ? weighted
                                                     : ElementType::unknown;
    op.output(0, {select(count == 0, least, max(bins, least))}, type);  // an empty input gives int64
}

}  // namespace

void register_search_ops(Registry& registry) {
    add_ops(registry, {"nonzero"}, nonzero).pure();
    add_ops(registry, {"masked_select"}, masked_select).pure();
    add_ops(registry, {"searchsorted"}, searchsorted).pure();
    add_ops(registry, {"unique", "unique_consecutive"}, unique).pure();
    add_ops(registry, {"bincount"}, bincount).pure();
}

}  // namespace shapeproof::core::paddle
