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

struct HiddenSizes {
    Dim key;
    Dim value;
};

/// The parts of a weight that projects to the query, key and value at once.
HiddenSizes projected_sizes(Op& op, Dim width, Int heads);

/// Several query heads share each key head.
struct GroupedHeads {
    Int queries;
    Int keys;
    Dim size;
};

/// Checks the first three inputs, which have this rank. Without a key and value, the query holds all three.
GroupedHeads grouped_heads(Op& op, Int rank);
/// Checks the tables of cosines and sines that start at this input, and returns the rows that both have.
Dim rotation_rows(Op& op, Int cosines, Dim head_size);

}  // namespace shapeproof::core::onnx
