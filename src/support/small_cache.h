#pragma once

#include <cstddef>

namespace shapeproof::support {

/// Empties a table that only saves work, once it is full. In a large one, a search would take longer than that work, as
/// it waits for memory.
template <class Table>
void keep_small(Table& cache) {
    constexpr std::size_t most_entries = 1600;
    if (cache.size() >= most_entries) cache.clear();
}

}  // namespace shapeproof::support
