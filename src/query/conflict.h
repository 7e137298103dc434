#pragma once

#include "query/wording.h"

namespace shapeproof::core {

/// The independent conflicts of a graph that never runs, each minimal and in graph order.
std::vector<std::vector<Requirement>> conflicts_of(Session& session, Printer& printer);

}  // namespace shapeproof::core
