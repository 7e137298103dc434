#include <algorithm>

#include "api/access.h"
#include "api/model_state.h"
#include "dialects/list.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "shapeproof/model.h"
#include "support/text.h"

// Each call checks its arguments first, so that one that throws leaves the graph as it was.
namespace shapeproof {
namespace {

using core::Access;
using core::Attribute;
using core::ElementType;
using core::Graph;
using core::Int;
using core::ValueId;
using support::in_quotes;

core::Scope& names_in(const Model& model) {
    auto& state = Access::state(model);
    if (state.names) return *state.names;
    core::Scope& names = state.names.emplace(state.graph, 0);
    for (ValueId id = 0; id < state.graph.values.size(); ++id) {
        if (state.graph.values[id].block == 0) names.adopt(id);
    }
    return names;
}

ValueId existing_value(const Model& model, const std::string& name) {
    const ValueId id = names_in(model).find_own(name);
    if (id == core::absent) throw Error("the value " + in_quotes(name) + " is not defined yet");
    return id;
}

ValueId new_value(const Model& model, std::string_view name, core::NodeId producer = core::absent) {
    if (name.empty()) throw Error("a value needs a name");
    auto& state = Access::state(model);
    const ValueId id = names_in(model).define(state.graph.keep(name), producer);
    state.has_grown = true;
    return id;
}

ElementType type_named(std::string_view name) {
    const std::optional<ElementType> type = core::element_type_named(name);
    if (!type) throw Error("there is no element type " + in_quotes(name));
    return *type;
}

void add_constant(const Model& model, const std::string& name, const core::Literal& literal) {
    Graph& graph = Access::state(model).graph;
    const ValueId id = new_value(model, name);
    graph.values[id].constant = core::keep_one(graph, literal);
}

/// With `has_contents` set, if the caller is to add them.
core::Literal literal_for(Graph& graph, const std::string& name, const std::vector<Int>& shape, std::size_t elements,
                          ElementType type) {
    const Int count = core::element_count(shape);
    if (static_cast<std::size_t>(count) != elements) {
        throw Error("the shape of " + in_quotes(name) + " needs " + std::to_string(count) +
                    " elements, but there are " + std::to_string(elements));
    }
    return {.type = type, .has_contents = core::contents_matter(type, count), .dims = core::keep_all(graph, shape)};
}

bool fits(Int element, ElementType type) {
    if (type == ElementType::boolean) return element == 0 || element == 1;
    const core::Wide span = core::Wide{1} << core::bit_width(type);
    return core::is_unsigned(type) ? element >= 0 && element < span : element >= -span / 2 && element < span / 2;
}

/// As a file would hold them, since sizes are scaled in that precision.
std::span<const double> keep_reals(Graph& graph, std::vector<double> reals, bool single_precision) {
    if (single_precision) std::transform(reals.begin(), reals.end(), reals.begin(), core::rounded_to_float);
    return core::keep_all(graph, reals);
}

struct AttributeMaker {
    Graph* graph;
    std::string_view name;
    bool single_precision;

    Attribute operator()(const std::vector<Int>& items) const {
        return core::make_attribute(name, Attribute::Kind::integers, core::keep_all(*graph, items));
    }
    Attribute operator()(const std::vector<double>& items) const {
        return core::make_attribute(name, Attribute::Kind::reals, keep_reals(*graph, items, single_precision));
    }
    Attribute operator()(const std::vector<std::string>& items) const {
        std::vector<std::string_view> kept;
        kept.reserve(items.size());
        for (const std::string_view item : items) kept.push_back(graph->keep(item));
        return core::make_attribute(name, Attribute::Kind::strings, core::keep_all(*graph, kept));
    }
    template <class Single>
    Attribute operator()(const Single& item) const {
        return (*this)(std::vector<Single>{item});
    }
};

void check_results(const core::Scope& names, std::vector<std::string_view> results) {
    std::erase(results, "");
    std::sort(results.begin(), results.end());
    for (std::size_t i = 0; i < results.size(); ++i) {
        if ((i > 0 && results[i] == results[i - 1]) || names.find_own(results[i]) != core::absent) {
            throw Error("the value " + in_quotes(results[i]) + " is defined twice");
        }
    }
}

}  // namespace

void Model::use_opset(std::string_view domain, int version) {
    if (version < 1) throw Error("an opset is at least 1, not " + std::to_string(version));
    state_->graph.opsets[std::string(domain.empty() ? core::default_domain(core::builtin_dialects()) : domain)] =
        version;
}

void Model::add_input(const std::string& name, const Shape& shape, std::string_view type) {
    Graph& graph = state_->graph;
    core::check_rank(shape.size());
    std::vector<core::DeclaredDim> dims;
    for (const Dim& dim : shape) {
        const std::optional<Int> size = dim.constant();
        dims.push_back(size ? core::DeclaredDim{std::max<Int>(*size, -1)}
                            : core::DeclaredDim{core::built_dim, graph.keep(std::string_view(dim.str()))});
    }
    const core::DeclaredType declared{.type = type_named(type), .ranked = true, .dims = core::keep_all(graph, dims)};
    const ValueId id = new_value(*this, name);
    graph.values[id].declared = core::keep_one(graph, declared);
    graph.blocks[0].inputs.push_back(id);
    if (!graph.input_names.empty()) graph.input_names.push_back(graph.values[id].name);
}

void Model::add_weight(const std::string& name, const std::vector<std::int64_t>& shape, std::string_view type) {
    core::element_count(shape);
    add_constant(*this, name, {.type = type_named(type), .dims = core::keep_all(state_->graph, shape)});
}

void Model::add_integers(const std::string& name, const std::vector<std::int64_t>& shape,
                         const std::vector<std::int64_t>& elements, std::string_view type) {
    core::Literal literal = literal_for(state_->graph, name, shape, elements.size(), type_named(type));
    if (!core::is_integer(literal.type) && literal.type != ElementType::boolean) {
        throw Error("the integers " + in_quotes(name) + " can't have the type " + std::string(type));
    }
    for (const Int element : elements) {
        if (fits(element, literal.type)) continue;
        throw Error("the element " + std::to_string(element) + " of " + in_quotes(name) + " doesn't fit " +
                    std::string(type));
    }
    if (literal.has_contents) literal.integers = core::keep_all(state_->graph, elements);
    add_constant(*this, name, literal);
}

void Model::add_reals(const std::string& name, const std::vector<std::int64_t>& shape,
                      const std::vector<double>& elements, std::string_view type) {
    core::Literal literal = literal_for(state_->graph, name, shape, elements.size(), type_named(type));
    if (!core::is_float(literal.type)) {
        throw Error("the reals " + in_quotes(name) + " can't have the type " + std::string(type));
    }
    if (literal.has_contents) literal.reals = keep_reals(state_->graph, elements, literal.type != ElementType::f64);
    add_constant(*this, name, literal);
}

void Model::add_node(std::string_view op, const std::vector<std::string>& inputs,
                     const std::vector<std::string>& outputs, const Attributes& attributes, const std::string& name) {
    Graph& graph = state_->graph;
    core::Operator callee = core::operator_spelled(op, core::builtin_dialects());
    if (callee.type.empty()) throw Error("the op " + in_quotes(op) + " has no name");
    const auto chosen = state_->graph.opsets.find(callee.domain);
    callee.version =
        chosen != state_->graph.opsets.end() ? chosen->second : callee.dialect->rules().newest_version(callee.domain);

    std::vector<ValueId> operands;
    operands.reserve(inputs.size());
    for (const std::string& input : inputs)
        operands.push_back(input.empty() ? core::absent : existing_value(*this, input));
    check_results(names_in(*this), {outputs.begin(), outputs.end()});

    std::vector<Attribute> kept;
    for (const auto& [key, value] : attributes) {
        const AttributeMaker maker{&graph, graph.keep(std::string_view(key)),
                                   callee.dialect->has_single_precision_attributes};
        kept.push_back(std::visit(maker, value));
    }
    const auto id = static_cast<core::NodeId>(graph.nodes.size());
    std::vector<ValueId> results;
    results.reserve(outputs.size());
    for (const std::string& output : outputs)
        results.push_back(output.empty() ? core::absent : new_value(*this, output, id));
    graph.nodes.push_back({.name = graph.keep(std::string_view(name)),
                           .op = graph.operator_index(callee),
                           .inputs = core::keep_all(graph, operands),
                           .outputs = core::keep_all(graph, results),
                           .attributes = core::keep_all(graph, kept)});
    graph.blocks[0].nodes.push_back(id);
    state_->has_grown = true;
}

void Model::add_output(const std::string& name) {
    Graph& graph = state_->graph;
    const ValueId id = existing_value(*this, name);
    graph.blocks[0].outputs.push_back(id);
    if (!graph.output_names.empty()) graph.output_names.push_back(graph.values[id].name);
    state_->has_grown = true;
}

}  // namespace shapeproof
