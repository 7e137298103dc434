#pragma once

#include <functional>
#include <vector>

namespace shapeproof::core {

using Subset = std::vector<std::size_t>;

/// A subset of the ascending `candidates` for which `suffices` holds and from which none can be dropped.
/// It must hold for all of them, and for every superset of a set for which it holds. Earlier candidates are preferred.
Subset minimal_subset(const Subset& candidates, const std::function<bool(const Subset&)>& suffices);

}  // namespace shapeproof::core
