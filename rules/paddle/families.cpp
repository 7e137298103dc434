#include "rules/paddle/families.h"

namespace shapeproof::core::paddle {
namespace {

Registry all_rules() {
    Registry registry;
    register_structure_ops(registry);
    register_creation_ops(registry);
    register_random_ops(registry);
    register_unary_ops(registry);
    register_binary_ops(registry);
    register_reshaping_ops(registry);
    register_joining_ops(registry);
    register_repeating_ops(registry);
    register_slicing_ops(registry);
    register_gather_ops(registry);
    register_scatter_ops(registry);
    register_diagonal_ops(registry);
    register_search_ops(registry);
    register_array_ops(registry);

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

    register_linear_algebra(registry);
    register_factorisations(registry);
    register_signal(registry);
    register_statistics(registry);

    register_vision(registry);
    register_labelling(registry);
    register_ragged_ops(registry);
    register_graphs(registry);
    register_recommendation(registry);

    register_quantisation(registry);
    register_fused_attention(registry);
    register_fused_layers(registry);
    register_compiler_ops(registry);
    register_transfers(registry);

    register_gradients(registry);
    register_optimisers(registry);
    register_objectives(registry);
    return registry;
}

}  // namespace

const Registry& rules() {
    static const Registry registry = all_rules();
    return registry;
}

}  // namespace shapeproof::core::paddle
