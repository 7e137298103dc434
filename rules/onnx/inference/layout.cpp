// Ops that make, move or pick elements.
#include <algorithm>
#include <utility>

#include "rules/onnx/inference/inference.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"

namespace shapeproof::core::onnx::inference {
namespace {

/// Before this opset the inference passes over a negative axis, which the kernel counts from the end.
constexpr int counts_from_end_since = 11;

bool is_static(const Shape& shape) { return std::ranges::all_of(shape, &Dim::is_constant); }

void shape_op(Op& op) {
    if (!op.input(0).ranked) return op.output(0, {unknown_dim(op)}, ElementType::i64);
    op.output(0, integer_tensor(ElementType::i64, listed_dims(op)));
}

void size_op(Op& op) { op.output(0, {}, ElementType::i64); }

/// The entries of a shape that is an operand. If only its length is known, they are unknown.
std::optional<Shape> shape_operand(Op& op, Int index) {
    const Tensor& list = op.input(index);
    if (list.ranked && list.rank() != 1) doubt(op, "the shape must be a list");
    if (is_fixed(list)) return list.elements;
    if (!list.ranked || !list.dims[0].is_constant()) return std::nullopt;
    if (list.dims[0].offset() > limits::rank) leave_open(op);
    return unknown_dims(op, list.dims[0].offset());
}

void constant_of_shape(Op& op) {
    const std::optional<Shape> dims = shape_operand(op, 0);
    if (!dims) return;
    if (std::ranges::any_of(*dims, [](Dim dim) { return (dim < 0).is_true(); })) doubt(op, "a size is negative");
    op.output(0, *dims, op.has("value") ? op.literal("value").type : ElementType::f32);
}

void expand(Op& op) {
    if (!has_ranks(op, 2)) return;
    const std::optional<Shape> dims = shape_operand(op, 1);
    if (dims) op.output(0, broadcast(op, {op.shape(0), *dims}));
}

/// The size that -1 stands for: known only if every other dim is static, or is copied.
Dim remaining_size(Op& op, const Shape& target, const Shape& result) {
    if (!op.input(0).ranked) return unknown_dim(op);
    Shape from = op.shape(0);
    Shape to;
    for (Int axis = 0; axis < target.count(); ++axis) {
        if (target[axis].is(0) && !result[axis].is_constant())
            from[axis] = 1;
        else if (!target[axis].is(-1))
            to.push_back(result[axis]);
    }
    if (!is_static(to)) return unknown_dim(op);
    op.require(product(to) != 0, "-1 can't be worked out beside a size of 0");
    if (!is_static(from)) return unknown_dim(op);
    op.require(divides(product(to), product(from)), "{} elements don't split into parts of {}", product(from),
               product(to));
    return floor_div(product(from), product(to));
}

/// Only the kernel compares the counts of a target without -1.
void reshape(Op& op) {
    constexpr int infers_rank_since = 14;
    if (!op.input(1).elements && op.version() < infers_rank_since) return;
    const std::optional<Shape> target = op.input(1).elements ? op.input(1).elements : shape_operand(op, 1);
    if (!target) return;
    Shape result = *target;
    std::optional<Int> open_axis;
    for (Int axis = 0; axis < result.count(); ++axis) {
        const Int entry = result[axis].constant().value_or(1);
        op.require(entry >= -1 && (entry != -1 || !open_axis), "entry {} of the target can't be {}", axis, entry);
        if (entry == -1) open_axis = axis;
        if (entry != 0 || op.flag("allowzero")) continue;
        const Tensor& x = op.input(0);
        op.require(!x.ranked || axis < x.rank(), "the input has no axis {} to copy", axis);
        result[axis] = x.ranked ? x.dims[axis] : unknown_dim(op);
    }
    if (open_axis) result[*open_axis] = remaining_size(op, *target, result);
    op.output(0, std::move(result));
}

/// From the attribute or, in later opsets, from input 1. Nothing if they are computed.
std::optional<Ints> listed_axes(Op& op) {
    if (op.has_input(1)) return is_known(op, 1) ? std::optional(op.constants(1)) : std::nullopt;
    Ints axes = op.integers("axes", {});
    if (op.version() < counts_from_end_since) std::erase_if(axes, [](Int axis) { return axis < 0; });
    return axes;
}

void squeeze(Op& op) {
    const std::optional<Ints> axes = listed_axes(op);
    if (!has_ranks(op, 1) || !axes) return;
    const Shape& x = op.shape(0);
    const bool takes_all = !op.has_input(1) && !op.has("axes");
    if (takes_all && !is_static(x)) return;
    List<char> is_dropped(x.size(), 0);
    for (const Int axis : *axes) is_dropped[op.axis(axis, x.count())] = 1;
    Shape result;
    for (Int axis = 0; axis < x.count(); ++axis) {
        if (takes_all ? !x[axis].is(1) : is_dropped[axis] == 0) {
            result.push_back(x[axis]);
        } else if (x[axis].is_constant()) {
            op.require(x[axis] == 1, "axis {} must be 1 to be squeezed, but is {}", axis, x[axis]);
        }
    }
    op.output(0, std::move(result));
}

void unsqueeze(Op& op) {
    const std::optional<Ints> axes = listed_axes(op);
    if (!has_ranks(op, 1) || !axes) return;
    if (op.version() < counts_from_end_since && axes->size() != op.integers("axes").size()) {
        op.output(0, op.shape(0));
        leave_open(op);
    }
    op.output(0, unsqueezed(op, op.input(0).without_contents(), *axes));
}

void flatten(Op& op) {
    if (!has_ranks(op, 1)) return;
    const Shape& x = op.shape(0);
    const Int axis = op.integer("axis", 1);
    op.require(axis <= x.count() && axis >= (op.version() < counts_from_end_since ? 0 : -x.count()),
               "axis {} is out of range for rank {}", axis, x.count());
    const auto joint = [&](Shape part) {
        std::erase_if(part, [](Dim dim) { return dim.is(1); });
        return part.size() == 1 || is_static(part) ? product(part) : unknown_dim(op);
    };
    op.output(0, {joint(x.slice(0, axis)), joint(x.from(axis))});
}

void concat(Op& op) {
    if (!has_ranks(op, op.input_count()) || (op.version() < counts_from_end_since && op.integer("axis") < 0)) return;
    Shape result = op.shape(0);
    const Int joined_axis = op.axis(op.integer("axis"), result.count());
    for (Int i = 1; i < op.input_count(); ++i) {
        const Shape& part = op.shape(i, result.count());
        for (Int axis = 0; axis < result.count(); ++axis) {
            Dim& dim = result[axis];
            const bool are_static = dim.is_constant() && part[axis].is_constant();
            if (axis == joined_axis) {
                dim = are_static ? dim + part[axis] : unknown_dim(op);
            } else if (are_static) {
                op.require(dim == part[axis], "the inputs must agree on axis {}, which is {} and {}", axis, dim,
                           part[axis]);
            } else if (part[axis].is_constant() || (!dim.is_constant() && !op.symbols().is_input_symbol(dim))) {
                dim = part[axis];
            }
        }
    }
    op.output(0, std::move(result));
}

/// With computed sizes on a static axis, even the rank is lost.
void split_op(Op& op) {
    if (!has_ranks(op, 1)) return;
    Shape part = op.shape(0);
    const Int axis = op.axis(op.integer("axis", 0), part.count());
    const Dim length = std::exchange(part[axis], unknown_dim(op));
    if (length.is_constant() && op.has_input(1) && !is_known(op, 1)) return;
    Shape sizes(static_cast<std::size_t>(op.output_count()), part[axis]);
    if (length.is_constant() && (op.has_input(1) || op.has("split"))) {
        sizes = op.has_input(1) ? op.elements(1) : as_dims(op.integers("split"));
        op.require(sizes.count() == op.output_count(), "there are {} sizes for {} results", sizes.count(),
                   op.output_count());
        op.require(sum(sizes) == length, "the sizes add up to {}, but the axis is {}", sum(sizes), length);
    } else if (length.is_constant()) {
        op.require(op.has("num_outputs") || divides(sizes.count(), length), "{} doesn't split into {} equal parts",
                   length, sizes.count());
        std::ranges::fill(sizes, ceil_div(length, sizes.count()));
        sizes[-1] += length - sum(sizes);
    }
    for (Int i = 0; i < sizes.count(); ++i) {
        if ((sizes[i] < 0).is_true()) leave_open(op);
        part[axis] = sizes[i];
        op.output(i, part);
    }
}

Int sliced_length(Int length, Int start, Int end, Int step) {
    const Int least = step < 0 ? -1 : 0;
    const Int greatest = length + least;
    start = std::max<Int>(std::min(start < 0 ? start + length : start, greatest), 0);
    end = std::max(std::min(end < 0 ? end + length : end, greatest), least);
    return length == 0 ? 0 : std::max<Int>(ceil_div(Dim(end - start), step).offset(), 0);
}

void slice_op(Op& op) {
    constexpr int infers_rank_since = 11;
    if (!has_ranks(op, 1)) return;
    Shape result = op.shape(0);
    for (Int i = 1; i < op.input_count(); ++i) {
        if (!op.has_input(i) || is_known(op, i)) continue;
        // It passes over axes and steps whose rank it doesn't know.
        if (i > 2 && !op.input(i).ranked) leave_open(op);
        if (op.version() >= infers_rank_since && !result.empty()) op.output(0, unknown_dims(op, result.count()));
        return;
    }
    const Ints starts = op.constants(1);
    const auto list = [&](Int index) {
        Ints values = op.has_input(index) ? op.constants(index) : Ints(starts.size(), 1);
        op.require(values.size() == starts.size(), "input {} has {} entries for {} starts", index, values.count(),
                   starts.count());
        return values;
    };
    const Ints ends = list(2);
    const Ints axes = list(3);
    const Ints steps = list(4);
    for (Int i = 0; i < starts.count(); ++i) {
        Dim& dim = result[op.axis(op.has_input(3) ? axes[i] : i, result.count())];
        if (steps[i] == 0) doubt(op, "a step is 0");
        // The oldest form leaves a name on an axis that it cuts.
        if (dim.is_constant())
            dim = sliced_length(dim.offset(), starts[i], ends[i], steps[i]);
        else if (op.version() >= infers_rank_since)
            dim = unknown_dim(op);
    }
    op.output(0, std::move(result));
}

/// Only the kernel checks the indices.
void gather(Op& op) {
    if (!has_ranks(op, 2)) return;
    const Shape& x = op.shape(0);
    const Int axis = op.axis(op.integer("axis", 0), x.count());
    op.output(0, joined(joined(x.slice(0, axis), op.shape(1)), x.from(axis + 1)));
}

void gather_elements(Op& op) {
    if (op.input(1).ranked) op.output(0, op.shape(1));
}

void gather_nd(Op& op) {
    if (!has_ranks(op, 2)) return;
    const Shape& x = op.shape(0);
    const Shape& indices = op.shape(1);
    op.require(!x.empty() && !indices.empty(), "neither input may be a scalar");
    if (!indices[-1].is_constant()) return;
    const Int picked = indices[-1].offset() + op.integer("batch_dims", 0);
    if (picked < 0) leave_open(op);
    op.require(picked <= x.count(), "the indices pick from {} axes of {}", picked, x.count());
    const Shape result = joined(indices.slice(0, indices.count() - 1), x.from(picked));
    if (!result.empty()) op.output(0, result);
}

void tile(Op& op) {
    if (!has_ranks(op, 1)) return;
    const Shape& x = op.shape(0);
    Shape result = unknown_dims(op, x.count());
    if (is_known(op, 1)) {
        const Shape repeats = op.elements(1);
        op.require(repeats.size() == x.size(), "there are {} repeats for {} axes", repeats.count(), x.count());
        for (Int axis = 0; axis < x.count(); ++axis) {
            if (repeats[axis].offset() < 0) leave_open(op);
            if (x[axis].is_constant()) result[axis] = x[axis] * repeats[axis];
        }
    }
    op.output(0, std::move(result));
}

void pad(Op& op) {
    if (!has_ranks(op, 1) || (op.has_input(3) && !is_known(op, 3))) return;
    Shape result = op.shape(0);
    if (op.has_input(1) && !is_known(op, 1)) return op.output(0, unknown_dims(op, result.count()));
    const Ints pads = op.has_input(1) ? op.constants(1) : op.integers("pads");
    const Ints axes = op.has_input(3) ? op.constants(3) : Ints();
    const Int count = op.has_input(3) ? axes.count() : result.count();
    op.require(pads.count() == 2 * count && (!op.has_input(1) || op.input(1).rank() == 1),
               "the pads must be a list of {}", 2 * count);
    if (op.has_input(3) && axes.empty()) leave_open(op);
    Ints padded;
    for (Int i = 0; i < count; ++i) {
        const Int axis = op.axis(op.has_input(3) ? axes[i] : i, result.count());
        op.require(std::ranges::find(padded, axis) == padded.end(), "axis {} may be given only once", axis);
        padded.push_back(axis);
        const Dim added = Dim(pads[i]) + pads[i + count];
        result[axis] = result[axis].is_constant() || added.is(0) ? result[axis] + added : unknown_dim(op);
        if ((result[axis] < 0).is_true()) leave_open(op);
    }
    for (Int axis = 0; axis < result.count(); ++axis) {
        if (!result[axis].is_constant() && std::ranges::find(padded, axis) == padded.end())
            result[axis] = unknown_dim(op);
    }
    op.output(0, std::move(result));
}

void range(Op& op) {
    op.output(0, {unknown_dim(op)});
    if (!is_known(op, 0) || !is_known(op, 1) || !is_known(op, 2)) return;
    for (Int i = 0; i < 3; ++i) op.require(op.shape(i).empty(), "input {} must be a scalar", i);
    if (!op.input(0).elements || op.input(0).type == ElementType::i16 || op.scalar(2).is(0)) leave_open(op);
    op.output(0, {max(ceil_div(op.scalar(1) - op.scalar(0), op.scalar(2)), 0)});
}

void top_k(Op& op) {
    if (!has_ranks(op, 1)) return;
    Shape result = op.shape(0);
    Dim& length = result[op.axis(op.integer("axis", -1), result.count())];
    if (is_known(op, 1) && length.is_constant()) {
        const Dim k = op.scalar(1);
        op.require(op.input(1).rank() == 1, "k must be a list of one");
        op.require(k <= length, "k is {}, but the axis is only {}", k, length);
        if (k.offset() < 0) leave_open(op);
        length = k;
    } else {
        result = unknown_dims(op, result.count());
    }
    op.output(0, result);
    op.output(1, result, ElementType::i64);
}

void non_zero(Op& op) {
    op.output(0, {op.input(0).ranked ? Dim(op.input(0).rank()) : unknown_dim(op), unknown_dim(op)}, ElementType::i64);
}

}  // namespace

void register_layout_ops(Registry& registry) {
    registry.add(standard, "Shape", 1, shape_op);
    registry.add(standard, "Size", 1, size_op);
    registry.add(standard, "ConstantOfShape", 9, constant_of_shape);
    registry.add(standard, "Expand", 8, expand);
    registry.add(standard, "Reshape", 5, reshape);
    registry.add(standard, "Squeeze", 1, squeeze);
    registry.add(standard, "Unsqueeze", 1, unsqueeze);
    registry.add(standard, "Flatten", 1, flatten);
    registry.add(standard, "Concat", 4, concat);
    registry.add(standard, "Split", 2, split_op);
    registry.add(standard, "Slice", 10, slice_op);
    registry.add(standard, "Gather", 1, gather);
    registry.add(standard, "GatherElements", 11, gather_elements);
    registry.add(standard, "GatherND", 11, gather_nd);
    registry.add(standard, "Tile", 6, tile);
    registry.add(standard, "Pad", 2, pad);
    registry.add(standard, "Range", 11, range);
    registry.add(standard, "TopK", 10, top_k);
    registry.add(standard, "NonZero", 9, non_zero);
}

}  // namespace shapeproof::core::onnx::inference
