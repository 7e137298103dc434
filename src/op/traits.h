#pragma once

#include <cstddef>

#include "graph/graph.h"

namespace shapeproof::core {

/// How a node's results follow from its operands, beyond their shapes. The default promises nothing.
struct OpTraits {
    /// Whether equal operands and attributes give equal results at that node. Null means never.
    bool (*is_pure)(const Node&) = nullptr;
    /// Its first result is its first operand wherever the two have the same type and shape...
    bool may_copy = false;
    /// ...and this operand, if the node has it, holds only positive numbers.
    std::size_t steps_operand = SIZE_MAX;
    /// It looks entries up in this operand, so whether it runs depends on that one's shape alone.
    std::size_t table_operand = SIZE_MAX;
};

}  // namespace shapeproof::core
