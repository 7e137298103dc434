#pragma once

#include "graph/registry.h"

namespace shapeproof::core::paddle {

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

}  // namespace shapeproof::core::paddle
