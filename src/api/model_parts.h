#pragma once

#include "graph/editor.h"
#include "shapeproof/model.h"

// Converts the arguments of the calls that build and edit a model. Each throws `Error` for a bad one.
namespace shapeproof::core {

NodeId node_at(const Graph& graph, std::size_t index);
ValueId existing_value(const Editor& editor, const std::string& name);
/// An empty name omits an operand.
std::vector<ValueId> operands_named(const Editor& editor, const std::vector<std::string>& names);
ElementType type_named(std::string_view name);
std::span<const DeclaredDim> declared_dims(Graph& graph, const shapeproof::Shape& shape);
/// The one that it was read by, or else the one of the default domain.
const Dialect& dialect_to_write(const Graph& graph);
/// At the opset that is in use for its domain.
Operator operator_named(const Graph& graph, std::string_view op);
std::vector<Attribute> attributes_for(Graph& graph, const Operator& op, const Attributes& attributes);
Editor::NewNode new_node(Editor& editor, std::string_view op, const std::vector<std::string>& inputs,
                         const std::vector<std::string>& outputs, const Attributes& attributes,
                         const std::string& name);

}  // namespace shapeproof::core
