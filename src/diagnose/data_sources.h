#pragma once

#include <optional>
#include <vector>

#include "engine/engine.h"

// Which tensors' contents a data condition is about.
namespace shapeproof::core {

/// The symbol that stands for any one element of an operand, if the constraint is on such an element. Else null.
const Atom* checked_element(Engine& engine, const Constraint& constraint);
/// The operand whose nonzero elements the symbol counts, or `absent`.
ValueId counted_value(Engine& engine, const Atom& symbol);
/// The axis that has the symbol as its size, in a result of the node that made the symbol.
std::optional<Int> sized_axis(Engine& engine, const Atom& symbol);

struct DataSources {
    /// Places among the graph's inputs.
    std::vector<std::size_t> inputs;
    /// How many values lie between those and the condition.
    std::size_t distance = 0;
    /// The checked elements are those of the one input, in any order.
    bool is_copy = false;
};

/// Follows data from the constraint back to the graph's inputs.
DataSources data_sources_of(Engine& engine, const Constraint& constraint);

}  // namespace shapeproof::core
