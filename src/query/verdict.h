#pragma once

#include <optional>
#include <vector>

#include "query/branch_limits.h"
#include "query/conflict.h"
#include "shapeproof/results.h"
#include "solver/summary/summary.h"

namespace shapeproof::core {

/// For which input sizes a graph runs. It points into the analysis, and lasts until that changes.
struct SizeVerdict {
    struct Failure {
        Point sizes;
        /// The first that fails there.
        const Constraint* requirement = nullptr;
    };
    /// A question that the solver left open.
    struct OpenQuestion {
        enum class Kind : std::uint8_t { whether_any_runs, whether_any_fails };
        Kind kind;
        Limit limit;
    };

    Verdict verdict = Verdict::unknown;
    /// The requirements on sizes, which the clauses' sources refer to.
    std::vector<const Constraint*> requirements;
    std::vector<SummaryClause> clauses;
    std::optional<Point> witness;
    std::optional<Failure> counterexample;
    std::vector<Conflict> conflicts;
    std::vector<OpenDataCondition> data_conditions;
    std::vector<Gap> gaps;
    std::optional<OpenQuestion> open_question;
    std::vector<OpenBranchLimit> branch_limits;
    std::optional<ContentsDoubt> contents_doubt;
};

/// `further` has requirements on the input sizes besides those of the rules. The verdict points into it.
SizeVerdict find_verdict(AnalysisContext& context, const std::vector<Constraint>& further = {});

}  // namespace shapeproof::core
