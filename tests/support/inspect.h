#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/element_type.h"
#include "shapeproof/analysis.h"

namespace shapeproof::testing {

/// What an analysis knows of a value beyond its shape.
struct Inspection {
    core::ElementType type = core::ElementType::unknown;
    std::optional<Shape> elements;
    /// NaN for an element that is not a constant.
    std::optional<std::vector<double>> reals;
};

Inspection inspect(Analysis& analysis, const std::string& value);

}  // namespace shapeproof::testing
