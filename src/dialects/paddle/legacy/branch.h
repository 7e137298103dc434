#pragma once

#include <span>
#include <vector>

#include "dialects/paddle/legacy/program.h"

namespace shapeproof::core::paddle::legacy {

/// The ops that together make one `if`. The format has no else: it runs one block on a condition and another on its
/// negation, and then picks each result with `select_input`.
struct Branch {
    VariableId condition = absent;
    ScopeId then_scope = absent;
    /// May be `absent`.
    ScopeId else_scope = absent;
    /// The ops among them that need nothing from the blocks, and so can come first.
    std::vector<const Operation*> preparations;
    /// Each has two choices, of which the second is for a true condition, and one result.
    std::vector<const Operation*> selections;
    /// How many ops it takes; 0 if there is no branch.
    std::size_t length = 0;
};

/// The branch that starts with the first of these ops.
Branch branch_at(std::span<const Operation> ops, const Program& program);

}  // namespace shapeproof::core::paddle::legacy
