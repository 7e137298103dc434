#pragma once

#include <map>
#include <optional>

#include "diagnose/data_sources.h"
#include "query/oracle.h"

namespace shapeproof::core {

struct BreakingContents {
    /// By an input's place: the number that all its elements have.
    using Fills = std::map<std::size_t, Int>;

    Fills fills;
    Point sizes;
};

/// Shows that a data condition can really break. That its symbols can is not enough, since they may be tied in ways
/// that no rule sees. So it fills inputs with one number each, and runs the rules again as far as the condition's node.
///
/// Invariant: with the contents that it returns, and at those valid sizes, the node's requirement is false, and no
/// earlier one is known to be.
/// Example: a look-up of `ids + 2` in 512 rows breaks where `ids` holds 512. One of `ArgMax(x)` is left alone.
class BreakingContentsSearch {
public:
    explicit BreakingContentsSearch(Oracle& oracle);

    /// Nothing where none were found within the limits, which all calls share.
    std::optional<BreakingContents> find(const OpenDataCondition& open, const DataSources& sources);

private:
    using Fills = BreakingContents::Fills;

    [[nodiscard]] std::vector<Fills> trials_for(const OpenDataCondition& open, const DataSources& sources) const;
    [[nodiscard]] Ints numbers_to_try(std::size_t input, const Ints& suggested) const;
    std::optional<Point> failing_sizes(const Constraint& constraint, const Fills& fills);
    std::optional<Point> failing_sizes_in(Engine& trial, const Constraint& constraint);

    Oracle& oracle_;
    Engine& engine_;
    std::size_t nodes_left_;
};

}  // namespace shapeproof::core
