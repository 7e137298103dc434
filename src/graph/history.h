#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core {

/// One of the few primitive changes that every edit is made of.
struct EditStep {
    enum class Kind : std::uint8_t {
        node_made,
        value_made,
        node_changed,
        value_changed,
        listed,    // `id` was put at `place` in one of the block's lists
        unlisted,  // or taken from there
        stamped,   // the opsets or the format's version changed
    };
    enum class List : std::uint8_t { nodes, inputs, outputs };

    Kind kind = Kind::stamped;
    List list = List::nodes;
    std::uint32_t id = absent;
    BlockId block = 0;
    std::uint32_t place = 0;
};

/// The versions that a graph is marked with.
struct Stamps {
    std::map<std::string, int, std::less<>> opsets;
    std::optional<Int> format_version;
    /// The domains whose opset was set for all nodes, and not only for those to come.
    std::map<std::string, int, std::less<>> restamped;
};

/// What the edits that are in force did, and what it takes to undo them.
struct History {
    std::vector<EditStep> steps;
    /// One item for each step of the kind that needs it, in the steps' order.
    std::vector<Node> old_nodes;
    std::vector<Value> old_values;
    std::vector<Stamps> old_stamps;
    std::vector<std::string_view> old_public_names;
    /// How many of the steps put an item ahead of another.
    std::size_t insertions = 0;
};

}  // namespace shapeproof::core
