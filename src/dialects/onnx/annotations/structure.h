#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core::onnx {

bool is_standard(const Operator& op, std::initializer_list<std::string_view> types);

/// A graph's edges the other way round: who uses a value, and who holds a block.
class Structure {
public:
    explicit Structure(const Graph& graph);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] std::span<const NodeId> users_of(ValueId id) const {
        return std::span(users_).subspan(first_user_[id], first_user_[id + 1] - first_user_[id]);
    }
    /// Whether its block returns it.
    [[nodiscard]] bool is_output(ValueId id) const { return is_output_[id]; }
    /// `absent` for the top level.
    [[nodiscard]] NodeId holder_of(BlockId block) const { return holders_[block]; }
    [[nodiscard]] BlockId block_of(NodeId id) const { return blocks_[id]; }
    [[nodiscard]] std::size_t position_of(NodeId id) const { return id != absent ? positions_[id] : 0; }
    /// At any depth.
    [[nodiscard]] bool is_within(NodeId id, BlockId block) const;
    [[nodiscard]] bool is_in_function(BlockId block) const;

    /// False for `absent`.
    [[nodiscard]] bool is(NodeId id, std::initializer_list<std::string_view> types) const {
        return id != absent && is_standard(graph_.operators[graph_.nodes[id].op], types);
    }
    [[nodiscard]] bool is_call(NodeId id) const;
    [[nodiscard]] bool has_any(std::initializer_list<std::string_view> types) const;
    /// An initializer, or the result of a Constant, which the runtime turns into one.
    [[nodiscard]] bool is_literal(ValueId id) const {
        return graph_.values[id].constant != nullptr || is(graph_.values[id].producer, {"Constant"});
    }
    /// A Reshape, Squeeze or Unsqueeze.
    [[nodiscard]] bool is_reshaping(NodeId id) const {
        return is(id, {"Reshape", "Squeeze", "Unsqueeze"}) && is_whole(id);
    }
    /// The optimiser removes such a node if it believes that it changes nothing.
    [[nodiscard]] bool may_be_copy(NodeId id) const {
        return is(id, {"Cast", "Dropout", "Expand", "Identity", "Slice"}) && is_whole(id);
    }
    /// The value's producer, once all such nodes are removed.
    [[nodiscard]] NodeId producer_past_copies(ValueId id) const;
    /// Whether the optimiser may push a Transpose past the value's producer, or wrap that in two.
    [[nodiscard]] bool may_be_transposed(ValueId id) const;

private:
    /// It has a first operand, and a place for a result.
    [[nodiscard]] bool is_whole(NodeId id) const;

    const Graph& graph_;
    std::vector<std::size_t> first_user_;
    std::vector<NodeId> users_;
    std::vector<bool> is_output_;
    std::vector<NodeId> holders_;
    std::vector<BlockId> blocks_;
    std::vector<std::size_t> positions_;
};

}  // namespace shapeproof::core::onnx
