#pragma once

#include <unordered_map>

#include "dim/rewrite.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx {

/// The shapes that values have when the kernels run, as the analysis found them.
class ActualShapes {
public:
    ActualShapes(Engine& analysed, const Proves& proves) : analysed_(analysed), proves_(proves) {}

    [[nodiscard]] Engine& engine() const { return analysed_; }
    const ValueInfo& of(ValueId id) { return analysed_.value(id); }
    /// Whether the condition holds in every run that the kernels accept. False means "not proved".
    bool always(Cond condition);
    /// Where the subgraph is not entered.
    Cond skipped(BlockId block);
    /// False where nothing can be said about the value, but the verdict already tells that or no run has the value.
    bool is_comparable(ValueId id);

    // These are false where the rank is not known.

    Cond has_rank(ValueId id, Int rank);
    Cond has_size(ValueId id, Int rank, Int axis, Dim size);
    /// Nothing unless the value has that rank in every run.
    std::optional<Dim> size_of(ValueId id, Int rank, Int axis);
    /// Its dims, or just its element count if the rank varies.
    std::optional<Shape> factors_of(ValueId id);
    /// Exactly where a tensor of the first shape has no more elements than one of the second.
    Cond fits_into(const Shape& needed, const Shape& buffer);

private:
    void read_guards();
    Cond with_equal_counts(Cond condition);

    Engine& analysed_;
    const Proves& proves_;
    std::unordered_map<const Formula*, bool> proved_;
    std::vector<Cond> skipped_;
    std::optional<Substitution> equal_counts_;
};

}  // namespace shapeproof::core::onnx
