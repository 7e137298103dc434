#pragma once

#include "query/oracle.h"
#include "shapeproof/queries.h"

namespace shapeproof::core {

Bounds bounds_of(Oracle& oracle, Dim dim);

struct ValueAxis {
    ValueId value = absent;
    Int index = 0;
};

struct EqualAxes {
    Dim dim;
    std::vector<ValueAxis> axes;
};

/// In order of their first members.
std::vector<EqualAxes> equal_axes(Oracle& oracle);

}  // namespace shapeproof::core
