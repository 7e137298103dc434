#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int top_k_is_an_input_since = 10;
constexpr int axes_are_checked_on_load_since = 11;

/// The kernels check an axis only on the way to reducing something. Before opset 11 (12 for two ops) nothing else does.
void check_axes_on_load(Op& op, const Ints& axes, Int rank) {
    const bool late = op.type() == "ReduceMax" || op.type() == "ReduceMin";
    if (op.version() < axes_are_checked_on_load_since + (late ? 1 : 0)) return;
    for (const Int axis : axes) {
        check_on_loading(op, axis >= -rank && axis < rank, "axis {} is in range for rank {}", axis, rank);
    }
}

bool is_position(Int axis, Int rank) { return axis >= 0 && axis < rank; }

/// Splits into cases where the input may be empty, for which the runtime has a path of its own.
bool takes_empty_path(Op& op, const Shape& x) {
    const Cond filled = has_elements(x);
    op.require_portable(filled, "the runtime reduces an empty input over other axes than the spec does");
    return !op.branch(filled);
}

/// That path overlooks negative axes.
AxisSet axes_of_empty_path(Op& op, Ints axes, Int rank) {
    if (axes.empty()) return AxisSet::all(rank);
    std::erase_if(axes, [&](Int axis) { return !is_position(axis, rank); });
    return {op, axes, rank};
}

Ints listed_axes(Op& op) {
    if (!op.has_input(1)) return op.integers("axes", {});
    const Int rank = op.input(1).rank();
    op.require(rank == 1 || is_empty(op.shape(0)), "input 1 must have rank 1, but has rank {}", rank);
    op.inexact("the runtime may reduce an empty input over axes that are not a list", rank != 1);
    return op.constants(1);
}

template <Reduction reduction>
void reduce(Op& op) {
    const Tensor& x = op.input(0);
    const Ints listed = listed_axes(op);
    const bool keep_dims = is_one(op, "keepdims", true);
    const bool identity = listed.empty() && is_one(op, "noop_with_empty_axes");
    check_axes_on_load(op, listed, x.rank());
    if (op.input_count() == 2 && !op.has_input(1)) {
        op.require(has_elements(x.dims), "the runtime crashes on an empty input when axes is named but omitted");
    }
    const bool plain = std::ranges::all_of(listed, [&](Int axis) { return is_position(axis, x.rank()); });
    if ((identity || !plain) && takes_empty_path(op, x.dims)) {
        return op.output(0, reduced_shape(x.dims, axes_of_empty_path(op, listed, x.rank()), keep_dims));
    }
    const bool all = (listed.empty() && !identity) || x.rank() == 0;
    op.output(0, reduced(op, x, all ? AxisSet::all(x.rank()) : AxisSet(op, listed, x.rank()), keep_dims, reduction));
}

void arg_extreme(Op& op) {
    const Shape& x = op.shape(0);
    const Int given = op.integer("axis", 0);
    check_axes_on_load(op, {given}, x.count());
    if (x.empty() || (!is_position(given, x.count()) && takes_empty_path(op, x)))
        return op.output(0, x, ElementType::i64);
    const Int axis = op.axis(given, x.count());
    Shape y = reduced_shape(x, AxisSet(op, {axis}, x.count()), is_one(op, "keepdims", true));
    op.require(x[axis] >= 1 || !has_elements(y), "axis {} is empty, so it has no extreme", axis);
    op.output(0, positions_tensor(ElementType::i64, std::move(y), x[axis]));
}

template <Reduction reduction>
void accumulate(Op& op) {
    const Tensor& x = op.input(0);
    op.require(x.rank() >= 1, "the input must not be a scalar");
    const bool exclusive = is_one(op, "exclusive");
    const bool reverse = is_one(op, "reverse");
    if (reduction == Reduction::product) {
        op.require(exclusive == op.flag("exclusive") && reverse == op.flag("reverse"),
                   "exclusive and reverse must be 0 or 1");
    }
    // The runtime doesn't look at the axis of an empty input.
    const Cond empty = !has_elements(x.dims);
    op.require(empty || (op.input(1).rank() <= 1 && product(op.shape(1)) == 1), "the axis must be a single number");
    const Shape given = op.elements(1);
    if (given.count() != 1) return op.output(0, x.dims);
    const Cond in_range = given[0] >= -x.rank() && given[0] < x.rank();
    op.require(empty || in_range, "axis {} is out of range for rank {}", given[0], x.rank());
    if (!in_range.is_true() || !given[0].is_constant()) return op.output(0, x.dims);
    op.output(0, accumulated(op, x, op.axis(given[0].offset(), x.rank()), reduction, exclusive, reverse));
}

void log_cumulative_sum_exp(Op& op) {
    const Shape& x = op.shape(0);
    op.axis(op.integer("axis", 0), x.count());
    op.output(0, x);
}

Dim k_of(Op& op) {
    if (op.version() < top_k_is_an_input_since) {
        const Int k = op.integer("k");
        op.require(k >= 1, "k must be positive, but is {}", k);
        return k;
    }
    op.shape(1, 1);
    return op.scalar(1);
}

void top_k(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = op.axis(op.integer("axis", -1), x.rank());
    const Dim k = k_of(op);
    op.require(k >= 0, "k must not be negative, but is {}", k);
    op.require(k <= x.dims[axis], "k is {}, but axis {} has only {} elements", k, axis, x.dims[axis]);
    op.require(k == 0 || has_elements(x.dims.slice(0, axis)), "the runtime crashes where an axis before {} is empty",
               axis);
    Tensor values(x.type, x.dims);
    values.dims[axis] = k;
    if (const auto bounds = element_bounds_of(x)) values.bounds = ElementBounds{bounds->least, bounds->greatest};
    op.output(1, positions_tensor(ElementType::i64, values.dims, x.dims[axis]));
    op.output(0, std::move(values));
}

}  // namespace

void register_reductions(Registry& registry) {
    registry.add("ai.onnx", "ReduceSum", 1, reduce<Reduction::sum>).pure();
    registry.add("ai.onnx", "ReduceProd", 1, reduce<Reduction::product>).pure();
    registry.add("ai.onnx", "ReduceMin", 1, reduce<Reduction::min>).pure();
    registry.add("ai.onnx", "ReduceMax", 1, reduce<Reduction::max>).pure();
    registry.add("ai.onnx", "ReduceMean", 1, reduce<Reduction::bounded>).pure();
    registry
        .add("ai.onnx", {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceSumSquare"}, 1,
             reduce<Reduction::other>)
        .pure();
    registry.add("ai.onnx", {"ArgMax", "ArgMin"}, 1, arg_extreme).pure();
    registry.add("ai.onnx", "CumSum", 11, accumulate<Reduction::sum>).pure();
    registry.add("ai.onnx", "CumProd", 26, accumulate<Reduction::product>).pure();
    registry.add("ai.onnx", "LogCumSumExp", 29, log_cumulative_sum_exp).pure();
    registry.add("ai.onnx", "TopK", 1, top_k).pure();
}

}  // namespace shapeproof::core::onnx
