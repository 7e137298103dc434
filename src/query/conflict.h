#pragma once

#include <vector>

#include "query/analysis_context.h"

namespace shapeproof::core {

/// An assumption, or a requirement on sizes.
struct ConflictMember {
    Cond condition;
    const Assumption* assumption = nullptr;
    const Constraint* constraint = nullptr;
};

using Conflict = std::vector<ConflictMember>;

/// The independent conflicts of a graph that never runs: minimal unsatisfiable subsets, each in graph order.
std::vector<Conflict> conflicts_of(AnalysisContext& context);

}  // namespace shapeproof::core
