#pragma once

#include "diagnose/probe.h"
#include "query/oracle.h"

namespace shapeproof::core {

/// The constants in a node's inputs that hold one of its dynamic dims to a fixed size.
struct Culprit {
    struct Constant {
        NumberRef place;
        Int value = 0;
    };

    /// Each traced to where the file has it.
    std::vector<Constant> constants;
    /// With this in their place, the node was seen to ask nothing of the dim.
    std::optional<Dim> replacement;
};

/// For a constraint that keeps `pinned` at its value at the witness.
Culprit culprit_of(Oracle& oracle, Probe& probe, const Constraint& constraint, Dim pinned);

}  // namespace shapeproof::core
