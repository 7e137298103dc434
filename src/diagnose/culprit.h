#pragma once

#include "diagnose/probe.h"

namespace shapeproof::core {

/// The constants in a node's inputs that hold one of its dynamic dims to a fixed size.
struct Culprit {
    /// In words, each traced to where the file has it.
    std::vector<std::string> constants;
    /// With this in their place, the node was seen to ask nothing of the dim.
    std::optional<Dim> replacement;
};

/// For an obligation that keeps `pinned` at its value at the witness.
Culprit culprit_of(Session& session, Probe& probe, const Obligation& obligation, Dim pinned);

}  // namespace shapeproof::core
