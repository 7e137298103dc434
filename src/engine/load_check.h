#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"

namespace shapeproof::core {

struct LoadFault {
    /// `absent` for a fault of the whole model.
    NodeId node = absent;
    /// The place among the top-level nodes of this node or the one that holds it.
    std::size_t position = 0;
    std::string message;
};

/// Finds where a dialect's runtime may refuse to load a graph whose kernels would run.
class LoadCheck {
public:
    virtual ~LoadCheck() = default;
    /// `analysed` has run over all of its graph. It may throw `Undecided`.
    [[nodiscard]] virtual std::vector<LoadFault> doubts(Engine& analysed) const = 0;
};

/// Those of each dialect that the graph has ops of, and at most `most_repeats`.
std::vector<LoadFault> doubts_on_loading(Engine& analysed);

}  // namespace shapeproof::core
