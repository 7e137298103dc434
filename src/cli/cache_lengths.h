#pragma once

#include <vector>

#include "shapeproof/inventory.h"

namespace shapeproof::cli {

/// The symbols that look like the length of a cache and whose range starts at 1, each with the size 0.
Sizes empty_cache_sizes(const Model& model, Analysis& analysis, const std::vector<DeclaredInput>& inputs,
                        const std::vector<Symbol>& symbols);

}  // namespace shapeproof::cli
