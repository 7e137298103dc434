#pragma once

#include <mlir/IR/Block.h>

#include "values.h"

namespace shapeproof::plugin {

/// Assumes what holds whenever the block runs, beyond what holds at the end of its dominator or before its region's op.
void assume_entry(mlir::Block& block, Values& values);

}  // namespace shapeproof::plugin
