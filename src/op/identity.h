#pragma once

#include "dim/identity.h"
#include "op/tensor.h"

namespace shapeproof::core {

/// By bits, so that a NaN is itself and -0.0 is not 0.0.
bool identical(const Real& a, const Real& b);
bool identical(const Cut& a, const Cut& b);
bool identical(const ElementBounds& a, const ElementBounds& b);
bool identical(const std::shared_ptr<const MemoryLayout>& a, const std::shared_ptr<const MemoryLayout>& b);
bool identical(const Tensor& a, const Tensor& b);

}  // namespace shapeproof::core
