#pragma once

#include <vector>

#include "dialects/aten/types.h"

namespace shapeproof::core::aten {

/// One of the leaves of the arguments of `forward`.
struct UserInput {
    /// `absent` for a constant.
    ValueId value = absent;
    bool is_number = false;
    /// A tensor's dims, or the one that is a number's value.
    std::vector<DeclaredDim> sizes;
    /// The value of an integer that is a constant.
    std::optional<Int> constant;
};

/// Adds the nodes for what a loaded program checks before it runs, and the ranges of the symbols. The inputs' fixed
/// and repeated sizes and their ranges are always checked, and the file's guards only if it has example inputs.
void add_gates(const Json& program, const std::vector<UserInput>& inputs, bool has_examples, Graph& graph);

}  // namespace shapeproof::core::aten
