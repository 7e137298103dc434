#include "api/loadable_shapes.h"

#include <algorithm>

#include "api/analysis_state.h"
#include "api/loading.h"
#include "graph/build.h"
#include "graph/name_map.h"
#include "graph/nesting.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// What a runtime can tell from the type: the numbers, and not the expressions. Null without a shape.
const DeclaredType* static_type(Graph& graph, const Inference::Type& type) {
    if (!type.shape) return nullptr;
    std::vector<DeclaredDim> dims;
    for (const std::string& dim : *type.shape)
        dims.push_back({std::max<Int>(support::integer_in(dim).value_or(-1), -1)});
    return keep_one(graph, DeclaredType{.type = element_type_named(type.element).value_or(ElementType::unknown),
                                        .ranked = true,
                                        .dims = keep_all(graph, dims)});
}

/// The graph as it would be written. It keeps the ids of the original, and points into it.
class AnnotatedGraph {
public:
    AnnotatedGraph(const Graph& original, const Inference& inference)
        : original_(original), inferred_(original.values.size()) {
        graph_.operators = original.operators;
        graph_.nodes = original.nodes;
        graph_.values = original.values;
        graph_.blocks = original.blocks;
        std::vector<const DeclaredType*> types;
        for (const Inference::Type& type : inference.types) types.push_back(static_type(graph_, type));
        NameMap<const DeclaredType*> by_name;
        by_name.reserve(inference.values.size());
        for (const Inference::Value& value : inference.values) by_name[value.name] = types.at(value.type);
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            Value& value = graph_.values[id];
            const auto found = value.block == 0 ? by_name.find(value.name) : by_name.end();
            if (found == by_name.end() || found->second == nullptr) continue;
            value.declared = found->second;
            inferred_[id] = true;
        }
    }

    /// The nodes that may stop the loading.
    [[nodiscard]] std::vector<NodeId> refused_nodes() const {
        std::vector<NodeId> nodes;
        for (const LoadingFault& fault : faults_on_loading(graph_, settings_for({}), {})) {
            if (!fails_anyway(graph_.nodes[graph_.blocks[0].nodes[fault.position]])) nodes.push_back(fault.node);
        }
        return nodes;
    }

    /// Gives the results that the nodes depend on, and perhaps the graph's inputs too, their own declarations back.
    void withhold_before(std::vector<NodeId> pending, bool inputs_too) {
        std::vector<bool> seen(graph_.nodes.size());
        const auto depend_on = [&](ValueId id) {
            if (id == absent) return;
            Value& value = graph_.values[id];
            if (value.producer != absent) pending.push_back(value.producer);
            if (!inferred_[id] || (value.producer == absent && !inputs_too)) return;
            value.declared = original_.values[id].declared;
            withheld_[value.name] = true;
        };
        while (!pending.empty()) {
            const NodeId id = pending.back();
            pending.pop_back();
            if (seen[id]) continue;
            seen[id] = true;
            std::ranges::for_each(graph_.nodes[id].inputs, depend_on);
            for (const BlockId block : blocks_of(graph_.nodes[id]))
                std::ranges::for_each(graph_.blocks[block].outputs, depend_on);
        }
    }

    [[nodiscard]] bool withholds(std::string_view name) const { return withheld_.contains(name); }

private:
    /// A model that runs at no size keeps the shapes that lead up to its fault, since they show the cause.
    [[nodiscard]] bool fails_anyway(const Node& top_level) const {
        if (graph_.operators[top_level.op].version != function_call && !blocks_of(top_level).empty()) return false;
        return std::ranges::none_of(top_level.outputs, [&](ValueId id) { return id != absent && inferred_[id]; });
    }

    const Graph& original_;
    Graph graph_;
    /// By value: whether it has an inferred shape.
    std::vector<bool> inferred_;
    NameMap<bool> withheld_;
};

}  // namespace

Inference without_shapes_that_stop_loading(const Graph& graph, Inference inference) {
    AnnotatedGraph annotated(graph, inference);
    // The inputs' shapes matter most, so they go last. A third round is for nodes that are refused for knowing too
    // little.
    for (const bool inputs_too : {false, true, true}) {
        std::vector<NodeId> refused = guarded([&] { return annotated.refused_nodes(); });
        if (refused.empty()) break;
        annotated.withhold_before(std::move(refused), inputs_too);
    }
    for (Inference::Value& value : inference.values) {
        if (!annotated.withholds(value.name)) continue;
        inference.types.push_back({inference.types.at(value.type).element});
        value.type = inference.types.size() - 1;
    }
    return inference;
}

}  // namespace shapeproof::core
