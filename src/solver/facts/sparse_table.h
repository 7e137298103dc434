#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace shapeproof::core {

/// An array by the ids of expressions, which has room only near the ids in use. A few facts about a large context then
/// cost little.
template <class T>
class SparseTable {
public:
    /// The first use of an id may move the entries of its neighbours.
    T& operator[](std::uint32_t id) {
        const std::size_t page = id / page_size;
        const std::size_t place = id % page_size;
        if (page >= pages_.size() || place >= pages_[page].size()) make_room(page, place);
        return pages_[page][place];
    }

    [[nodiscard]] T value_at(std::uint32_t id) const {
        const std::size_t page = id / page_size;
        const std::size_t place = id % page_size;
        return page < pages_.size() && place < pages_[page].size() ? pages_[page][place] : T{};
    }

private:
    static constexpr std::size_t page_size = 256;

    [[gnu::noinline]] void make_room(std::size_t page, std::size_t place) {
        if (page >= pages_.size()) pages_.resize(page + 1);
        pages_[page].resize(page > 0 ? page_size : std::min(page_size, (2 * place) + 16));
    }

    std::vector<std::vector<T>> pages_;
};

}  // namespace shapeproof::core
