#pragma once

#include "analysis/wording.h"

namespace shapeproof::core {

CheckResult check(Session& session);

/// What keeps the requirements on sizes from being the whole truth. Empty if they are.
std::vector<Unknown> unknowns_of(Session& session);

}  // namespace shapeproof::core
