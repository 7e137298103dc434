#include "engine/node_memo.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"

namespace shapeproof::core {

NodeMemo::NodeMemo(std::size_t nodes) {
    constexpr std::size_t most_entries = 1024;
    entries_.resize(std::bit_ceil(std::min(nodes, most_entries)));
}

NodeMemo::Entry& NodeMemo::slot_for(const Key& key) {
    std::size_t hash = mix(key.op, std::bit_cast<std::uintptr_t>(key.attributes));
    for (std::size_t i = 0; i < key.input_count; ++i) hash = mix(hash, std::bit_cast<std::uintptr_t>(key.inputs.at(i)));
    return entries_[(hash >> 20U) & (entries_.size() - 1)];
}

}  // namespace shapeproof::core
