#pragma once

#include "query/session.h"

namespace shapeproof::core {

/// Cheap questions about the sizes that run, for a graph that has a witness. Known facts and evaluation settle
/// nearly all of them; the solver gets a few of the rest, and the others go unanswered.
class ValidRuns {
public:
    explicit ValidRuns(Session& session);

    /// Proved for every run.
    bool always(Cond claim);
    /// Sizes that run and meet the condition, which is on the input sizes alone.
    std::optional<Point> where(Cond condition);
    /// The same without the solver. It looks at small sizes first.
    std::optional<Point> evidently_where(Cond condition);
    /// The witness, and then valid sizes in which as many symbols as possible differ from it and from each other.
    const std::vector<Point>& samples();

private:
    Solution ask_solver(Cond condition);
    bool runs_and_meets(Evaluator& at, Cond condition);
    void wander(const Group& group, Evaluator& at);
    Int draw(Int count);

    Session& session_;
    Facts& facts_;
    Conds conditions_;
    Point witness_;
    std::vector<Point> samples_;
    std::vector<Evaluator> at_samples_;
    std::uint64_t seed_ = 1;
    std::size_t questions_ = 0;
    std::size_t z3_calls_ = 0;
};

}  // namespace shapeproof::core
