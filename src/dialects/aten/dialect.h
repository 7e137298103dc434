#pragma once

#include "op/dialect.h"

namespace shapeproof::core::aten {

/// Programs of `torch.export`, in `.pt2` archives.
extern const Dialect dialect;

}  // namespace shapeproof::core::aten
