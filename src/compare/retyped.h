#pragma once

#include "compare/second_graph.h"

namespace shapeproof::core {

/// An input or output that has one element type in the first graph and another in the second.
struct Retyped {
    bool is_input = false;
    /// Among the first graph's.
    std::size_t index = 0;
    ElementType before = ElementType::unknown;
    ElementType after = ElementType::unknown;
};

/// By the declared types, which a runtime enforces, or else by the inferred ones.
std::vector<Retyped> find_retyped(Engine& first, SecondGraph& second);

}  // namespace shapeproof::core
