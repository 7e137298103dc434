#pragma once

#include <memory>

#include "dim/audit/audit_log.h"
#include "solver/budget.h"
#include "solver/minimal.h"
#include "solver/status.h"

namespace shapeproof::core {

struct Z3Answer {
    Status status = Status::unknown;
    /// Why it is unknown.
    Limit limit = Limit::solver_resources;
    /// If satisfiable, one for each symbol.
    Ints values;
    /// If unsatisfiable and a core was asked for, the places of some conditions that are enough for that.
    Subset core;
};

/// Decides conditions with Z3, which it starts on first use.
class Z3Backend {
public:
    Z3Backend();
    ~Z3Backend();

    /// `symbols` are those of the conditions and of their bounds.
    Z3Answer solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget);
    /// The same with an unsat core, which need not be minimal.
    Z3Answer solve_with_core(const Conds& conditions, const Symbols& symbols, const Budget& budget);
    /// Looks for sizes at which the step is wrong.
    Status refute(const Step& step, const Budget& budget);

private:
    bool is_ready(const Budget& budget);

    class Instance;
    std::unique_ptr<Instance> instance_;
};

}  // namespace shapeproof::core
