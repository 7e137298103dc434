#pragma once

#include "op/op.h"
#include "op/registry.h"

// What ONNX Runtime infers of each op when it loads a model. It does no arithmetic on dynamic dims: a dim is a
// constant, a name that it copies (an input symbol here), or unknown (any other expression).
//
// Invariant: a rule that returns has set exactly what the runtime infers, and a requirement that fails stops the
// loading. A rule gives up where it can't say that much.
namespace shapeproof::core::onnx::inference {

const Registry& rules();
/// The ops whose usual rule gives what the runtime infers, though it also makes checks that only the kernel makes.
bool follows_kernel(const Operator& op);
/// For an If whose condition the optimiser has folded.
void taken_branch(Op& op);

// For the rules.

inline constexpr std::string_view standard = "ai.onnx";

void register_layout_ops(Registry& registry);
void register_layer_ops(Registry& registry);
void register_flow_ops(Registry& registry);

/// Keeps the outputs that are set, as the most that the runtime may infer.
[[noreturn]] void leave_open(Op& op);
/// The same for a node that is malformed, which may stop the loading.
[[noreturn]] void doubt(Op& op, Phrase fault);
Dim unknown_dim(Op& op);
Shape unknown_dims(Op& op, Int rank);
/// Whether the first `count` inputs have ranks. Most ops infer nothing otherwise.
bool has_ranks(Op& op, Int count);
/// Whether the runtime has the elements of the input.
bool is_known(Op& op, Int index);
Shape broadcast(Op& op, const List<Shape>& shapes);

}  // namespace shapeproof::core::onnx::inference
