#pragma once

#include <string>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof::cli {

/// One condition a line, with `#` comments and an optional first line `shapeproof assumptions 1`.
/// Throws `Error` with the line and the column.
std::vector<Condition> read_assumptions(const std::string& path);

}  // namespace shapeproof::cli
