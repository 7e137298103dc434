#pragma once

#include "op/op.h"

namespace shapeproof::core::onnx {

struct Scores {
    Dim batch;
    Dim heads;
    Dim queries;
    Dim keys;

    [[nodiscard]] Shape shape() const { return {batch, heads, queries, keys}; }
};

/// Unless it is absent, the input has the shape of the scores, or 1 for the batch or the heads.
void require_attention_bias(Op& op, Int index, const Scores& scores);

}  // namespace shapeproof::core::onnx
