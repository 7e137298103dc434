#pragma once

#include <memory>

#include "query/wording.h"

namespace shapeproof::core {

/// Answers claims about the runs that succeed. It remembers its answers, and the valid sizes that it has met, for as
/// long as the session's revision lasts.
class Prover {
public:
    explicit Prover(Session& session);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    ~Prover();

    [[nodiscard]] Session& session() { return session_; }

    Answer prove(const TermPtr& claim);

    // The rest may throw `Undecided`.

    Answer decide(Cond claim);
    /// A point that meets every requirement and breaks the claim. For a claim that is not about the input sizes alone,
    /// only the requirements that bear on it are sure to be met.
    Solution breach(Cond claim, Effort effort);
    /// The sizes behind a refutation: `breach`, unless that needs switches that may be tied (see `DataRequirements`).
    Solution counterexample(Cond claim);
    /// A point that meets every requirement.
    const Solution& some_run();
    /// What keeps the requirements from being the whole truth.
    const std::vector<Unknown>& unknowns();
    /// The requirements that are not on the input sizes alone.
    const Conds& on_data();
    /// Then a point that meets every requirement need not run.
    bool has_several_switches();

private:
    struct Memory;

    Memory& memory();
    Answer answer(const Term& claim);
    Answer answer(Cond claim);
    Solution search(Cond claim, Effort effort);

    Session& session_;
    /// By the number of open scopes, so that a scope doesn't cost what is known outside it.
    std::vector<std::unique_ptr<Memory>> memories_;
};

}  // namespace shapeproof::core
