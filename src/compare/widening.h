#pragma once

#include "compare/second_graph.h"
#include "shapeproof/compare.h"

namespace shapeproof::core {

/// Whether the second graph accepts values of the first one's symbols that the first refuses.
struct WideningCheck {
    Widening widening = Widening::unknown;
    /// For `yes`: such sizes, and the first graph's requirement that they break.
    Point sizes;
    const Constraint* broken = nullptr;
};

WideningCheck find_widening(Oracle& first, SecondGraph& second);

}  // namespace shapeproof::core
