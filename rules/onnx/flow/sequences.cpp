
#include "rules/onnx/families.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::onnx {
namespace {

/// Up to this many listed items, an unknown position splits into cases.
constexpr Int few_items = 16;

/// Requires a position from `-length` to `last`, and counts it from the front.
Dim position_in(Op& op, Int index, Dim length, Dim last) {
    const Dim count = product(op.shape(index));
    op.require(count >= 1, "the position must not be empty");
    op.require_portable(op.shape(index).empty(), "the runtime takes the first element of a position that is no scalar");
    const Dim position = op.elements(index)[0];
    op.require(-length <= position && position <= last, "position {} is outside a sequence of {} items", position,
               length);
    return select(position < 0, position + length, position);
}

/// Splits into cases where the items are listed and few.
std::optional<Int> listed_position(Op& op, const Tensor& sequence, Dim position, Int last) {
    if (sequence.uniform || (!position.is_constant() && last > few_items)) return std::nullopt;
    if (position.is_constant()) return position.offset();
    Int candidate = 0;
    while (candidate < last && !op.branch(position == candidate)) ++candidate;
    return candidate;
}

void require_item_type(Op& op, ElementType type, const Tensor& item) {
    const bool known = type != ElementType::unknown && item.type != ElementType::unknown;
    op.require(!known || type == item.type, "a sequence's items must have one element type");
}

void sequence_empty(Op& op) {
    Tensor sequence = listed_sequence({});
    sequence.type = element_type_numbered(op.integer("dtype", 1));
    op.output(0, sequence);
}

void sequence_construct(Op& op) {
    List<Tensor> items{op.input(0)};
    for (Int i = 1; i < op.input_count(); ++i) {
        require_item_type(op, items[0].type, op.input(i));
        items.push_back(op.input(i));
    }
    const Tensor sequence = listed_sequence(std::move(items));
    op.output(0, op.input_count() > limits::sequence_items ? as_uniform(op, sequence) : sequence);
}

void sequence_length(Op& op) { op.output(0, integer_tensor(ElementType::i64, {}, {sequence_input(op, 0).length})); }

void sequence_at(Op& op) {
    const Tensor& sequence = sequence_input(op, 0);
    const Dim position = position_in(op, 1, sequence.length, sequence.length - 1);
    Tensor item = item_at(op, sequence, position);
    if (!item.ranked) {
        if (const auto listed = listed_position(op, sequence, position, sequence.items.count() - 1)) {
            item = sequence.items[*listed];
        }
    }
    if (depends_on_data(op, position)) item.origin = Origin::data;
    op.output(0, std::move(item));
}

void sequence_insert(Op& op) {
    Tensor sequence = sequence_input(op, 0);
    const Tensor& item = op.input(1);
    require_item_type(op, sequence.type, item);
    const Dim position = op.has_input(2) ? position_in(op, 2, sequence.length, sequence.length) : sequence.length;
    const auto listed = listed_position(op, sequence, position, sequence.items.count());
    if (listed && sequence.items.count() < limits::sequence_items) {
        sequence.items.insert_at(*listed, item);
    } else {
        sequence = as_uniform(op, sequence);
        cover_inserted(op, sequence, item, position.is(sequence.length));
    }
    sequence.length += 1;
    op.output(0, std::move(sequence));
}

void sequence_erase(Op& op) {
    Tensor sequence = sequence_input(op, 0);
    op.require(sequence.length >= 1, "the sequence must not be empty");
    const Dim last = sequence.length - 1;
    const Dim position = op.has_input(1) ? position_in(op, 1, sequence.length, last) : last;
    if (const auto listed = listed_position(op, sequence, position, sequence.items.count() - 1)) {
        sequence.items.erase_at(*listed);
    } else {
        sequence = as_uniform(op, sequence);
    }
    if (sequence.cut) {
        const Dim chunk = sequence.cut->chunk;
        sequence.cut->total = select(position == last, last * chunk, sequence.cut->total - chunk);
    }
    sequence.length = last;
    op.output(0, std::move(sequence));
}

Tensor chunks_of(Op& op, const Tensor& x, Int axis, Dim chunk, bool keeps_axis) {
    const Dim total = x.dims[axis];
    op.require(chunk >= 1, "the chunk size must be positive, but is {}", chunk);
    const Dim count = ceil_div(total, chunk);
    Tensor item = outline_of(x);
    item.dims[axis] = chunk;
    if (!keeps_axis) {
        op.require(min(chunk, total) <= 1 || product(x.dims) == 0, "chunks of {} can't lose their axis", chunk);
        item.dims.erase_at(axis);
    }
    if (x.elements && !x.elements->empty() && chunk.is_constant()) {
        Shape sizes(static_cast<std::size_t>(count.offset()), chunk);
        sizes[-1] = total - chunk * (count - 1);
        List<Tensor> parts = split(op, x, axis, sizes);
        for (Tensor& part : parts) {
            if (!keeps_axis) part = reshaped(part, item.dims);
            part.origin = x.origin;
        }
        return listed_sequence(std::move(parts));
    }
    if (!keeps_axis || op.proves(divides(chunk, total))) return uniform_sequence(item, count);
    Tensor sequence = uniform_sequence(item, count, axis_bit(axis));
    sequence.cut = Cut{chunk, total};
    return sequence;
}

Tensor parts_of(Op& op, const Tensor& x, Int axis) {
    const Tensor& sizes = op.input(1);
    const Dim count = product(sizes.shape());
    op.require(count >= 1, "the list of sizes must not be empty");
    if (count.is_constant() && count.offset() <= limits::sequence_items) {
        List<Tensor> parts = split(op, x, axis, op.elements(1));
        for (Tensor& part : parts) part.origin = x.origin;
        return listed_sequence(std::move(parts));
    }
    Tensor sequence = uniform_sequence(x, count, axis_bit(axis));
    if (sizes.bounds && op.proves(sizes.bounds->least == sizes.bounds->greatest)) {
        const Dim size = sizes.bounds->least;
        op.require(size * count == x.dims[axis], "{} parts of {} must add up to {}", count, size, x.dims[axis]);
        sequence.items[0].dims[axis] = size;
        sequence.varying_axes = 0;
        return sequence;
    }
    op.require_of_contents(sizes, "the sizes must add up to the axis, and none may be negative");
    sequence.origin = sizes.origin;
    return sequence;
}

void split_to_sequence(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = op.axis(op.integer("axis", 0), x.rank());
    const bool keeps_axis = op.flag("keepdims", true);
    if (!op.has_input(1)) return op.output(0, chunks_of(op, x, axis, 1, keeps_axis));
    if (!op.shape(1).empty()) return op.output(0, parts_of(op, x, axis));
    op.require_portable(keeps_axis, "the runtime heeds keepdims though a chunk size is given");
    op.output(0, chunks_of(op, x, axis, op.scalar(1), keeps_axis));
}

Tensor joined_items(Op& op, const List<Tensor>& items, Int axis, bool new_axis) {
    Tensor result = new_axis ? stacked(op, operands_of(items), axis, EmptyOperands::unchecked)
                             : concatenated(op, operands_of(items), axis, EmptyOperands::unchecked);
    result.origin = Origin::sizes;
    for (const Tensor& item : items) result.origin = joint_origin(result.origin, item.origin);
    return result;
}

/// For a uniform sequence.
Shape joined_shape(Op& op, const Tensor& sequence, Int axis, bool new_axis) {
    Shape dims = sequence.items[0].dims;
    const std::uint64_t unequal = new_axis ? sequence.varying_axes : sequence.varying_axes & ~axis_bit(axis);
    if (sequence.cut && unequal != 0) {
        dims = item_at(op, sequence, 0).dims;
        op.require(
            sequence.length == 1 || sequence.cut->total == sequence.cut->chunk * sequence.length || product(dims) == 0,
            "the items must agree outside the axis, but chunks of {} leave a shorter last one of {}",
            sequence.cut->chunk, sequence.cut->total);
    } else if (unequal != 0) {
        op.require_of_contents(sequence, "the items must agree outside the axis");
        dims = item_at(op, sequence, 0).dims;
    }
    if (new_axis) {
        dims.insert_at(axis, sequence.length);
    } else if (!varies(sequence, axis)) {
        dims[axis] *= sequence.length;
    } else {
        dims[axis] = sequence.cut ? sequence.cut->total : op.number_from(sequence, 0, int_max);
    }
    return dims;
}

void concat_from_sequence(Op& op) {
    const Tensor& sequence = sequence_input(op, 0);
    const bool new_axis = op.flag("new_axis");
    op.require(sequence.length >= 1, "the sequence must not be empty");
    if (!sequence.uniform) return op.output(0, joined_items(op, sequence.items, op.integer("axis"), new_axis));
    Tensor result = sequence.items[0];
    const Int axis = op.axis(op.integer("axis"), result.rank() + (new_axis ? 1 : 0));
    result = outline_of(result);
    result.dims = joined_shape(op, sequence, axis, new_axis);
    op.output(0, std::move(result));
}

}  // namespace

void register_sequence_ops(Registry& registry) {
    registry.add("ai.onnx", "SequenceEmpty", 11, sequence_empty).pure();
    registry.add("ai.onnx", "SequenceConstruct", 11, sequence_construct).pure();
    registry.add("ai.onnx", "SequenceLength", 11, sequence_length).pure();
    registry.add("ai.onnx", "SequenceAt", 11, sequence_at).pure();
    registry.add("ai.onnx", "SequenceInsert", 11, sequence_insert).pure();
    registry.add("ai.onnx", "SequenceErase", 11, sequence_erase).pure();
    registry.add("ai.onnx", "SplitToSequence", 11, split_to_sequence).pure();
    registry.add("ai.onnx", "ConcatFromSequence", 11, concat_from_sequence).pure();
}

}  // namespace shapeproof::core::onnx
