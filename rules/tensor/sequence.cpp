#include "rules/tensor/sequence.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace shapeproof::core {
namespace {

/// Up to this many listed items, a dim at an unknown position is a choice among theirs.
constexpr Int selectable_items = 16;

Tensor selected_item(const List<Tensor>& items, Tensor outline, Dim position) {
    for (Int axis = 0; axis < outline.rank(); ++axis) {
        Dim size = items[-1].dims[axis];
        for (Int i = items.count() - 2; i >= 0; --i) size = select(position == i, items[i].dims[axis], size);
        outline.dims[axis] = size;
    }
    return outline;
}

bool cover_item(Op& op, Tensor& sequence, const Tensor& other, std::uint64_t other_varies) {
    Tensor& item = sequence.items[0];
    const Origin origin = joint_origin(item.origin, other.origin);
    const bool origin_changed = origin != item.origin;
    item.origin = origin;
    if (item.type == ElementType::unknown) item.type = other.type;
    if (!item.ranked) return origin_changed;
    if (!other.ranked || other.rank() != item.rank()) {
        item.ranked = false;
        item.dims.clear();
        sequence.varying_axes = 0;
        return true;
    }
    const std::uint64_t before = sequence.varying_axes;
    sequence.varying_axes |= other_varies;
    for (Int axis = 0; axis < item.rank(); ++axis) {
        if (varies(sequence, axis) || op.proves(item.dims[axis] == other.dims[axis])) continue;
        sequence.varying_axes |= axis_bit(axis);
        if (depends_on_data(op, other.dims[axis])) sequence.origin = Origin::data;
    }
    return origin_changed || sequence.varying_axes != before;
}

}  // namespace

Origin joint_origin(Origin a, Origin b) {
    return a == Origin::data || b == Origin::data ? Origin::data : Origin::sizes;
}

Tensor outline_of(const Tensor& tensor) {
    Tensor outline = tensor.without_contents();
    outline.origin = tensor.origin;
    return outline;
}

bool depends_on_data(const Op& op, Dim dim) {
    const Shape symbols = symbols_of(dim);
    return std::any_of(symbols.begin(), symbols.end(), [&](Dim symbol) { return op.symbols().is_data_symbol(symbol); });
}

const Tensor& sequence_input(Op& op, Int index) {
    const Tensor& value = op.input(index);
    if (value.kind == ValueKind::tensor && !value.ranked) op.give_up("nothing is known of the sequence");
    op.require(value.kind == ValueKind::sequence, "input {} must be a sequence", index);
    return value;
}

Tensor listed_sequence(List<Tensor> items) {
    Tensor sequence;
    sequence.kind = ValueKind::sequence;
    sequence.origin = Origin::sizes;
    sequence.type = items.empty() ? ElementType::unknown : items[0].type;
    sequence.length = items.count();
    sequence.items = std::move(items);
    return sequence;
}

Tensor uniform_sequence(const Tensor& item, Dim length, std::uint64_t varying_axes) {
    Tensor sequence = listed_sequence({outline_of(item)});
    sequence.length = length;
    sequence.uniform = true;
    sequence.varying_axes = varying_axes;
    return sequence;
}

Tensor as_uniform(Op& op, const Tensor& sequence) {
    if (sequence.uniform || sequence.items.empty()) return sequence;
    Tensor result = uniform_sequence(sequence.items[0], sequence.length);
    for (const Tensor& item : sequence.items) cover_item(op, result, item, 0);
    return result;
}

bool cover_items(Op& op, Tensor& sequence, const Tensor& other) {
    const Tensor theirs = as_uniform(op, other);
    const bool was_cut = std::exchange(sequence.cut, std::nullopt).has_value();
    if (theirs.items.empty()) return was_cut;
    const Origin before = sequence.origin;
    if (theirs.varying_axes != 0) sequence.origin = joint_origin(before, theirs.origin);
    return cover_item(op, sequence, theirs.items[0], theirs.varying_axes) || was_cut || sequence.origin != before;
}

void cover_inserted(Op& op, Tensor& sequence, const Tensor& item, bool appended) {
    const bool was_even = sequence.varying_axes == 0;
    cover_items(op, sequence, listed_sequence({item}));
    if (!was_even || !appended || !std::has_single_bit(sequence.varying_axes)) return;
    const Int axis = std::countr_zero(sequence.varying_axes);
    const Dim chunk = sequence.items[0].dims[axis];
    if (op.proves(item.dims[axis] <= chunk)) sequence.cut = Cut{chunk, chunk * sequence.length + item.dims[axis]};
}

Tensor item_at(Op& op, const Tensor& sequence, Dim position) {
    if (sequence.items.empty()) return {};
    if (!sequence.uniform && position.is_constant()) return sequence.items[position.offset()];
    const Tensor all = as_uniform(op, sequence);
    Tensor item = all.items[0];
    if (all.varying_axes == 0 || !item.ranked) return item;
    if (!sequence.uniform && sequence.items.count() <= selectable_items) {
        return selected_item(sequence.items, std::move(item), position);
    }
    if (all.cut) {
        item.dims[std::countr_zero(all.varying_axes)] = min(all.cut->chunk, all.cut->total - position * all.cut->chunk);
        return item;
    }
    for (Int axis = 0; axis < item.rank(); ++axis) {
        if (!varies(all, axis)) continue;
        item.dims[axis] =
            depends_on_data(op, position) ? op.symbols().data_dependent(0, int_max) : op.number_from(all, 0, int_max);
    }
    return item;
}

}  // namespace shapeproof::core
