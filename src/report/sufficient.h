#pragma once

#include <optional>
#include <string>

#include "shapeproof/results.h"

namespace shapeproof::report {

/// A short condition that some sizes in range meet, and that is proved to imply `valid_when`. It is empty unless the
/// verdict is conditional, the exact condition is long, and one was found. Throws `Error` at a limit on expressions.
std::string sufficient_condition(const CheckResult& result, std::optional<double> seconds);

}  // namespace shapeproof::report
