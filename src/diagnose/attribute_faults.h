#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnose/probe.h"

namespace shapeproof::core {

/// An attribute that keeps a node from accepting its operands: with it changed or removed, the rule was seen to.
struct AttributeFault {
    std::string name;
    /// Absent for one that is not a single integer.
    std::optional<Int> value;
    bool is_default = false;
    /// Absent where the attribute is to be removed.
    std::optional<Int> better;
};

enum class Suspects : std::uint8_t { defaults, all };

/// At most two, and none unless the node fails at large sizes. Defaults come first.
std::vector<AttributeFault> attribute_faults(Engine& engine, Probe& probe, NodeId node, Suspects suspects);

}  // namespace shapeproof::core
