#pragma once

#include "graph/registry.h"

namespace shapeproof::core::paddle {

/// The ops of networks. docs/runtime/paddle-network-ops.md tells what their kernels check.
void register_nn_ops(Registry& registry);

void register_attention(Registry& registry);
void register_blocks(Registry& registry);
void register_convolution(Registry& registry);
void register_detection(Registry& registry);
void register_fourier(Registry& registry);
void register_layers(Registry& registry);
void register_loss(Registry& registry);
void register_normalization(Registry& registry);
void register_padding(Registry& registry);
void register_pooling(Registry& registry);
void register_products(Registry& registry);
void register_proposals(Registry& registry);
void register_recurrent(Registry& registry);
void register_reduction(Registry& registry);
void register_resampling(Registry& registry);
void register_selection(Registry& registry);

}  // namespace shapeproof::core::paddle
