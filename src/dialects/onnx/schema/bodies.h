#pragma once

#include <functional>

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// Checks a subgraph, given the types of its inputs as far as they are known, and returns those of its outputs.
using BlockChecker = std::function<Types(BlockId, const Types&)>;

/// For If, Loop, Scan and SequenceMap: holds the subgraphs to the node, and sets its results. False for other ops.
bool check_bodies(TypedNode& node, const BlockChecker& check_block);

}  // namespace shapeproof::core::onnx::schema
