#include "engine/node_memo.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"

namespace shapeproof::core {

NodeMemo::NodeMemo(std::size_t nodes) {
    constexpr std::size_t most_entries = 1024;
    entries_.resize(std::bit_ceil(std::clamp<std::size_t>(nodes, 2, most_entries)));
}

NodeMemo::Entry& NodeMemo::slot_for(const Key& key) {
    std::size_t hash = mix(key.op, std::bit_cast<std::uintptr_t>(key.attributes));
    for (std::size_t i = 0; i < key.input_count; ++i) hash = mix(hash, std::bit_cast<std::uintptr_t>(key.inputs.at(i)));
    // With two places for a key, two nodes of one layer seldom push each other out.
    const std::size_t place = (hash >> 20U) & (entries_.size() - 1);
    Entry& first = entries_[place];
    if (first.key.epoch != key.epoch || first.key == key) return first;
    Entry& second = entries_[place ^ 1U];
    return second.key.epoch != key.epoch || second.key == key || (hash >> 40U) % 2 == 0 ? second : first;
}

}  // namespace shapeproof::core
