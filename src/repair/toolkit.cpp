#include "repair/toolkit.h"

#include "graph/build.h"
#include "op/dialect.h"

namespace shapeproof::core::repair {

Flows::Flows(const Graph& graph) : graph_(graph) {
    for (const Operator& op : graph.operators) {
        const bool has_rules = op.dialect->repair_toolkit != nullptr && op.version != function_call;
        rules_.push_back(has_rules ? op.dialect->repair_toolkit().flow_rule(op) : nullptr);
    }
}

AxisFlow Flows::of(NodeId id, KnownValues& values) const {
    const Node& node = graph_.nodes[id];
    try {
        return rules_[node.op] != nullptr ? rules_[node.op]({graph_, node, values}) : AxisFlow();
    } catch (const Undecided&) {
        return {};
    }
}

}  // namespace shapeproof::core::repair
