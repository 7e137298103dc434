#include "engine/node_memo.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"

namespace shapeproof::core {

NodeMemo::NodeMemo(std::size_t nodes) {
    constexpr std::size_t most_entries = 1024;
    entries_.resize(std::bit_ceil(std::clamp<std::size_t>(nodes, 2, most_entries)));
    tags_.resize(entries_.size());
}

std::size_t NodeMemo::hash_of(const Key& key) {
    std::size_t hash = mix(key.op, std::bit_cast<std::uintptr_t>(key.attributes));
    for (std::size_t i = 0; i < key.input_count; ++i) hash = mix(hash, std::bit_cast<std::uintptr_t>(key.inputs.at(i)));
    return hash;
}

std::size_t NodeMemo::place_of(std::size_t hash) const { return (hash >> 20U) & (entries_.size() - 1); }

NodeMemo::Tag NodeMemo::tag_of(const Key& key, std::size_t hash) {
    return {static_cast<std::uint16_t>(hash >> 41U), static_cast<std::uint16_t>(key.epoch)};
}

const NodeMemo::Entry* NodeMemo::find(const Key& key, std::size_t hash) const {
    // With two places for a key, two nodes of one layer seldom push each other out.
    for (const std::size_t place : {place_of(hash), place_of(hash) ^ 1U}) {
        if (tags_[place] == tag_of(key, hash) && entries_[place].key == key) return &entries_[place];
    }
    return nullptr;
}

NodeMemo::Entry& NodeMemo::add(const Key& key, std::size_t hash) {
    const Tag tag = tag_of(key, hash);
    std::size_t place = place_of(hash);
    if (tags_[place].epoch == tag.epoch && (tags_[place ^ 1U].epoch != tag.epoch || (hash >> 40U) % 2 == 0))
        place ^= 1U;
    tags_[place] = tag;
    entries_[place].key = key;
    return entries_[place];
}

}  // namespace shapeproof::core
