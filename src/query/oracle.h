#pragma once

#include <memory>
#include <vector>

#include "query/assumptions.h"
#include "query/data_requirements.h"
#include "query/gaps.h"
#include "query/quota.h"
#include "query/run_pool.h"

namespace shapeproof::core {

/// Decides questions about the runs that succeed, cheapest means first: known facts, evaluation at sizes that are
/// known to run, and then the solver. It remembers what it has found for as long as the revision lasts.
///
/// Invariant: `holds` is true only of what is proved, and an example has been evaluated. Past a quota, both say
/// nothing. Example: under the requirement `h % 16 == 0`, `h >= 16` holds, and the example of `h > 16` is h = 32.
///
/// Any call may throw `Undecided`.
class Oracle {
public:
    Oracle(Engine& engine, Assumptions& assumptions, Solver& solver);
    Oracle(const Oracle&) = delete;
    Oracle& operator=(const Oracle&) = delete;
    ~Oracle();

    [[nodiscard]] Engine& engine() const { return engine_; }
    [[nodiscard]] const Graph& graph() const { return engine_.graph(); }
    [[nodiscard]] const Symbols& inputs() const { return engine_.symbols().inputs(); }
    [[nodiscard]] Assumptions& assumptions() const { return assumptions_; }
    [[nodiscard]] Solver& solver() const { return solver_; }
    /// Changes whenever an answer might, and returns to its value when a scope closes on an unchanged analysis.
    [[nodiscard]] std::size_t revision() const;

    bool holds(Cond claim, Quota& quota) { return find_violation(claim, quota).impossible(); }
    bool holds(Cond claim, const Quota& quota) { return find_violation(claim, quota).impossible(); }
    Solution example(Cond condition, Quota& quota) { return find_violation(!condition, quota); }
    /// A point that meets every requirement and breaks the claim. For a claim that is not about the input sizes alone,
    /// only the requirements that bear on it are sure to be met.
    Solution find_violation(Cond claim, Quota& quota);
    Solution find_violation(Cond claim, const Quota& quota);

    /// The assumptions, and then the requirements on the input sizes in graph order.
    const Conds& size_conditions();
    /// The least sizes that meet those.
    const Solution& witness();
    /// The other requirements.
    const DataRequirements& on_data();
    /// A point that meets both kinds.
    const Solution& some_run();
    /// The same, for a caller that has no use for small sizes.
    Solution any_run();
    /// Whether it is shown that there is none.
    bool never_runs();
    /// No requirement, and no assumption on data.
    [[nodiscard]] bool has_only_assumptions() const;
    /// What keeps the requirements from being the whole truth.
    const std::vector<Gap>& gaps();
    /// For a graph that has a witness.
    RunPool& pool();

private:
    struct Memory;

    Memory& memory();
    RunPool* pool_if_made();
    template <class Ask>
    Solution within_quota(Quota& quota, Ask ask);
    [[nodiscard]] bool has_many_assumptions() const;
    Solution ask_solver(Cond claim, const Quota& quota);
    Solution search_with_data(Cond claim, Effort effort);

    Engine& engine_;
    Assumptions& assumptions_;
    Solver& solver_;
    /// By the number of open scopes, so that a scope doesn't cost what is known outside it.
    std::vector<std::unique_ptr<Memory>> memories_;
};

}  // namespace shapeproof::core
