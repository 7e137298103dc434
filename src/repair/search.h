#pragma once

#include <map>

#include "engine/engine.h"
#include "repair/proposal.h"

namespace shapeproof::core::repair {

/// The reading that the user has chosen for a node, from 1.
using ChosenReadings = std::map<NodeId, std::size_t>;

/// Backtracking search with conflict-directed backjumping, over the decisions of a `Walk`. Once all nodes fit, it tries
/// every other reading of the same rank, and gives an obstacle if one of those fits too.
/// Throws `Error` for a chosen reading that doesn't exist.
std::variant<Proposal, Obstacle> propose(const Graph& graph, const EngineSettings& settings, SymbolTable& symbols,
                                         const Budget& budget, const ExportSizes& sizes, const ChosenReadings& chosen);

}  // namespace shapeproof::core::repair
