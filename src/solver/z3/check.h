#pragma once

#include <z3.h>

#include <future>
#include <vector>

#include "solver/budget.h"

namespace shapeproof::core {

/// One `Z3_solver_check`, on a thread of its own. Deep in nonlinear arithmetic Z3 heeds an interrupt only seconds
/// later, and the caller must be free to answer before that. Nothing else may use the context until it has ended.
class Z3Check {
public:
    /// Takes over a reference to the solver.
    Z3Check(Z3_context context, Z3_solver solver, const std::vector<Z3_ast>& assumptions);
    Z3Check(const Z3Check&) = delete;
    Z3Check& operator=(const Z3Check&) = delete;
    /// Interrupts it, and waits for its end.
    ~Z3Check();

    /// Whether it ends by itself within the time and the budget, or at once when it is interrupted after that.
    bool ends_within(std::chrono::milliseconds time, const Budget& budget);
    /// Once it has ended.
    [[nodiscard]] Z3_lbool answer() const { return answer_.get(); }

    [[nodiscard]] bool was_interrupted() const { return interrupted_; }

private:
    [[nodiscard]] bool ends_soon() const;

    Z3_context context_;
    Z3_solver solver_;
    std::shared_future<Z3_lbool> answer_;
    bool interrupted_ = false;
};

}  // namespace shapeproof::core
