#include "solver/minimal.h"

#include <algorithm>
#include <span>

namespace shapeproof::core {
namespace {

Subset sorted(Subset subset) {
    std::sort(subset.begin(), subset.end());
    return subset;
}

/// Junker's QuickXplain: k members of n take about 2 k log(n / k) tests.
void keep_needed(std::span<const std::size_t> open, Subset& kept, bool kept_is_new,
                 const std::function<bool(const Subset&)>& suffices) {
    if (open.empty() || (kept_is_new && suffices(sorted(kept)))) return;
    if (open.size() == 1) return kept.push_back(open[0]);
    const auto early = open.first(open.size() / 2);
    const auto base = static_cast<std::ptrdiff_t>(kept.size());
    kept.insert(kept.end(), early.begin(), early.end());
    keep_needed(open.subspan(early.size()), kept, true, suffices);
    kept.erase(kept.begin() + base, kept.begin() + base + static_cast<std::ptrdiff_t>(early.size()));
    keep_needed(early, kept, static_cast<std::ptrdiff_t>(kept.size()) > base, suffices);
}

}  // namespace

Subset minimal_subset(const Subset& candidates, const std::function<bool(const Subset&)>& suffices) {
    Subset kept;
    keep_needed(candidates, kept, true, suffices);
    return sorted(kept);
}

}  // namespace shapeproof::core
