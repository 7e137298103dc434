#pragma once

#include <optional>

#include "op/op.h"

// Branches and loops, in any dialect. docs/runtime/control-flow.md says what is worked out.
namespace shapeproof::core {

/// Sets output 0, 1...
void output_all(Op& op, List<Tensor> results);

/// Whether the first element is nonzero. States nothing.
Cond first_is_true(Op& op, const Tensor& condition);
/// The same, and requires that it is the only one.
Cond truth_of(Op& op, const Tensor& condition);

/// The same for an input. All nodes that test one value agree on its truth.
Cond truth_of_input(Op& op, Int index);

/// A loop whose body yields, in this order: whether to go on (if `yields_condition`), the next carried values, and
/// any further results. As it stands it is `while (condition) { condition, carried = body(carried); }`.
struct Loop {
    /// What is required of each further result, from trip to trip.
    enum class Steady : std::uint8_t { nothing, element_count, shape };

    Loop(BlockId block, List<Tensor> initial) : body(block), carried(std::move(initial)) {}
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    virtual ~Loop() = default;

    /// What the body gets on a trip, counted from 0. It must not state requirements or split into cases.
    virtual List<Tensor> arguments(Op& /*op*/, Dim /*trip*/, List<Tensor> values) const { return values; }
    /// States what is required of the condition that the body yields.
    virtual void check_condition(Op& op, const Tensor& condition) const { static_cast<void>(truth_of(op, condition)); }

    BlockId body;
    List<Tensor> carried;
    /// Whether there is a first trip, as far as `most_trips` allows.
    Cond enters = true;
    std::optional<Dim> most_trips;
    bool yields_condition = true;
    /// Requires that no trip changes a carried value's shape.
    bool keeps_shapes = false;
    /// Splits into cases on whether the items that a carried sequence has after the first trip are alike.
    bool compares_items = false;
    Steady steady = Steady::nothing;
};

struct LoopResults {
    Dim trips;
    List<Tensor> carried;
    /// Each further result as a uniform sequence with an item a trip; where steady, the first trip's shape stands for
    /// all. Empty if there was no trip.
    List<Tensor> gathered;
};

/// Splits into cases on whether there is a trip, and states what the body requires on every one.
/// For a plain `while`: `Loop loop(body, values); loop.enters = truth_of_input(op, 0);`, then this.
LoopResults run_loop(Op& op, const Loop& loop);

}  // namespace shapeproof::core
