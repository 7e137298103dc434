#pragma once

#include <string>

#include "shapeproof/expression.h"

namespace shapeproof {

/// What a condition on one symbol says of it, to follow "is": `a multiple of 32 or up to 7 less`, `at least 400`.
/// It means exactly what the condition does. It is empty if there are no plain words for that.
[[nodiscard]] std::string phrase_for(const Condition& condition);

}  // namespace shapeproof
