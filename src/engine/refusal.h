#pragma once

#include <string>
#include <variant>

#include "graph/graph.h"
#include "shapeproof/refusal_kind.h"

namespace shapeproof::core {

/// The edits that remove a refusal and leave what the model computes as it is. "The node" is the refusal's.
namespace remedy {

/// The file uses nothing that this version of its format lacks.
struct SetFormatVersion {
    Int version = 0;
};
/// Every op that the model has of the domain means the same at this version.
struct SetOpset {
    std::string domain;
    int version = 0;
};
/// The attribute's value becomes a constant operand: a list, or a scalar where `is_scalar` is set.
struct AttributeToOperand {
    std::string attribute;
    std::size_t operand = 0;
    ElementType type = ElementType::unknown;
    bool is_scalar = false;
};
/// The cast loses nothing, as from int32 to int64.
struct CastOperand {
    std::size_t operand = 0;
    ElementType type = ElementType::unknown;
};
/// Any name will do that no other node of its block has.
struct RenameNode {};
/// The value's annotation gets the type that is inferred for it.
struct RetypeAnnotation {
    ValueId value = absent;
    ElementType type = ElementType::unknown;
};
/// The block returns a copy of the value that it now returns as this output.
struct CopyOutput {
    BlockId block = 0;
    std::size_t output = 0;
};
/// The node only copies its first input, which its users can read in its place.
struct BypassNode {};

}  // namespace remedy

/// `std::monostate` where the fix takes a person's judgement.
using Remedy = std::variant<std::monostate, remedy::SetFormatVersion, remedy::SetOpset, remedy::AttributeToOperand,
                            remedy::CastOperand, remedy::RenameNode, remedy::RetypeAnnotation, remedy::CopyOutput,
                            remedy::BypassNode>;

/// A cause for which the runtime is certain to refuse the model on loading, at every size.
struct LoadRefusal {
    RefusalKind kind = RefusalKind::structure;
    /// `absent` for a fault of the whole model.
    NodeId node = absent;
    std::string message;
    /// What the user can do, as a clause in the imperative.
    std::string fix;
    Remedy remedy;
    /// The place among the top-level nodes of the node or the one that holds it. `check_loading` fills it in.
    std::size_t position = 0;
};

}  // namespace shapeproof::core
