#pragma once

#include "engine/engine.h"
#include "solver/solver.h"

namespace shapeproof::core {

/// The requirements of an engine that are not on the input sizes alone.
///
/// A switch is a 0 or 1 that a node reads from the data, such as the condition of an If. Two are often tied in ways
/// that no rule sees (`x > 0` and `x <= 0`), so sizes are known to run only if they leave all but one of them free.
class DataRequirements {
public:
    /// `assumed` are facts about data-dependent sizes, which a run must meet too.
    DataRequirements(Engine& engine, Solver& solver, Conds assumed = {});

    [[nodiscard]] const Conds& conditions() const { return conditions_; }

    /// The input sizes of `sizes`, with data-dependent numbers that meet these.
    [[nodiscard]] Solution met_at(const Point& sizes, Effort effort) const;

    [[nodiscard]] bool has_several_switches() const { return has_several_switches_; }
    /// Whether those sizes leave requirements on more than one switch.
    [[nodiscard]] bool may_be_tied_at(const Point& sizes) const;
    /// `run`, which meets these and `wanted`. If it may be tied, then the least point that
    /// meets them however the switches stand, or no answer.
    [[nodiscard]] Solution untied(Solution run, const Conds& wanted) const;

private:
    [[nodiscard]] Symbols switches_in(const Conds& conditions) const;

    Engine& engine_;
    Solver& solver_;
    Conds conditions_;
    bool has_several_switches_ = false;
};

}  // namespace shapeproof::core
