#pragma once

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// Holds the node's attributes and the numbers of its operands to its schema. False if they break it.
bool check_signature(const TypedNode& node);

/// For an op that the opset lacks.
LoadRefusal refusal_of_missing_op(const Graph& graph, NodeId node, const OpHistory& history, int opset);

/// Gives each node that still has an attribute which its opset takes as an input the last version of its op with that
/// attribute. The shapes are then those of the model once it is mended. The load check goes by the model's opset.
void read_outdated_nodes_as_written(Graph& graph);

}  // namespace shapeproof::core::onnx::schema
