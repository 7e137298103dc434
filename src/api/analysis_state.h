#pragma once

#include "query/prover.h"
#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof {

core::EngineSettings settings_for(const Options& options);

struct Analysis::State {
    State(const Model& analysed, const Options& options);

    /// Keeps the graph alive.
    Model model;
    core::Session session;
    core::Prover prover{session};
    QueryLimits limits;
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

/// Runs a public call. A limit that is reached where no "unknown" can be given becomes an `Error`.
template <class Call>
auto guarded(Call call) {
    try {
        return call();
    } catch (const core::Undecided& stop) {
        throw Error(std::string("the analysis can't go on: ") + stop.reason);
    }
}

}  // namespace shapeproof
