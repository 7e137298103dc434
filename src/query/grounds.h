#pragma once

#include <functional>
#include <vector>

#include "query/analysis_context.h"
#include "solver/minimal.h"

namespace shapeproof::core {

/// Requirements and assumptions that imply a claim.
struct UsedRequirements {
    std::vector<const Constraint*> requirements;
    /// None of them can be dropped.
    bool minimal = false;
    /// Places in `Assumptions::all`.
    Subset assumptions;
};

/// For a claim that is proved. `claim_in` states it in the terms of the engine that it is given.
UsedRequirements grounds_of(AnalysisContext& context, const std::function<Cond(Engine&)>& claim_in);

}  // namespace shapeproof::core
