#pragma once

#include <vector>

#include "engine/engine.h"

namespace shapeproof::core {

struct CheckedOperand {
    /// Among the node's inputs.
    std::size_t position = 0;
    const ValueInfo* value = nullptr;
    /// Those that the constraint seems to be about. A rule doesn't say which they are, so they come from its message.
    std::vector<std::size_t> axes;
};

/// The operands of the constraint's node, as it got them. Of many, eight are chosen: first one for each set of dims
/// that the constraint is about, and then the earliest.
std::vector<CheckedOperand> checked_operands(const Constraint& constraint, Engine& engine);

}  // namespace shapeproof::core
