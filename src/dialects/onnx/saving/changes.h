#pragma once

#include <map>
#include <unordered_map>

#include "dialects/onnx/file_form.h"

namespace shapeproof::core::onnx::saving {

/// How a graph differs from the file that it was read from, which is empty for a graph that was built.
class Changes {
public:
    Changes(const Graph& graph, std::string_view file);

    [[nodiscard]] bool is_in_file(std::string_view text) const;
    [[nodiscard]] bool is_new_node(NodeId node) const { return node >= form_.node_count; }
    [[nodiscard]] bool is_new_value(ValueId value) const { return value >= form_.value_count; }
    /// Also if one of its operands or results has another name than in the file.
    [[nodiscard]] bool is_changed(NodeId node) const;
    [[nodiscard]] bool has_new_op(NodeId node) const;
    [[nodiscard]] bool has_renamed_values() const { return has_renamed_values_; }
    /// As it was read. For a new value, one that has nothing.
    [[nodiscard]] const Value& original(ValueId value) const;
    /// The value that the file defines in the block by this name, if an edit has touched it; else `absent`.
    [[nodiscard]] ValueId changed_value(BlockId block, std::string_view name) const;
    /// The new and the touched values that the block has now, by id.
    [[nodiscard]] std::span<const ValueId> values_of(BlockId block) const { return by_block_[block]; }

private:
    const Graph& graph_;
    const FileForm& form_;
    std::string_view file_;
    std::unordered_map<NodeId, std::uint32_t> old_ops_;
    std::map<ValueId, Value> originals_;
    std::map<std::pair<BlockId, std::string_view>, ValueId> by_old_name_;
    std::vector<std::vector<ValueId>> by_block_;
    bool has_renamed_values_ = false;
};

}  // namespace shapeproof::core::onnx::saving
