#pragma once

#include <vector>

#include "op/traits.h"
#include "query/analysis_context.h"

namespace shapeproof::core {

/// Compares a file's guards with what its ops need. It analyses the graph once more, with wide ranges and with the
/// guards' conditions set aside.
///
/// Invariant: each finding is proved, or shown at sizes that were evaluated.
/// Example: where the ops need `n % 4 == 0`, the guard `n % 8 == 0` is strict at n = 4, and `n % 2 == 0` misses n = 2.
class GuardReview {
public:
    struct Guard {
        NodeId node = absent;
        std::size_t position = 0;
        Conds conditions;
        bool is_exact = true;
    };
    struct Idle {
        const Guard* guard = nullptr;
        bool needs_ranges = false;
    };
    struct Strict {
        const Guard* guard = nullptr;
        Point example;
    };
    struct Missing {
        const Constraint* requirement = nullptr;
        Point example;
    };

    /// Whether the graph has guards, and the user has left its inputs as the file has them.
    static bool applies_to(AnalysisContext& context);

    /// This and the findings may throw `Undecided`.
    explicit GuardReview(AnalysisContext& usual);

    /// The one that the findings' symbols and constraints belong to.
    [[nodiscard]] Engine& engine() { return context_.engine(); }

    /// Guards that hold at every size that the file's ranges let through.
    std::vector<Idle> idle();
    /// Guards and ranges that refuse sizes at which every op runs.
    std::vector<Strict> strict();
    /// Requirements of ops that fail at sizes which every guard admits.
    std::vector<Missing> missing();

private:
    EngineSettings settings_from(EngineSettings usual);
    void run_gate(const AnyRule& rule, Op& op);
    [[nodiscard]] Gate gate_at(NodeId node) const;
    /// With what is left of the quota.
    Solution solve(const Conds& conditions);

    const Graph& graph_;
    std::map<std::size_t, Guard> guards_;
    AnalysisContext context_;
    Quota quota_;
};

}  // namespace shapeproof::core
