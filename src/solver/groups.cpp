#include "solver/groups.h"

#include <algorithm>
#include <numeric>

namespace shapeproof::core {

std::vector<Group> independent_groups(const Conds& conditions) {
    std::vector<std::size_t> parent(conditions.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](std::size_t member) {
        while (parent[member] != member) member = parent[member] = parent[parent[member]];
        return member;
    };
    std::unordered_map<const Atom*, std::size_t> first_use;
    Symbols symbols;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        for (const Atom* symbol : symbols_in({conditions[i]}, true)) {
            const auto [use, added] = first_use.try_emplace(symbol, i);
            if (added) symbols.push_back(symbol);
            const std::size_t a = root(use->second);
            const std::size_t b = root(i);
            parent[std::max(a, b)] = std::min(a, b);
        }
    }
    std::vector<Group> groups;
    std::vector<std::size_t> group_of(conditions.size());
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        group_of[i] = root(i) == i ? groups.size() : group_of[root(i)];
        if (group_of[i] == groups.size()) groups.emplace_back();
        groups[group_of[i]].members.push_back(i);
        groups[group_of[i]].conditions.push_back(conditions[i]);
    }
    std::sort(symbols.begin(), symbols.end(), by_id);
    for (const Atom* symbol : symbols) groups[group_of[first_use[symbol]]].symbols.push_back(symbol);
    return groups;
}

}  // namespace shapeproof::core
