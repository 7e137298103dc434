#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core {

using Partners = std::vector<std::optional<std::size_t>>;

// By name; or else by position, where the lists are equally long and neither name is in the other list.

/// For each input of `graph`, its place among those of `other`.
Partners paired_inputs(const Graph& graph, const Graph& other);
Partners paired_outputs(const Graph& graph, const Graph& other);

}  // namespace shapeproof::core
