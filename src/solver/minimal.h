#pragma once

#include <functional>
#include <vector>

// Junker's QuickXplain, which finds a minimal subset with a monotone property by divide and conquer.
//
// Invariant: candidates are dropped only after `suffices` has held without them.
// Example: if a subset of {0, 1, 2, 3} suffices when it has 1 and also 2 or 3, the result is {1, 2}.
namespace shapeproof::core {

using Subset = std::vector<std::size_t>;

/// A subset of the ascending `candidates` for which `suffices` holds and from which none can be dropped.
/// It must hold for all of them, and for every superset of a set for which it holds. Earlier candidates are preferred.
Subset minimal_subset(const Subset& candidates, const std::function<bool(const Subset&)>& suffices);

}  // namespace shapeproof::core
