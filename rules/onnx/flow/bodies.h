#pragma once

#include "rules/flow/control_flow.h"

// What the ops with subgraphs share.
namespace shapeproof::core::onnx {

inline List<Tensor> inputs_between(Op& op, Int first, Int end) {
    List<Tensor> inputs;
    for (Int i = first; i < end; ++i) inputs.push_back(op.input(i));
    return inputs;
}

inline void require_arguments(Op& op, BlockId body, Int count) {
    const Int taken = op.flow().block_input_count(body);
    op.require(taken == count, "the body must take {} inputs, but takes {}", count, taken);
}

inline void output_results(Op& op, List<Tensor> results) {
    op.require(results.count() == op.output_count(), "the node has {} outputs, but its subgraph gives {}",
               op.output_count(), results.count());
    output_all(op, std::move(results));
}

/// The items of a steady result along a new axis.
inline Tensor stack_of(const Tensor& gathered, Int axis) {
    Tensor stack = gathered.items[0];
    if (stack.ranked) stack.dims.insert_at(axis, gathered.length);
    return stack;
}

}  // namespace shapeproof::core::onnx
