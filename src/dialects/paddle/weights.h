#pragma once

#include "graph/graph.h"

// The weights file is not read. What it holds counts as data, unless it may be a shape that the exporter stored.
namespace shapeproof::core::paddle {

/// The constant that stands for a parameter of this type. Throws `Error` unless that is a tensor of static shape.
const Literal* stored_tensor(Graph& graph, const DeclaredType& type);

/// A parameter that an op looks things up with is no shape, however short it is.
void count_stored_indices_as_data(Graph& graph);

}  // namespace shapeproof::core::paddle
