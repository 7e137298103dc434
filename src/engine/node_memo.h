#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/value_table.h"

namespace shapeproof::core {

/// The results of recent nodes that had no effect, so that the layers of a large model need not run their rules again.
///
/// Invariant: a rule sees only its node's op, attributes and operands, and the facts. An entry has all four. What
/// it keeps never depends on an address, since a rule that runs again may change what the facts have cached.
/// Example: of eighty Relus on [n, 4], one runs its rule.
class NodeMemo {
public:
    static constexpr std::size_t most_values = 8;

    struct Key {
        std::uint64_t epoch = 0;
        /// Readers share equal lists.
        const Attribute* attributes = nullptr;
        std::uint32_t op = 0;
        std::uint8_t input_count = 0;
        /// A bit for each result that the node has, below one that marks their count.
        std::uint16_t results = 0;
        std::array<const ValueInfo*, most_values> inputs{};

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Entry {
        std::array<const ValueInfo*, most_values> results{};
        bool has_rule_finished = false;
    };

    /// Null if there is none. It lasts until the next `add`.
    [[nodiscard]] const Entry* find(const Key& key) const;
    /// Does nothing if a second run of the rule would give other values.
    void add(const Key& key, const Entry& entry);

private:
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    boost::unordered_flat_map<Key, Entry, KeyHash> entries_;
};

}  // namespace shapeproof::core
