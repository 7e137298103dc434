#include "solver/audit.h"

#include "api/analysis_state.h"

namespace shapeproof {

struct Audit::State {
    std::shared_ptr<core::Access::AnalysisState> audited;
    core::Context& context;
    const core::Budget& budget;
    core::AuditLog audit_log;
};

Audit::Audit(Analysis& analysis) {
    core::AnalysisContext& context = core::Access::state(analysis).context;
    if (context.symbols().context().audit_log != nullptr) throw Error("the analysis is already being audited");
    state_ = std::make_unique<State>(
        State{core::Access::session(analysis).current(), context.symbols().context(), context.budget(), {}});
    state_->context.audit_log = &state_->audit_log;
}

Audit::~Audit() { state_->context.audit_log = nullptr; }

AuditReport Audit::run() {
    if (state_->audited->is_outdated)
        throw Error("an edit has made the analysis start again, which the audit has not seen");
    // The audit's own work adds steps.
    const std::vector<core::Step> steps = state_->audit_log.steps();
    return guarded([&] { return core::audit(steps, state_->budget); });
}

std::size_t solver_calls(Analysis& analysis) {
    return core::Access::state(analysis).context.oracle().solver().z3_calls();
}

}  // namespace shapeproof
