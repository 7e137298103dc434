#pragma once

#include "custom/syntax.h"
#include "op/op.h"

namespace shapeproof::core::rule_file {

/// Applies a rule of a rule file to one node.
void apply(const Signature& rule, Op& op);

}  // namespace shapeproof::core::rule_file
