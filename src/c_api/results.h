#pragma once

#include "shapeproof/c_api.h"
#include "shapeproof/queries.h"
#include "shapeproof/results.h"

namespace shapeproof::c_api {

// Each struct keeps the C++ result, and points into it.
shapeproof_answer* new_result(Grounds grounds);
shapeproof_check_result* new_result(CheckResult result);
shapeproof_inference* new_result(Inference inference);

}  // namespace shapeproof::c_api
