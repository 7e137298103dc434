#pragma once

#include <string_view>

#include "dialects/onnx/memo.h"
#include "dialects/onnx/tensors.h"
#include "graph/scope.h"

namespace shapeproof::core::onnx_format {

/// What one scan of a GraphProto finds.
struct GraphOutline {
    std::size_t nodes = 0;
    /// Inputs and initializers.
    std::size_t sources = 0;
    /// All fields but the nodes.
    Int fields = 0;
    /// The graph without the nodes at its start, which most often are all of them.
    std::string_view rest;
};

GraphOutline outline_of(std::string_view graph);

/// Reads the values that a GraphProto lists beside its nodes.
class ValueReader {
public:
    ValueReader(Graph& graph, TensorReader& tensors) : graph_(&graph), tensors_(&tensors) {}

    /// The initializers and the inputs.
    void define_sources(const GraphOutline& outline, Scope& scope);
    /// The outputs, and the types that the graph claims for its nodes' results.
    void read_results(const GraphOutline& outline, Scope& scope);

private:
    void define_constant(std::string_view bytes, bool sparse, Scope& scope);
    const DeclaredType* type_of(std::string_view value_info);
    void claim(ValueId id, std::string_view value_info, const Scope& scope);

    Graph* graph_;
    TensorReader* tensors_;
    Memo<const DeclaredType*> types_;
    Memo<const Literal*> constants_;
};

}  // namespace shapeproof::core::onnx_format
