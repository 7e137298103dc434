#pragma once

#include <string_view>

#include "op/op.h"
#include "op/registry.h"

// Rules that are built from other rules.
namespace shapeproof::core::paddle {

/// In a list of operand positions: the operand is omitted.
inline constexpr Int omitted = -1;

/// Runs the rule of another op of `pd_op` on this very node.
void follow(Op& op, std::string_view type);
/// Runs that rule on the operands at these positions instead, and returns its first `count` results. What it requires,
/// this node requires. It sees the node's attributes, and `extra`.
List<Tensor> results_of(Op& op, std::string_view type, const Ints& operands, Int count = 1,
                        const List<Attribute>& extra = {});

/// Some operand, or some item of a list, has no elements.
Cond has_empty_operand(Op& op);
/// For an op whose kernel skips its checks, crashes or leaves its results unshaped on an empty operand.
template <Rule rule>
void unless_empty(Op& op) {
    if (op.branch(has_empty_operand(op))) op.give_up("what Paddle does with an empty operand of this op is not known");
    rule(op);
}

/// The answer says that it doesn't hold for a plain run on the CPU.
void note_no_cpu_kernel(Op& op);
/// For an op with no working CPU kernel, whose rule follows Paddle's shape check.
template <Rule rule>
void off_cpu(Op& op) {
    note_no_cpu_kernel(op);
    unless_empty<rule>(op);
}

}  // namespace shapeproof::core::paddle
