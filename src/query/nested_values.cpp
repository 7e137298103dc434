#include "query/nested_values.h"

#include "graph/build.h"

namespace shapeproof::core {

NestedValues::NestedValues(Oracle& oracle, const ScopedNames& names)
    : engine_(oracle.engine()), names_(names), simplifier_(oracle) {
    for (const Constraint& said : engine_.log().constraints()) {
        if (said.kind == Constraint::Kind::exact) inexact_nodes_.insert(said.node);
    }
}

bool NestedValues::has_one_form(ValueId id) const {
    const Graph& graph = engine_.graph();
    if (graph.values[id].constant != nullptr) return true;
    for (NodeId holder = names_.holder_of(graph.values[id].block); holder != absent;
         holder = names_.holder_of(names_.block_of(holder))) {
        if (graph.operators[graph.nodes[holder].op].version != function_call) return false;
    }
    return true;
}

bool NestedValues::is_in_inexact_node(ValueId id) const {
    for (NodeId holder = names_.holder_of(engine_.graph().values[id].block); holder != absent;
         holder = names_.holder_of(names_.block_of(holder))) {
        if (inexact_nodes_.contains(holder)) return true;
    }
    return false;
}

bool NestedValues::has_true_form(ValueId id) const {
    return has_one_form(id) || std::ranges::count(engine_.subgraph_values().forms_of(id), &engine_.stored(id)) > 0;
}

std::optional<NestedValues::Type> NestedValues::type_of(ValueId id) {
    const ValueInfo* const only = &engine_.stored(id);
    const std::span<const ValueInfo* const> forms =
        has_one_form(id) ? std::span(&only, 1) : engine_.subgraph_values().forms_of(id);
    // A rule that gave up may have left out some cases or trips.
    if (!has_one_form(id) && is_in_inexact_node(id)) return Type{};
    std::optional<Type> joined;
    for (const ValueInfo* form : forms) {
        TensorType type = engine_.table().simplified(*form, engine_.facts())->tensor;
        for (Dim& dim : type.dims) dim = simplifier_.simplified(dim);
        if (!joined) joined.emplace().last = type;
        const TensorType& before = joined->last;
        if (before.type != type.type) type.type = ElementType::unknown;
        if (!before.ranked || !type.ranked || before.dims.size() != type.dims.size()) {
            joined = Type{{type.kind, type.type}};
            continue;
        }
        for (Int axis = 0; axis < type.dims.count(); ++axis) {
            if (!type.dims[axis].is(before.dims[axis])) joined->varying_axes.insert(axis);
        }
        joined->last = std::move(type);
    }
    return joined;
}

}  // namespace shapeproof::core
