#pragma once

#include "repair/toolkit.h"

namespace shapeproof::core::onnx {

const repair::Toolkit& repair_toolkit();

// Its parts.

repair::FlowRule flow_rule(const Operator& op);
std::function<std::string(ValueId)> constant_reader(const Graph& graph);
void write_with_weights(const Graph& graph, const std::string& path);

}  // namespace shapeproof::core::onnx
