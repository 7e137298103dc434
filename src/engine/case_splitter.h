#pragma once

#include <map>

#include "engine/node_part.h"

namespace shapeproof::core {

/// Symbolic execution of one rule: runs it once for each outcome of its branches, and merges what it says.
///
/// Invariant: what a path says is logged under that path's guard, and the guards leave no size out.
/// Example: a Squeeze without axes on [n, 3] gives [3] if `n == 1`, and else [n, 3].
class CaseSplitter final : public Reasoning, private NodePart {
public:
    explicit CaseSplitter(const NodePart& part) : NodePart(part), base_depth_(log_.depth()) {}

    /// Sets the node's results. False if it must fail.
    bool apply(const AnyRule& rule);

    bool proves(Cond condition) override { return facts_.simplify(condition).is_true(); }
    Dim simplify(Dim dim) override { return facts_.simplify(dim); }
    Interval bounds(Dim dim) override { return facts_.range(dim); }
    bool branch(Cond condition) override;

    /// Branches where the value's rank hangs on sizes.
    const Tensor& resolved(const ValueInfo& stored);
    /// A new symbol, or the one that this path was given before it forked off.
    Dim fresh(SymbolKind kind, Dim lo, Dim hi, std::string_view reason);
    /// Likewise for the results of a block without arguments.
    const std::vector<const ValueInfo*>& first_results(BlockId block, const std::vector<const ValueInfo*>& results) {
        return path_.results.try_emplace(block, results).first->second;
    }

private:
    struct Fresh {
        SymbolKind kind;
        Dim lo;
        Dim hi;
        Dim symbol;
    };
    /// A way through the rule.
    struct Path {
        /// What its branches assume.
        Conds decisions;
        /// The symbols that were made before it forked off. It gets the same ones again, since its guard may be about
        /// them.
        std::vector<Fresh> symbols;
        /// Likewise the results of blocks without arguments, whose nodes make other symbols on each run.
        std::map<BlockId, std::vector<const ValueInfo*>> results;
    };
    struct Outcome {
        Cond guard;
        bool failed = false;
        std::vector<const ValueInfo*> results;
        std::vector<Constraint> constraints;
    };

    /// What a case needs of the sizes, whatever the data.
    struct SizeNeeds {
        Cond guard;
        std::vector<std::pair<const Constraint*, Cond>> each;
        /// The guard and each.
        Cond all;
    };

    bool attempt(const AnyRule& rule);
    Outcome close_path(bool failed);
    SizeNeeds size_needs_of(const Outcome& outcome);
    /// Sizes at which every case of a data-dependent branch fails are no matter of data.
    void require_that_some_case_runs(const std::vector<Outcome>& outcomes);
    bool merge(std::vector<Outcome>& outcomes);

    std::size_t base_depth_;
    Path path_;
    std::size_t symbols_used_ = 0;
    std::vector<Path> pending_;
    Int paths_ = 1;
};

}  // namespace shapeproof::core
