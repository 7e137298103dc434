#include <bit>

#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

// A tensor array is a sequence that grows as it is written.

void create_array(Op& op) {
    Tensor array = listed_sequence({});
    array.type = dtype(op);
    op.output(0, std::move(array));
}

void array_length(Op& op) { op.output(0, integer_tensor(ElementType::i64, {sequence_input(op, 0).length})); }

void array_write(Op& op) {
    Tensor array = sequence_input(op, 0);
    const Tensor& item = op.input(1);
    const Dim position = int_scalar(op, 2, "index");
    op.require(position >= 0, "the position must not be negative, but is {}", position);
    op.inexact("a write past the end of an array leaves empty items", position > array.length);
    note_empty_is_lost(op, item);
    const Int listed = position.constant().value_or(int_max);
    if (!array.uniform && listed < array.items.count()) {
        array.items[listed] = item;
    } else if (!array.uniform && listed == array.items.count() && listed < limits::sequence_items) {
        array.items.push_back(item);
    } else if (array.items.empty()) {
        array = uniform_sequence(item, array.length);
    } else {
        array = as_uniform(op, array);
        cover_inserted(op, array, item, op.proves(position == array.length));
    }
    array.surely_varies = array.surely_varies && op.proves(position >= array.length);
    array.length = op.simplify(max(array.length, position + 1));
    op.output(0, std::move(array));
}

Tensor read_item(Op& op, const Tensor& array, Dim position) {
    op.require(position >= 0 && position < array.length, "there is no item {} in an array of {}", position,
               array.length);
    Tensor item = item_at(op, array, position);
    if (depends_on_data(op, position)) item.origin = Origin::data;
    return item;
}

void array_read(Op& op) { op.output(0, read_item(op, sequence_input(op, 0), int_scalar(op, 1, "index"))); }

void slice_array_dense(Op& op) {
    const Tensor& array = sequence_input(op, 0);
    const Dim start = int_list(op, 1, "starts")[0];
    op.output(0, read_item(op, array, op.simplify(select(start < 0, max(start + array.length, 0), start))));
}

void array_pop(Op& op) {
    Tensor array = sequence_input(op, 0);
    const Dim index = op.integer("index", -1);
    const Dim position = op.simplify(select(index < 0, index + array.length, index));
    op.output(1, read_item(op, array, position));
    if (!array.uniform) array.items.erase_at(op.constant(position));
    array.length -= 1;
    array.surely_varies = false;
    array.cut.reset();
    op.output(0, std::move(array));
}

/// The shape that all items have.
Tensor common_item(Op& op, const Tensor& array) {
    Tensor item = outline_of(array.items[0]);
    if (array.varying_axes == 0) return item;
    if (!array.cut) op.give_up("the items of an array may differ in shape");
    const Dim chunk = array.cut->chunk;
    const Dim last = array.cut->total - chunk * (array.length - 1);
    op.require(array.length == 1 || last == chunk,
               "the items of the array must have the same shape, but the last is {} long and the others {}", last,
               chunk);
    item.dims[std::countr_zero(array.varying_axes)] = last;
    return item;
}

Tensor joined_uniform(Op& op, const Tensor& array, Int axis, bool stacks, bool must_be_alike) {
    axis = op.axis(axis, array.items[0].rank() + (stacks ? 1 : 0));
    if (!must_be_alike && array.varying_axes == axis_bit(axis)) {
        Tensor result = outline_of(array.items[0]);
        result.dims[axis] = array.cut ? array.cut->total : op.number_from(array, 0, int_max);
        return result;
    }
    Tensor result = common_item(op, array);
    if (stacks) {
        result.dims.insert_at(axis, array.length);
    } else {
        result.dims[axis] *= array.length;
    }
    return result;
}

// The op of .pdmodel files concatenates items of any lengths.
void array_to_tensor(Op& op) {
    const Tensor& array = sequence_input(op, 0);
    const Int axis = op.integer("axis", 0);
    const bool stacks = op.flag("use_stack");
    const bool must_be_alike = stacks || !op.flag("joins_unequal");
    op.require(array.length >= 1, "the array must not be empty");
    if (must_be_alike) {
        op.require(!array.surely_varies, "the items of the array must have the same shape, but its first ones differ");
        for (const Tensor& item : array.items) require_equal_shapes(op, array.items[0].shape(), item.shape());
    }
    Tensor result = array.uniform ? joined_uniform(op, array, axis, stacks, must_be_alike)
                    : stacks      ? stacked(op, operands_of(array.items), axis)
                                  : concatenated(op, operands_of(array.items), axis);
    for (const Tensor& item : array.items) result.origin = joint_origin(result.origin, item.origin);
    op.output(0, std::move(result));
    op.output(1, {array.length}, ElementType::i32);
}

}  // namespace

void register_array_ops(Registry& registry) {
    add_ops(registry, {"create_array"}, create_array).pure();
    add_ops(registry, {"array_length"}, array_length).pure();
    registry.add("pd_op", "array_write_", 1, array_write).pure();
    add_ops(registry, {"array_read"}, array_read).pure();
    add_ops(registry, {"array_pop"}, array_pop).pure();
    add_ops(registry, {"slice_array_dense"}, slice_array_dense).pure();
    add_ops(registry, {"array_to_tensor"}, array_to_tensor).pure();
}

}  // namespace shapeproof::core::paddle
