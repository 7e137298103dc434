#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dialects/paddle/legacy/program.h"

namespace shapeproof::core::paddle::legacy {

/// One variable, a list of them, or none for an operand or result that is left out.
struct Operand {
    std::span<const VariableId> variables;
    bool is_list = false;
};

/// An op of the old format as the op of `pd_op` that does the same.
struct MappedOp {
    std::string_view type;
    std::vector<Operand> inputs;
    std::vector<Operand> outputs;
    std::vector<Attribute> attributes;
};

/// Nothing if the table lacks the op, or would lose one of its operands or a result that is read.
std::optional<MappedOp> map_op(const Operation& op, const Program& program, Graph& graph);

}  // namespace shapeproof::core::paddle::legacy
