#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// Names values and nodes by the way to them, since subgraphs and calls of one function may repeat a name.
/// Example: `pick::then_branch::y` lies in a branch of the node `pick`, and `first::y` in the function that `first`
/// calls.
class ScopedNames {
public:
    explicit ScopedNames(const Graph& graph);

    /// False for a block that an edit has cut off.
    [[nodiscard]] bool is_attached(BlockId block) const { return block == 0 || holder_of(block) != absent; }
    /// The node that has it as a subgraph; `absent` for the top level.
    [[nodiscard]] NodeId holder_of(BlockId block) const {
        return block < scopes_.size() ? scopes_[block].holder : absent;
    }
    [[nodiscard]] BlockId block_of(NodeId node) const { return blocks_of_nodes_[node]; }

    [[nodiscard]] std::string of_value(ValueId id) const;
    [[nodiscard]] std::string of_node(NodeId id) const;

private:
    struct Scope {
        NodeId holder = absent;
        /// Empty for a function's body.
        std::string_view attribute;
    };

    [[nodiscard]] std::string prefix_of(BlockId block) const;

    const Graph& graph_;
    std::vector<Scope> scopes_;
    std::vector<BlockId> blocks_of_nodes_;
};

}  // namespace shapeproof::core
