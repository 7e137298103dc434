#pragma once

#include <string>
#include <vector>

#include "shapeproof/results.h"

namespace shapeproof::testing {

/// Sizes in range at which expressions are likely to differ if they differ at all: small ones, those around each
/// constant in `expressions`, and those near the witness. The same for the same arguments.
std::vector<Sizes> size_grid(const CheckResult& result, const std::vector<std::string>& expressions);

/// `sizes`, and the value of each definition that has one there.
Sizes with_definitions(Sizes sizes, const Definitions& definitions);

}  // namespace shapeproof::testing
