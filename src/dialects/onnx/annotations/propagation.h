#pragma once

#include <unordered_map>

#include "dialects/onnx/annotations/structure.h"
#include "engine/engine.h"

namespace shapeproof::core::onnx {

/// The integers that ONNX Runtime follows on loading, besides the literals: the entries of a static shape, through a
/// few ops whose other operands are such entries too.
class Propagation {
public:
    struct Numbers {
        Shape entries;
        /// It holds one entry that is gathered from a list as a scalar, whatever the tensor's rank.
        bool is_scalar = false;
    };

    explicit Propagation(const Structure& structure) : structure_(structure) {}

    /// For each value in graph order, with what was inferred of it. Null if the runtime doesn't follow it.
    const Numbers* follow(ValueId id, const Tensor& inferred, Engine& loaded);
    [[nodiscard]] const Numbers* find(ValueId id) const;

private:
    [[nodiscard]] std::optional<Numbers> result_of(NodeId id, Engine& loaded) const;

    const Structure& structure_;
    std::unordered_map<ValueId, Numbers> numbers_;
};

}  // namespace shapeproof::core::onnx
