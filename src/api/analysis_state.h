#pragma once

#include "api/analysis_session.h"
#include "api/guarded.h"
#include "api/wording.h"
#include "query/prover.h"
#include "shapeproof/analysis.h"

namespace shapeproof {

class Validator;

struct Analysis::State {
    /// The `added` symbols exist whether or not an input has them.
    State(const Model& analysed, const Options& options, const std::vector<Symbol>& added,
          std::optional<core::Budget::Clock::time_point> deadline);

    /// Keeps the graph alive.
    Model model;
    core::AnalysisContext context;
    core::Prover prover{context};
    QueryLimits limits;
    std::optional<bool> shapes_only;
    /// It could not take in an edit, and another state takes its place.
    bool is_outdated = false;
    /// The last one that was made, and the revisions of the graph and the oracle that it is for.
    std::shared_ptr<const Validator> validator;
    std::pair<std::size_t, std::size_t> validator_revision;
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
