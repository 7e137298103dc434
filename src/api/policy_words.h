#pragma once

#include "plan/policy.h"
#include "shapeproof/plan.h"

namespace shapeproof::core {

Plan::Policy in_words(const planning::Policy& policy);

}  // namespace shapeproof::core
