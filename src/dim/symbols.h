#pragma once

#include <vector>

#include "dim/logic.h"

namespace shapeproof::core {

using Symbols = std::vector<const Atom*>;

/// In order of creation. `with_bounds` adds the symbols that the bounds of those mention, and so on.
Symbols symbols_in(const Conds& conditions, bool with_bounds = false, const Shape& dims = {});
Symbols symbols_in(Dim dim);
bool mentions(Dim dim, const Atom& symbol);
bool mentions(Cond condition, const Atom& symbol);

}  // namespace shapeproof::core
