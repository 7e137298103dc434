#pragma once

#include <optional>

#include "graph/op.h"

// Branches and loops, in any dialect. docs/runtime/control-flow.md says what is worked out.
namespace shapeproof::core {

/// Sets output 0, 1...
void output_all(Op& op, List<Tensor> results);

/// Requires that the tensor has one element, and says whether that is nonzero.
Cond truth_of(Op& op, const Tensor& condition);

/// Splits into cases on the condition, and gives the results of the block that it picks.
List<Tensor> run_chosen(Op& op, const Tensor& condition, BlockId then, BlockId otherwise);

/// A loop whose body yields, in this order: whether to go on (if `yields_condition`), the next carried values, and
/// any further results. As it stands it is `while (condition) { condition, carried = body(carried); }`.
struct Loop {
    Loop(BlockId block, List<Tensor> initial) : body(block), carried(std::move(initial)) {}
    virtual ~Loop() = default;

    /// What the body gets on a trip, counted from 0.
    virtual List<Tensor> arguments(Op& /*op*/, Dim /*trip*/, List<Tensor> values) const { return values; }

    BlockId body;
    List<Tensor> carried;
    /// Whether there is a first trip, as far as `most_trips` allows.
    Cond enters = true;
    std::optional<Dim> most_trips;
    bool yields_condition = true;
    /// Requires that each further result has the same shape on every trip.
    bool stacks_results = true;
};

struct LoopResults {
    Dim trips;
    List<Tensor> carried;
    /// Each further result as a sequence with an item a trip. Empty if there was no trip.
    List<Tensor> gathered;
};

/// For a plain `while`: `Loop loop(body, values); loop.enters = truth_of(op, condition);`, then this.
/// Splits into cases on whether there is a trip, and states what the body requires on every one.
LoopResults run_loop(Op& op, const Loop& loop);

}  // namespace shapeproof::core
