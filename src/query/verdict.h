#pragma once

#include "query/wording.h"

namespace shapeproof::core {

CheckResult check(Session& session);

}  // namespace shapeproof::core
