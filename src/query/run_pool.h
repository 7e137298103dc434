#pragma once

#include <optional>
#include <vector>

#include "dim/evaluate.h"
#include "solver/facts/facts.h"
#include "solver/groups.h"
#include "solver/status.h"

namespace shapeproof::core {

/// Sizes that are known to meet the requirements. Most false claims are false at one of them, which evaluation shows.
class RunPool {
public:
    RunPool(Facts& facts, const Symbols& inputs, const Conds& conditions, Point witness)
        : facts_(facts), inputs_(inputs), conditions_(conditions), witness_(std::move(witness)) {}

    /// Keeps a point that meets the requirements on data too, while there is room.
    void add(const Point& run, Effort found_with);
    /// One of those at which the claim is false. A quick search may give huge sizes, which would make a poor
    /// counterexample, so a question of full effort doesn't get those.
    std::optional<Point> known_violation(Cond claim, Effort effort);

    // The rest heed only the requirements on sizes.

    /// Sizes that meet the condition. It looks at small ones first.
    std::optional<Point> sample_where(Cond condition);
    /// The witness, and then sizes in which as many symbols as possible differ from it and from each other.
    const std::vector<Point>& samples();

private:
    struct Run {
        Evaluator at;
        Effort found_with;
    };

    bool runs_and_meets(Evaluator& at, Cond condition);
    std::optional<Point> least_where(Cond condition, const Symbols& moved);
    void wander(const Group& group, Evaluator& at);
    Int draw(Int count);

    Facts& facts_;
    const Symbols& inputs_;
    const Conds& conditions_;
    Point witness_;
    std::vector<Run> runs_;
    std::vector<Point> samples_;
    std::vector<Evaluator> at_samples_;
    std::uint64_t seed_ = 1;
    /// What `least_where` has cost, in the steps of `Facts::work`.
    std::size_t work_ = 0;
};

}  // namespace shapeproof::core
