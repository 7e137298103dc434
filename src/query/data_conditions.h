#pragma once

#include "query/wording.h"

namespace shapeproof::core {

// What a graph needs besides its requirements on the input sizes.

/// Those that some contents may break.
std::vector<DataCondition> data_conditions_of(Session& session, Printer& printer);

/// What keeps the requirements on sizes from being the whole truth. Empty if they are.
std::vector<Unknown> unknowns_of(Session& session);

}  // namespace shapeproof::core
