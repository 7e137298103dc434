#pragma once

#include <memory>

#include "dim/audit/audit_log.h"
#include "solver/budget.h"

namespace shapeproof::core {

enum class Status : std::uint8_t { satisfiable, unsatisfiable, unknown };

/// `quick` is for questions whose answer only makes the output simpler.
enum class Effort : std::uint8_t { quick, full };

/// Decides conditions with Z3, which it starts on first use.
class Z3Backend {
public:
    Z3Backend();
    ~Z3Backend();

    /// `symbols` are those of the conditions and of their bounds. If satisfiable, `values` gets one for each.
    Status solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget, Ints& values);

    /// Looks for sizes at which the step is wrong.
    Status refute(const Step& step, const Budget& budget);

private:
    bool is_ready(const Budget& budget);

    class Session;
    std::unique_ptr<Session> session_;
};

}  // namespace shapeproof::core
