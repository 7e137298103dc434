#include "solver/z3/check.h"

#include <new>
#include <system_error>

namespace shapeproof::core {

Z3Check::Z3Check(Z3_context context, Z3_solver solver, const std::vector<Z3_ast>& assumptions)
    : context_(context), solver_(solver) {
    try {
        answer_ = std::async(std::launch::async, [=] {
            return Z3_solver_check_assumptions(context, solver, static_cast<unsigned>(assumptions.size()),
                                               assumptions.data());
        });
    } catch (const std::system_error&) {
        // There is no room for the thread's stack.
        Z3_solver_dec_ref(context, solver);
        throw std::bad_alloc();
    }
}

Z3Check::~Z3Check() {
    // An interrupt that comes before the check has begun is lost, so it is repeated.
    while (!ends_soon()) Z3_solver_interrupt(context_, solver_);
    Z3_solver_dec_ref(context_, solver_);
}

bool Z3Check::ends_soon() const { return answer_.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready; }

bool Z3Check::ends_within(std::chrono::milliseconds time, const Budget& budget) {
    constexpr int most_interrupts = 5;
    const Budget::Clock::time_point end = Budget::Clock::now() + time;
    for (int interrupts = 0; !ends_soon();) {
        const bool overdue = budget.spent() || Budget::Clock::now() > end;
        if (overdue && ++interrupts > most_interrupts) return false;
        interrupted_ = interrupted_ || overdue;
        if (interrupted_) Z3_solver_interrupt(context_, solver_);
    }
    return true;
}

}  // namespace shapeproof::core
