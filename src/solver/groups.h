#pragma once

#include "dim/rewrite.h"

namespace shapeproof::core {

/// Conditions that are linked by their symbols, and by those symbols' bounds.
struct Group {
    /// Places in the list that was split, in order.
    std::vector<std::size_t> members;
    Conds conditions;
    Symbols symbols;
};

/// In order of their first members. A constant condition is a group of its own.
std::vector<Group> independent_groups(const Conds& conditions);

}  // namespace shapeproof::core
