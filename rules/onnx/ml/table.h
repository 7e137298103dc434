#pragma once

#include "op/op.h"

// What the ops of ai.onnx.ml share.
namespace shapeproof::core::onnx {

/// The length of a list attribute, which can be long: it is not copied. 0 if missing.
inline Int entry_count(const Op& op, std::string_view name) {
    const Attribute* attribute = op.attribute(name);
    return attribute != nullptr ? attribute->count : 0;
}

/// Input 0 as a table. A list is one row.
struct Table {
    explicit Table(Op& op) {
        const Shape& x = op.shape(0);
        op.require(x.count() == 1 || x.count() == 2, "the input must have rank 1 or 2, but has rank {}", x.count());
        rows = x.count() == 2 ? x[0] : 1;
        features = x[-1];
    }

    Dim rows;
    Dim features;
};

}  // namespace shapeproof::core::onnx
