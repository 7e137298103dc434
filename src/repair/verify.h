#pragma once

#include "query/oracle.h"
#include "repair/proposal.h"

namespace shapeproof::core::repair {

/// Holds a repaired graph to the original. It relies on the engine's analyses of the two, and not on the search.
class Verifier {
public:
    /// Comes before the edits, with the analysis that found the sizes. That must outlive this.
    Verifier(Engine& original, const ExportSizes& sizes, const Proposal& proposal);

    /// The oracle is of `edited` as it reads back when written. At the export's sizes, each value of the original must
    /// have its old shape, and each changed operand must come to its old numbers. Every batch must stay apart.
    /// The obstacle's node is one of `edited`.
    [[nodiscard]] std::optional<Obstacle> check(Oracle& repaired, const Graph& edited) const;

private:
    Engine& original_;
    const ExportSizes& sizes_;
    const Proposal& proposal_;
    /// By value.
    std::vector<const ValueInfo*> before_;
};

}  // namespace shapeproof::core::repair
