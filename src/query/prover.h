#pragma once

#include <memory>
#include <vector>

#include "query/analysis_context.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// The answer to a claim about the runs that succeed.
struct Proof {
    /// Why it is unknown or vacuous.
    enum class Why : std::uint8_t {
        none,
        stopped,          // see `stop`; `gap` may be what led to it
        on_contents,      // the claim depends on tensor contents
        on_unknown_size,  // or on a size that is not known
        may_not_run,      // it fails at sizes that `gap` leaves in doubt
        tied_branches,    // it fails at sizes that run only if contents steer several branches
        no_size_runs,
        no_contents_run,
        dead_scope,
    };

    Outcome outcome = Outcome::unknown;
    Why why = Why::none;
    /// For `refuted`.
    Point counterexample;
    Undecided stop{};
    std::optional<Gap> gap;
};

/// Proves or refutes claims, and remembers its answers for as long as the oracle's revision lasts.
class Prover {
public:
    explicit Prover(AnalysisContext& context);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    ~Prover();

    [[nodiscard]] Oracle& oracle() const { return oracle_; }

    /// It updates the context first.
    Proof prove(const TermPtr& claim);
    /// It may throw `Undecided`.
    Proof decide(Cond claim);

private:
    struct Memory;

    Memory& memory();
    Proof answer(const Term& claim);
    Proof answer(Cond claim);

    AnalysisContext& context_;
    Oracle& oracle_;
    /// By the number of open scopes.
    std::vector<std::unique_ptr<Memory>> memories_;
};

}  // namespace shapeproof::core
