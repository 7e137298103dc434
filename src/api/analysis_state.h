#pragma once

#include "api/access.h"
#include "api/guarded.h"
#include "api/wording.h"
#include "query/prover.h"
#include "shapeproof/analysis.h"

namespace shapeproof {

struct Analysis::State {
    State(const Model& analysed, const Options& options);

    /// Keeps the graph alive.
    Model model;
    core::AnalysisContext context;
    core::Prover prover{context};
    QueryLimits limits;
    std::optional<bool> shapes_only;
};

/// Holds an analysis to its query limits for the length of a call.
class LimitedCall {
public:
    explicit LimitedCall(Analysis& analysis);
    LimitedCall(const LimitedCall&) = delete;
    LimitedCall& operator=(const LimitedCall&) = delete;
    ~LimitedCall();

private:
    core::Budget& budget_;
};

}  // namespace shapeproof
