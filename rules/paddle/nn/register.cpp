#include "rules/paddle/nn/register.h"

namespace shapeproof::core::paddle {

void register_nn_ops(Registry& registry) {
    register_attention(registry);
    register_blocks(registry);
    register_convolution(registry);
    register_detection(registry);
    register_fourier(registry);
    register_layers(registry);
    register_loss(registry);
    register_normalization(registry);
    register_padding(registry);
    register_pooling(registry);
    register_products(registry);
    register_proposals(registry);
    register_recurrent(registry);
    register_reduction(registry);
    register_resampling(registry);
    register_selection(registry);
}

}  // namespace shapeproof::core::paddle
