// Ops that read or write at given indices.
#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

constexpr NegativeIndices from_end = NegativeIndices::count_from_end;

void gather(Op& op) { op.output(0, gathered(op, op.input(0), op.input(1), op.integer("axis", 0), from_end)); }

void gather_elements(Op& op) {
    op.output(0, gathered_elements(op, op.input(0), op.input(1), op.integer("axis", 0), from_end));
}

/// The runtime deals the tuples out evenly among the batch, whatever their shape.
void require_batches(Op& op, const Shape& batch, const Shape& tuples, Cond empty) {
    const Cond same = tuples.size() >= batch.size() ? same_dims(batch, tuples.slice(0, batch.count())) : false;
    if (same.is_true()) return;
    op.require(empty || same || divides(product(batch), product(tuples)),
               "the {} index tuples must divide evenly among a batch of {}", product(tuples), product(batch));
    op.require_portable(same, "the data and the indices must have the same batch dims");
}

void gather_nd(Op& op) {
    const Shape& x = op.shape(0);
    const Int batch_rank = op.integer("batch_dims", 0);
    const Shape shape = gathered_nd(op, op.input(0), op.input(1), batch_rank, from_end, false).dims;
    // With nothing to copy, the runtime looks no further.
    const Cond empty = is_empty(shape);
    require_batches(op, x.slice(0, batch_rank), op.shape(1).slice(0, -1), empty);
    op.output(0, gathered_nd(op, op.input(0), op.input(1), batch_rank, from_end, !empty));
}

void require_updates(Op& op, const Shape& expected) {
    require_dims(op, op.shape(2, expected.count()), expected, "axis {} of the updates must be {}, but is {}");
}

void output_scattered(Op& op) {
    const bool replaces = op.text("reduction", "none") == "none";
    op.output(0, replaces ? overwritten(op.input(0), op.input(2)) : Tensor(op.input(0).type, op.shape(0)));
}

void scatter_elements(Op& op) {
    require_updates(op, gathered_elements(op, op.input(0), op.input(1), op.integer("axis", 0), from_end).dims);
    output_scattered(op);
}

void scatter(Op& op) {
    op.require(op.version() < 11, "Scatter was withdrawn in opset 11, for ScatterElements");
    scatter_elements(op);
}

void scatter_nd(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& indices = op.shape(1);
    op.require(!x.empty(), "the data must not be a scalar");
    const Shape updates = scatter_nd_updates(op, x, indices);
    require_updates(op, updates);
    const Int kept_axes = updates.count() - (indices.count() - 1);
    require_index_tuples(op, op.input(1), x.slice(0, x.count() - kept_axes), from_end);
    output_scattered(op);
}

void tensor_scatter(Op& op) {
    const Shape& cache = op.shape(0);
    const Shape& update = op.shape(1, cache.count());
    const Int axis = op.axis(op.integer("axis", -2), cache.count());
    const std::string_view mode = choice(op, "mode", {"linear", "circular"}, "the mode must be linear or circular");
    op.require(axis != 0, "the sequence axis must not be the batch axis");
    for (Int other = 0; other < cache.count(); ++other) {
        if (other == axis) continue;
        op.require(update[other] == cache[other], "axis {} is {} in the cache and {} in the update", other,
                   cache[other], update[other]);
    }
    op.require(update[axis] <= cache[axis], "an update of {} doesn't fit a cache of {}", update[axis], cache[axis]);
    if (op.has_input(2)) {
        const Dim count = op.shape(2, 1)[0];
        op.require(count == cache[0], "there are {} write indices for a batch of {}", count, cache[0]);
        const Dim last = mode == "linear" ? cache[axis] - update[axis] : Int{1} << 62;
        op.require_within(op.input(2), 0, last, "the write indices must lie in {}..{}, but one is {}",
                          !is_empty(cache.slice(0, axis)));
    }
    op.output(0, cache);
}

Dim one_hot_depth(Op& op) {
    const Tensor depth = single_input(op, 1);
    if (depth.reals) return truncated(op, (*depth.reals)[0]);
    return is_float(depth.type) ? op.number_from(depth, int_min, int_max) : op.elements_of(depth)[0];
}

void one_hot(Op& op) {
    Shape shape = op.shape(0);
    check_on_loading(op, !shape.empty(), "the indices are no scalar");
    const Dim depth = one_hot_depth(op);
    const Dim values = op.shape(2, 1)[0];
    op.require(values == 2, "there must be 2 values, off and on, not {}", values);
    op.require(depth >= 1, "the depth must be positive, but is {}", depth);
    const Int axis = op.axis(op.integer("axis", -1), shape.count() + 1);
    // The runtime divides by their product.
    op.require(!is_empty(shape.slice(0, axis)), "the indices' axes before axis {} must not be empty", axis);
    shape.insert_at(axis, depth);
    op.output(0, std::move(shape), op.input(2).type);
}

}  // namespace

void register_indexing_ops(Registry& registry) {
    registry.add("ai.onnx", "Gather", 1, gather).pure().looks_up_in(0);
    registry.add("ai.onnx", "GatherElements", 11, gather_elements).pure().looks_up_in(0);
    registry.add("ai.onnx", "GatherND", 11, gather_nd).pure().looks_up_in(0);
    registry.add("ai.onnx", "Scatter", 9, scatter).pure();
    registry.add("ai.onnx", "ScatterElements", 11, scatter_elements).pure();
    registry.add("ai.onnx", "ScatterND", 11, scatter_nd).pure();
    registry.add("ai.onnx", "TensorScatter", 24, tensor_scatter).pure();
    registry.add("ai.onnx", "OneHot", 9, one_hot).pure();
}

}  // namespace shapeproof::core::onnx
