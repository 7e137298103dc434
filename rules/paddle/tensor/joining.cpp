#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

void concat(Op& op) { op.output(0, concatenated(op, operands_of(tensor_list(op, 0)), constant_scalar(op, 1, "axis"))); }

void stack(Op& op) {
    Tensor result = stacked(op, operands_of(tensor_list(op, 0)), op.integer("axis", 0));
    require_rank_at_most(op, result.rank(), greatest_rank);
    op.output(0, std::move(result));
}

void split_by_sections(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = op.axis(constant_scalar(op, 2, "axis"), x.rank());
    Shape sizes = int_list(op, 1, "sections");
    if (op.branch(x.dims[axis] == 0)) {  // the sections aren't looked at
        op.output(0, listed_sequence(List<Tensor>(sizes.size(), x.without_contents())));
        return;
    }
    Dim open = 0;
    Dim taken = 0;
    for (const Dim size : sizes) {
        open += op.simplify(select(size == -1, 1, 0));
        taken += op.simplify(select(size == -1, 0, size));
    }
    op.require(open <= 1, "one section at most may be -1, but {} are", open);
    op.require(implies(open == 1, taken < x.dims[axis]), "the other sections take {} of {}, and leave none for the -1",
               taken, x.dims[axis]);
    for (Dim& size : sizes) size = op.simplify(select(size == -1, x.dims[axis] - taken, size));
    op.output(0, listed_sequence(split(op, x, axis, sizes)));
}

Int bounded_count(Op& op, Int count) {
    if (count > limits::sequence_items) op.give_up("the list has too many items");
    return count;
}

void split_with_num(Op& op) {
    const Int axis = constant_scalar(op, 1, "axis");
    op.require(axis >= 0 || !op.has_input(1), "the axis must be counted from the front, but is {}", axis);
    op.output(0, listed_sequence(split_evenly(op, op.input(0), axis, bounded_count(op, op.integer("num")))));
}

// The number of results is fixed when the program is built.
void unbind(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = op.axis(op.integer("axis", 0), x.rank());
    const Dim length = op.simplify(x.dims[axis]);
    const Int count = bounded_count(op, op.integer("num", 0) > 0 ? op.integer("num") : op.constant(length));
    op.require(length == count, "axis {} must be {}, the number of results, but is {}", axis, count, length);
    Shape shape = x.dims;
    shape.erase_at(axis);
    List<Tensor> parts = count == 0 ? List<Tensor>() : split(op, x, axis, Shape(static_cast<std::size_t>(count), 1));
    for (Tensor& part : parts) part = reshaped(part, shape);
    op.output(0, listed_sequence(std::move(parts)));
}

void multiplex(Op& op) {
    const List<Tensor>& choices = tensor_list(op, 0);
    op.require(choices.count() >= 2, "there must be 2 inputs at least, but there are {}", choices.count());
    Shape shape = choices[0].shape();
    require_rank_at_least(op, shape.count(), 2);
    for (const Tensor& choice : choices) require_equal_shapes(op, shape, choice.shape());
    const Shape& index = op.shape(1, 2);
    op.require(index[0] <= shape[0] && index[1] == 1, "the index must be a column of {} at most, but is [{}, {}]",
               shape[0], index[0], index[1]);
    shape[0] = index[0];
    op.require_within(op.input(1), 0, choices.count() - 1, "each index must be from {} to {}, but one is {}",
                      !is_empty(shape));
    op.output(0, shape, choices[0].type);
}

}  // namespace

void register_joining_ops(Registry& registry) {
    add_ops(registry, {"concat"}, concat).pure();
    add_ops(registry, {"stack"}, stack).pure();
    add_ops(registry, {"split"}, split_by_sections).pure();
    add_ops(registry, {"split_with_num"}, split_with_num).pure();
    add_ops(registry, {"unbind", "unstack"}, unbind).pure();
    add_ops(registry, {"multiplex"}, multiplex).pure();
}

}  // namespace shapeproof::core::paddle
