#include "dialects/paddle/legacy/graph_builder.h"

#include <algorithm>
#include <string>

#include "dialects/paddle/weights.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::paddle::legacy {
namespace {

bool has_static_shape(const Variable& variable) {
    return variable.is_tensor() && std::ranges::all_of(variable.type->dims, [](auto& dim) { return dim.size >= 0; });
}

/// A variable that is overwritten has the type of just one of its values. Before Paddle 2.5, scalars were declared [1].
bool type_is_a_claim(const Variable& variable) {
    if (variable.writes != 1 || !variable.is_tensor() || variable.persistable) return false;
    return variable.type->dims.size() != 1 || variable.type->dims[0].size != 1;
}

}  // namespace

GraphBuilder::GraphBuilder(const Program& program, Graph& graph)
    : program_(program), graph_(graph), held_(program.variables.size(), absent), sources_(held_), first_(held_) {}

void GraphBuilder::add_node(const Draft& draft) {
    const auto id = static_cast<NodeId>(graph_.nodes.size());
    for (const ValueId output : draft.outputs) {
        if (output != absent) graph_.values[output].producer = id;
    }
    graph_.nodes.push_back({.source = draft.origin != nullptr ? draft.origin->source : std::string_view(),
                            .op = graph_.operator_index({draft.domain, draft.type, 1, graph_.dialect}),
                            .inputs = keep_all(graph_, draft.inputs),
                            .outputs = keep_all(graph_, draft.outputs),
                            .attributes = keep_all(graph_, draft.attributes)});
    graph_.blocks[block].nodes.push_back(id);
    origins_.push_back(draft.origin);
}

ValueId GraphBuilder::new_value(std::string_view name, BlockId home) {
    std::string unique(name);
    while (names_.contains(unique)) unique = std::string(name) + "." + std::to_string(++names_.at(name));
    const std::string_view kept = graph_.keep(std::string_view(unique));
    names_.emplace(kept, 0);
    graph_.values.push_back({.name = kept, .block = home});
    return static_cast<ValueId>(graph_.values.size() - 1);
}

ValueId GraphBuilder::new_source(VariableId variable) {
    const ValueId value = new_value(program_.variables[variable].name, 0);
    graph_.values[value].declared = program_.variables[variable].type;
    return sources_[variable] = value;
}

void GraphBuilder::feed(VariableId variable) {
    const Variable& input = program_.variables[variable];
    if (!input.is_tensor()) throw Error("the input " + support::in_quotes(input.name) + " is not declared as a tensor");
    if (sources_[variable] != absent) throw Error("the input " + support::in_quotes(input.name) + " is defined twice");
    const ValueId value = new_source(variable);
    graph_.blocks[0].inputs.push_back(value);
    graph_.input_names.push_back(graph_.values[value].name);
}

ValueId GraphBuilder::held(VariableId variable) {
    if (held_[variable] != absent) return held_[variable];
    const Variable& wanted = program_.variables[variable];
    if (sources_[variable] == absent && wanted.persistable && has_static_shape(wanted)) {
        const ValueId value = new_source(variable);
        graph_.values[value].constant = stored_tensor(graph_, *wanted.type);
    }
    return sources_[variable];
}

ValueId GraphBuilder::read(VariableId variable) {
    if (const ValueId value = held(variable); value != absent) return value;
    const ValueId value = write(variable);
    add_node({.domain = own_domain, .type = "unassigned", .outputs = {value}});
    held_[variable] = absent;
    return value;
}

ValueId GraphBuilder::write(VariableId variable) {
    const Variable& written = program_.variables[variable];
    const ValueId value = new_value(written.name, block);
    if (type_is_a_claim(written)) graph_.values[value].declared = written.type;
    if (first_[variable] == absent) first_[variable] = value;
    return held_[variable] = value;
}

ValueId GraphBuilder::new_list(VariableId member) {
    return new_value(std::string(program_.variables[member].name) + ".list", block);
}

void GraphBuilder::finish() {
    for (VariableId variable = 0; variable < held_.size(); ++variable) {
        if (held_[variable] == absent || first_[variable] == absent || sources_[variable] != absent) continue;
        std::swap(graph_.values[first_[variable]].name, graph_.values[held_[variable]].name);
    }
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
        std::string label = graph_.label(id);
        if (origins_[id] != nullptr)
            label.replace(0, graph_.operators[graph_.nodes[id].op].type.size(), origins_[id]->type);
        graph_.nodes[id].name = graph_.keep(std::string_view(label));
    }
}

}  // namespace shapeproof::core::paddle::legacy
