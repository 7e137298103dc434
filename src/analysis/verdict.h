#pragma once

#include "analysis/wording.h"

namespace shapeproof::core {

CheckResult check(Session& session);

}  // namespace shapeproof::core
