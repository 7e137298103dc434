#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/tensors.h"
#include "graph/scope.h"

namespace shapeproof::core::onnx_format {

/// Defines the results of one graph's or function's nodes, also where a name is taken already.
class ResultNames {
public:
    /// `nodes` is the message that has the nodes.
    ResultNames(Graph& graph, TensorReader& tensors, onnx::FileForm& form, Scope& scope, std::string_view nodes)
        : graph_(&graph), tensors_(&tensors), form_(&form), scope_(&scope), message_(nodes) {}

    /// `absent` for a Constant that replaces an earlier constant.
    ValueId define(std::string_view name, NodeId producer) {
        const ValueId value = scope_->try_define(name, producer);
        return value != absent ? value : define_taken(name, producer);
    }
    [[nodiscard]] bool has_repeats() const { return !repeats_.empty(); }
    /// Once a node's operands are read, the later nodes mean its results by the names that it repeats.
    void pass(NodeId node);

private:
    ValueId define_taken(std::string_view name, NodeId producer);
    bool replace_constant(ValueId id, NodeId producer);
    const Literal* literal_of(NodeId node);

    Graph* graph_;
    TensorReader* tensors_;
    onnx::FileForm* form_;
    Scope* scope_;
    std::string_view message_;
    std::vector<std::string_view> top_nodes_;
    std::vector<std::pair<std::string_view, ValueId>> repeats_;
    std::size_t passed_ = 0;
};

}  // namespace shapeproof::core::onnx_format
