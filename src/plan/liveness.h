#pragma once

#include "plan/envelope.h"
#include "plan/footprints.h"

namespace shapeproof::core::planning {

/// A value, and the node that makes it.
struct Site {
    ValueId value = absent;
    /// `absent` for an input or a constant.
    NodeId node = absent;
    /// The place among the top-level nodes of that node or the one that holds it.
    std::size_t position = 0;
};

/// Which values are live at each node, in the graph's order. An input is live from the start and a result from its
/// node, each until its last use, or to the end if it is an output. The nodes of a subgraph are steps too, during which
/// all that their holder uses stays live. What is computed from constants alone is a weight, and never live.
struct Liveness {
    struct Use {
        std::uint32_t footprint = 0;
        Site site;
        /// Every run computes the value.
        bool is_certain = true;
    };

    /// Its amounts are the footprints' bytes.
    Series live_bytes;
    /// By step. Without a value.
    std::vector<Site> sites;
    /// The first value whose bytes have no bound. The series leaves such values out.
    std::optional<Use> unbounded;

    Wide weight_bytes = 0;
    bool are_weights_exact = true;
    std::optional<Use> unbounded_weight;

    /// For each footprint, the first value that has it, or the first of those that are certain. Weights are included.
    std::vector<Use> first_uses;
};

Liveness follow_liveness(const Graph& graph, Footprints& footprints);

}  // namespace shapeproof::core::planning
