#pragma once

#include <array>
#include <vector>

#include "engine/value_table.h"

namespace shapeproof::core {

/// The results of recent nodes that had no effect, so that the layers of a large model need not run their rules again.
///
/// Invariant: a rule sees only its node's op, attributes and operands, and the facts. An entry has all four.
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
        Key key;
        std::array<const ValueInfo*, most_values> results{};
        bool has_rule_finished = false;
    };

    /// For a pass over so many nodes.
    explicit NodeMemo(std::size_t nodes);

    /// Null if no entry has the key.
    [[nodiscard]] const Entry* find(const Key& key, std::size_t hash) const;
    /// An entry with that key, whose results the caller fills in. It may push out another.
    Entry& add(const Key& key, std::size_t hash);
    static std::size_t hash_of(const Key& key);

private:
    [[nodiscard]] std::size_t place_of(std::size_t hash) const;

    std::vector<Entry> entries_;
    /// By place: bits of the key's hash, and of its epoch. They stay in the processor's cache, which the entries don't.
    struct Tag {
        std::uint16_t hash = 0;
        std::uint16_t epoch = 0;
        friend bool operator==(Tag, Tag) = default;
    };
    static Tag tag_of(const Key& key, std::size_t hash);
    std::vector<Tag> tags_;
};

}  // namespace shapeproof::core
