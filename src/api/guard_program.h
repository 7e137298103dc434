#pragma once

#include "plan/guard/program.h"
#include "query/analysis_context.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

struct GuardProgram {
    guarding::Program program;
    /// What keeps it from being the whole truth.
    std::vector<Unknown> unknown;
};

/// `result` is the context's own. It may throw `Undecided`.
GuardProgram guard_program(AnalysisContext& context, const CheckResult& result);

}  // namespace shapeproof::core
