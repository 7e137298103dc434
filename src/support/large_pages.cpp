#include "support/large_pages.h"

#include <sys/mman.h>

#include <memory>

namespace shapeproof::support {
namespace {

class LargePageResource final : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* block = std::pmr::new_delete_resource()->allocate(size, alignment);
        prefer_large_pages(block, size);
        return block;
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

void prefer_large_pages(void* start, std::size_t size) {
    constexpr std::size_t large_page = std::size_t{1} << 21U;
    if (std::align(large_page, large_page, start, size) != nullptr)
        ::madvise(start, size / large_page * large_page, MADV_HUGEPAGE);
}

std::pmr::memory_resource* large_page_resource() {
    // Never destroyed, as an arena in a static object may outlive it.
    static LargePageResource& resource = *new LargePageResource;
    return &resource;
}

}  // namespace shapeproof::support
