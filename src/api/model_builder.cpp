#include "api/model_parts.h"
#include "api/model_state.h"
#include "dialects/list.h"
#include "graph/literals.h"

namespace shapeproof {

void Model::use_opset(std::string_view domain, int version) {
    state_->graph.edit().use_opset(domain.empty() ? core::default_domain(core::builtin_dialects()) : domain, version);
}

void Model::add_input(const std::string& name, const Shape& shape, std::string_view type) {
    core::Graph& graph = state_->graph;
    graph.edit().add_input(name,
                           {.type = core::type_named(type), .ranked = true, .dims = core::declared_dims(graph, shape)});
}

void Model::add_weight(const std::string& name, const std::vector<std::int64_t>& shape, std::string_view type) {
    core::Graph& graph = state_->graph;
    graph.edit().add_constant(name, core::placeholder_literal(graph, core::type_named(type), shape));
}

void Model::add_integers(const std::string& name, const std::vector<std::int64_t>& shape,
                         const std::vector<std::int64_t>& elements, std::string_view type) {
    core::Graph& graph = state_->graph;
    graph.edit().add_constant(name, core::integers_literal(graph, name, core::type_named(type), shape, elements));
}

void Model::add_reals(const std::string& name, const std::vector<std::int64_t>& shape,
                      const std::vector<double>& elements, std::string_view type) {
    core::Graph& graph = state_->graph;
    graph.edit().add_constant(name, core::reals_literal(graph, name, core::type_named(type), shape, elements));
}

void Model::add_node(std::string_view op, const std::vector<std::string>& inputs,
                     const std::vector<std::string>& outputs, const Attributes& attributes, const std::string& name) {
    core::Editor& editor = state_->graph.edit();
    editor.add_node(core::new_node(editor, op, inputs, outputs, attributes, name));
}

void Model::add_output(const std::string& name) {
    core::Editor& editor = state_->graph.edit();
    editor.set_output(0, state_->graph.blocks[0].outputs.size(), core::existing_value(editor, name));
}

}  // namespace shapeproof
