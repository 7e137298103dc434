#pragma once

#include <optional>

#include "engine/constraint_log.h"
#include "solver/summary/summary.h"

// The sizes that a branch needs, where tensor contents decide whether it is taken.
namespace shapeproof::core {

class Oracle;

struct OpenBranchLimit {
    /// On the inputs that choose branches, and on the conditions of branches that were not traced to an input.
    Cond when;
    /// The requirements on data that give it, which the clauses' sources refer to.
    std::vector<const Constraint*> requirements;
    /// What each of those needs of the sizes.
    Conds conditions;
    /// Those, shortened for the sizes that are valid. The one clause is false if no such size runs.
    std::vector<SummaryClause> clauses;
    /// Valid sizes that break it.
    std::optional<Point> broken_at;
};

/// For a graph that has a witness. A limit that every valid size meets is left out, and so are those for which the
/// budget has no time.
std::vector<OpenBranchLimit> find_branch_limits(Oracle& oracle);

/// Sizes that meet the requirements on sizes, and at which perhaps no contents run.
struct ContentsDoubt {
    enum class Kind : std::uint8_t {
        none_run,       // and the other such sizes are not known
        tied_branches,  // they run only if two branches, whose conditions may be tied, are both avoided
    };
    Kind kind;
    const Constraint* requirement = nullptr;
    Point sizes;
};
std::optional<ContentsDoubt> find_contents_doubt(Oracle& oracle, const std::vector<OpenBranchLimit>& limits);

}  // namespace shapeproof::core
