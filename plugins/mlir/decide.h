#pragma once

#include <mlir/IR/Operation.h>

#include <vector>

#include "values.h"

namespace shapeproof::plugin {

/// What is proved about a function. Nothing is rewritten until all is decided, as the translations refer to its ops.
struct Decisions {
    /// Each with its result.
    std::vector<std::pair<mlir::Operation*, bool>> comparisons;
    /// Minima and maxima, each with the places of the operands, or of the map's results, that it still needs.
    std::vector<std::pair<mlir::Operation*, std::vector<unsigned>>> extremes;
    std::vector<mlir::Operation*> true_assertions;
    std::vector<std::pair<mlir::Operation*, Failure>> other_assertions;
};

/// Visits the function's ops in the order of dominance.
void decide(mlir::Region& body, Values& values, Decisions& decisions);

}  // namespace shapeproof::plugin
