#pragma once

#include <memory_resource>

// For a large graph, faulting memory in by small pages takes longer than many a pass over it.
namespace shapeproof::support {

/// For memory that is about to be filled. It does nothing for less than a large page.
void prefer_large_pages(void* start, std::size_t size);

/// The heap, with that advice for each block. It is meant to feed an arena.
std::pmr::memory_resource* large_page_resource();

}  // namespace shapeproof::support
