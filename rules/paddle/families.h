#pragma once

#include "op/registry.h"

namespace shapeproof::core::paddle {

/// Every built-in rule of the dialect. Immutable, so threads may share it.
const Registry& rules();

// tensor/
void register_structure_ops(Registry& registry);
void register_creation_ops(Registry& registry);
void register_random_ops(Registry& registry);
void register_unary_ops(Registry& registry);
void register_binary_ops(Registry& registry);
void register_reshaping_ops(Registry& registry);
void register_joining_ops(Registry& registry);
void register_repeating_ops(Registry& registry);
void register_slicing_ops(Registry& registry);
void register_gather_ops(Registry& registry);
void register_scatter_ops(Registry& registry);
void register_diagonal_ops(Registry& registry);
void register_search_ops(Registry& registry);
void register_array_ops(Registry& registry);

// nn/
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

// math/
void register_linear_algebra(Registry& registry);
void register_factorisations(Registry& registry);
void register_signal(Registry& registry);
void register_statistics(Registry& registry);

// models/
void register_vision(Registry& registry);
void register_labelling(Registry& registry);
void register_ragged_ops(Registry& registry);
void register_graphs(Registry& registry);
void register_recommendation(Registry& registry);

// deploy/
void register_quantisation(Registry& registry);
void register_fused_attention(Registry& registry);
void register_fused_layers(Registry& registry);
void register_compiler_ops(Registry& registry);
void register_transfers(Registry& registry);

// training/
void register_gradients(Registry& registry);
void register_optimisers(Registry& registry);
void register_objectives(Registry& registry);

}  // namespace shapeproof::core::paddle
