#include "solver/audit.h"

#include "api/analysis_state.h"

namespace shapeproof {

struct Audit::State {
    core::Context& context;
    const core::Budget& budget;
    core::Journal journal;
};

Audit::Audit(Analysis& analysis) {
    core::Session& session = core::Access::state(analysis).session;
    if (session.context().journal != nullptr) throw Error("the analysis is already being audited");
    state_ = std::make_unique<State>(State{session.context(), session.budget(), {}});
    state_->context.journal = &state_->journal;
}

Audit::~Audit() { state_->context.journal = nullptr; }

AuditReport Audit::run() {
    // The audit's own work adds steps.
    const std::vector<core::Step> steps = state_->journal.steps();
    return guarded([&] { return core::audit(steps, state_->budget); });
}

std::size_t solver_calls(Analysis& analysis) { return core::Access::state(analysis).session.solver().z3_calls(); }

}  // namespace shapeproof
