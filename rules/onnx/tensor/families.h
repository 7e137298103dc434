#pragma once

#include "graph/registry.h"

namespace shapeproof::core::onnx {

void register_elementwise_ops(Registry& registry);
void register_source_ops(Registry& registry);
void register_layout_ops(Registry& registry);
void register_slicing_ops(Registry& registry);
void register_padding_ops(Registry& registry);
void register_indexing_ops(Registry& registry);
void register_filtering_ops(Registry& registry);

}  // namespace shapeproof::core::onnx
