#pragma once

#include <cstddef>

#include "graph/graph.h"

namespace shapeproof::core {

/// An op that computes nothing, and only refuses sizes.
enum class Gate : std::uint8_t {
    none,
    range,      // keeps one input dim within the range that the file states
    guard,      // a condition that the exporter wrote down
    assertion,  // any other check, which may well repeat what the inputs' shapes say
};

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
    Gate gate = Gate::none;
};

}  // namespace shapeproof::core
