#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <string_view>

#include "graph/graph.h"
#include "graph/name_map.h"
#include "support/text_hash.h"

namespace shapeproof::core {

/// The names of one block's values. An inner name hides an outer one.
class Scope {
public:
    Scope(Graph& graph, BlockId block, Scope* outer = nullptr);

    [[nodiscard]] BlockId block() const { return block_; }
    void reserve(std::size_t count) { values_.reserve(count); }

    /// Adds a value to the graph, or throws `Error` if the block has one of that name. The name is not copied.
    ValueId define(std::string_view name, NodeId producer = absent);
    /// The same, but it gives `absent` and adds nothing if the name is taken.
    ValueId try_define(std::string_view name, NodeId producer);
    /// From now on, uses of the name mean this value.
    void rebind(std::string_view name, ValueId value) { rebound_[name] = value; }
    /// Gives another block's value, or `absent`, a name here: a function's parameter.
    void alias(std::string_view name, ValueId value);

    /// Among this block's own values; `absent` if there is none.
    [[nodiscard]] ValueId find_own(std::string_view name) const;
    /// Among the own values of the outer scopes, from the nearest.
    [[nodiscard]] ValueId find_outer(std::string_view name) const;
    /// Also among the aliases and in the outer scopes.
    std::optional<ValueId> use(std::string_view name);

    /// The same for an own value that is there before the node at hand; else `absent`. No name may be rebound.
    [[nodiscard]] ValueId find_earlier(std::string_view name) const;
    /// Uses from now on, those in inner scopes too, are made by this node.
    void enter(NodeId node) { user_ = node; }
    /// Whether a node has used a result of itself or of a later node.
    [[nodiscard]] bool needs_ordering() const { return needs_ordering_; }

private:
    [[nodiscard]] ValueId find_recent(std::string_view name) const;

    /// The hash and the equality of a set that holds only ids, to stay small, and is searched by name.
    struct ByName {
        using is_transparent = void;
        using is_avalanching = void;
        const Graph* graph;

        [[nodiscard]] std::string_view name(ValueId value) const { return graph->values[value].name; }
        std::size_t operator()(std::string_view text) const { return support::TextHash()(text); }
        std::size_t operator()(ValueId value) const { return (*this)(name(value)); }
        bool operator()(ValueId a, ValueId b) const { return name(a) == name(b); }
        bool operator()(std::string_view a, ValueId b) const { return a == name(b); }
    };

    Graph* graph_;
    BlockId block_;
    Scope* outer_;
    boost::unordered_flat_set<ValueId, ByName, ByName> values_;
    NameMap<ValueId> aliases_;
    NameMap<ValueId> rebound_;
    NodeId user_ = absent;
    bool needs_ordering_ = false;
};

}  // namespace shapeproof::core
