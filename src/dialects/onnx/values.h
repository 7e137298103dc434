#pragma once

#include <string_view>
#include <vector>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/memo.h"
#include "dialects/onnx/tensors.h"
#include "graph/scope.h"

namespace shapeproof::core::onnx_format {

/// What one scan of a GraphProto finds.
struct GraphOutline {
    std::size_t nodes = 0;
    /// All fields but the nodes.
    Int fields = 0;
    using Messages = std::vector<std::string_view>;
    Messages initializers;
    Messages sparse_initializers;
    Messages inputs;
    Messages outputs;
    Messages value_infos;
    Messages metadata;

    [[nodiscard]] std::size_t sources() const { return initializers.size() + inputs.size(); }
};

GraphOutline outline_of(std::string_view graph);

bool has_same_type(const Literal& a, const Literal& b);
bool has_declared_shape(const Literal& literal, const DeclaredType& declared);
/// Defines a further value for a name that is taken, under a name of its own, and reports it.
ValueId define_again(Graph& graph, onnx::FileForm& form, Scope& scope, std::string_view name, NodeId producer);

/// Reads the values that a GraphProto lists beside its nodes.
class ValueReader {
public:
    ValueReader(Graph& graph, TensorReader& tensors, onnx::FileForm& form)
        : graph_(&graph), tensors_(&tensors), form_(&form) {}

    /// The initializers and the inputs. `holder` is the node that has the graph as an attribute, if there is one.
    void define_sources(const GraphOutline& outline, Scope& scope, NodeId holder);
    /// The outputs, and the types that the graph claims for its nodes' results.
    void read_results(const GraphOutline& outline, Scope& scope, NodeId holder);

private:
    void define_constant(std::string_view bytes, bool sparse, Scope& scope, NodeId holder);
    void define_input(std::string_view bytes, Scope& scope, NodeId holder);
    void check_listed_constant(ValueId id, const DeclaredType& declared, NodeId holder);
    const DeclaredType* type_of(std::string_view value_info);
    void claim(ValueId id, std::string_view value_info, const Scope& scope);

    Graph* graph_;
    TensorReader* tensors_;
    onnx::FileForm* form_;
    Memo<const DeclaredType*> types_;
    Memo<const Literal*> constants_;
};

}  // namespace shapeproof::core::onnx_format
