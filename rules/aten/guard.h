#pragma once

#include <string_view>

#include "op/op.h"

namespace shapeproof::core::aten {

/// Where a guard holds. It is a Python expression on numbers, in which `$0` is the first of `inputs` and
/// `$0.size()[1]` one of its dims. It is parsed and never run; the rule gives up on anything else.
Cond guard_condition(Op& op, std::string_view code, const List<Tensor>& inputs);

}  // namespace shapeproof::core::aten
