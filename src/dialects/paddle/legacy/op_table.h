#pragma once

#include <span>
#include <string_view>

#include "dialects/paddle/legacy/program.h"

namespace shapeproof::core::paddle::legacy {

/// How some ops of the old format are written as ops of `pd_op`. Each text is a list of words.
struct Mapping {
    /// `OLD:NEW`, or one name for both.
    std::string_view types;
    /// Slots, in the new op's order. `NAME*` is a list, `A|B` is whichever the op has, and `-` is left out.
    std::string_view inputs = "X";
    std::string_view outputs = "Out";
    /// `OLD:NEW` renames one, and `NAME=INTEGER` stands in for a missing one. All others are kept as they are.
    std::string_view attributes = {};
    /// Null if it always does.
    bool (*applies)(const Operation& op, const Program& program) = nullptr;
};

/// For each op, the first that applies counts.
std::span<const Mapping> mappings();

}  // namespace shapeproof::core::paddle::legacy
