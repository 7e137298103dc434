#pragma once

#include "graph/registry.h"

namespace shapeproof::core::onnx {

void register_convolutions(Registry& registry);
void register_pools(Registry& registry);
void register_resizing(Registry& registry);
void register_sampling(Registry& registry);
void register_normalizations(Registry& registry);
void register_reductions(Registry& registry);
void register_linear_algebra(Registry& registry);
void register_losses(Registry& registry);
void register_signal_ops(Registry& registry);

}  // namespace shapeproof::core::onnx
