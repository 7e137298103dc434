#include "repair/verify.h"

#include <algorithm>

#include "repair/counterparts.h"
#include "repair/samples.h"

namespace shapeproof::core::repair {

Verifier::Verifier(Engine& original, const ExportSizes& sizes, const Proposal& proposal)
    : original_(original), sizes_(sizes), proposal_(proposal), before_(original.graph().values.size()) {
    for (ValueId id = 0; id < before_.size(); ++id) {
        const Value& value = original.graph().values[id];
        if (value.block == 0 && value.producer != absent) before_[id] = &original.stored(id);
    }
}

std::optional<Obstacle> Verifier::check(Oracle& repaired, const Graph& edited) const {
    const Graph& graph = repaired.graph();
    const Counterparts own(graph, edited);
    Evaluator then(sizes_.point);
    Evaluator now;
    const auto symbol_like = [&](const Atom& symbol) {
        const std::optional<Dim> found = repaired.engine().symbols().find(std::string(symbol.name));
        return found ? atom_of(*found) : nullptr;
    };
    for (const Atom* symbol : original_.symbols().inputs()) {
        if (const Atom* same = symbol_like(*symbol)) now.set(*same, then.get(*symbol));
    }
    const auto is_same = [&](Dim old, Dim dim) {
        return !summary_of(old).inputs_only() || then.value(old) == now.value(dim);
    };
    // The length of an axis that a -1 or a 1 leaves as it is shows in the shape of the result.
    const auto stands_for = [&](Dim old, Dim dim) {
        return is_same(old, dim) || old.is(-1) || dim.is(-1) || dim.is(1);
    };

    for (const Constraint* requirement : repaired.engine().log().on_sizes()) {
        if (!now.holds(requirement->condition))
            return Obstacle{.node = own.nodes[requirement->node],
                            .reason = "the repair fails at the sizes of the export"};
    }
    const std::set<NodeId> picking(proposal_.within_samples.begin(), proposal_.within_samples.end());
    std::set<NodeId> within_samples;
    auto edit = proposal_.edits.begin();
    for (const NodeId id : graph.blocks[0].nodes) {
        const Node& node = graph.nodes[id];
        if (picking.contains(own.nodes[id])) within_samples.insert(id);
        bool is_faithful = true;
        for (; edit != proposal_.edits.end() && edit->node == own.nodes[id]; ++edit) {
            const auto* sizes = std::get_if<change::Sizes>(&edit->change);
            const Tensor& operand =
                repaired.engine().stored(node.inputs[static_cast<std::size_t>(edit->operand)]).tensor;
            if (sizes != nullptr && !std::ranges::equal(sizes->before, operand.elements.value_or(Shape()), stands_for))
                is_faithful = false;
        }
        for (const ValueId output : node.outputs) {
            const ValueId old = output != absent ? own.values[output] : absent;
            if (old >= before_.size() || before_[old] == nullptr) continue;
            if (!std::ranges::equal(before_[old]->tensor.dims, repaired.engine().stored(output).tensor.dims, is_same))
                is_faithful = false;
        }
        if (!is_faithful)
            return Obstacle{.node = own.nodes[id],
                            .reason = "the repair differs from the model at the sizes of the export"};
    }
    for (const BakedSymbol& baked : sizes_.baked) {
        const Atom* batch = baked.is_batch ? symbol_like(*baked.symbol) : nullptr;
        const std::optional<SampleFault> fault =
            batch != nullptr ? follow_samples(repaired, *batch, within_samples) : std::nullopt;
        if (fault)
            return Obstacle{.node = own.nodes[fault->node],
                            .reason = "it was not proved that the repair keeps the samples apart"};
    }
    return std::nullopt;
}

}  // namespace shapeproof::core::repair
