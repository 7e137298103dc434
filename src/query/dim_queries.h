#pragma once

#include "query/prover.h"
#include "shapeproof/queries.h"

namespace shapeproof::core {

Bounds bounds_of(Prover& prover, Dim dim);

struct EqualAxes {
    Dim dim;
    std::vector<Axis> axes;
};

/// In order of their first members.
std::vector<EqualAxes> equal_axes(Prover& prover);

}  // namespace shapeproof::core
