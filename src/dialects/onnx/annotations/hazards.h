#pragma once

#include <set>

#include "dialects/onnx/annotations/actual.h"
#include "dialects/onnx/annotations/beliefs.h"

// What false beliefs may do under any session options. These are bounds, and no imitation of the optimiser: where every
// hazard's condition holds, the beliefs do no harm.
namespace shapeproof::core::onnx {

class HazardList {
public:
    /// `required` is what is already known to be necessary, besides what the kernels require.
    HazardList(const Structure& structure, ActualShapes& actual, Cond required)
        : structure_(structure), actual_(actual), required_(required) {}

    /// Whether a hazard of the value with that condition is neither ruled out nor listed.
    bool is_news(ValueId id, Cond safe);
    void add(ValueId id, Cond safe, std::string message);
    [[nodiscard]] std::vector<Hazard> take() { return std::move(hazards_); }

private:
    const Structure& structure_;
    ActualShapes& actual_;
    Cond required_;
    std::set<std::pair<BlockId, const Formula*>> listed_;
    std::vector<Hazard> hazards_;
};

/// What the searches for hazards look at.
struct Evidence {
    const Structure& structure;
    ActualShapes& actual;
    Beliefs& loaded;
    Beliefs& optimised;
};

/// Values that are believed to have one shape may come to share a buffer.
void find_shared_buffers(const Evidence& evidence, HazardList& hazards);
/// The optimiser may build a believed rank or size into the graph, or fuse a node whose operands seem to be alike.
void find_trusted_shapes(const Evidence& evidence, HazardList& hazards);

/// What the graph requires once the optimiser has folded each Shape of a value that it believes to be static. Empty
/// unless that is all that it does with the false beliefs.
std::vector<Constraint> requirements_after_folding(const Evidence& evidence);

}  // namespace shapeproof::core::onnx
