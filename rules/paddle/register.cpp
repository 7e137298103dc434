#include "rules/paddle/tensor/register.h"

#include "rules/builtin.h"
#include "rules/paddle/nn/register.h"

namespace shapeproof::core {

void register_paddle_ops(Registry& registry) {
    paddle::register_structure_ops(registry);
    paddle::register_creation_ops(registry);
    paddle::register_random_ops(registry);
    paddle::register_unary_ops(registry);
    paddle::register_binary_ops(registry);
    paddle::register_reshaping_ops(registry);
    paddle::register_joining_ops(registry);
    paddle::register_repeating_ops(registry);
    paddle::register_slicing_ops(registry);
    paddle::register_gather_ops(registry);
    paddle::register_scatter_ops(registry);
    paddle::register_diagonal_ops(registry);
    paddle::register_search_ops(registry);
    paddle::register_nn_ops(registry);
    paddle::register_array_ops(registry);
}

}  // namespace shapeproof::core
