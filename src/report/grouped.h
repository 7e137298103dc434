#pragma once

#include <map>
#include <vector>

namespace shapeproof::report {

/// The items with equal keys together, in the order in which each key first comes.
template <class Item, class KeyOf>
std::vector<std::vector<const Item*>> grouped(const std::vector<Item>& items, KeyOf key_of) {
    std::map<decltype(key_of(items.front())), std::size_t> positions;
    std::vector<std::vector<const Item*>> groups;
    for (const Item& item : items) {
        const auto [entry, is_new] = positions.emplace(key_of(item), groups.size());
        if (is_new) groups.emplace_back();
        groups[entry->second].push_back(&item);
    }
    return groups;
}

}  // namespace shapeproof::report
