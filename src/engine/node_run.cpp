#include "engine/node_run.h"

#include <algorithm>

namespace shapeproof::core {

NodeRun::NodeRun(Engine& engine, NodeId id)
    : engine_(engine),
      id_(id),
      op_(engine.graph().nodes[id], engine.graph().operators[engine.graph().nodes[id].op],
          {&values_, &statements_, &cases_, &symbols_, &flow_}) {}

Constraint NodeRun::constraint(Constraint::Kind kind, Cond condition, std::string_view text) {
    Constraint result{kind, condition, id_, engine_.position(), std::string(text)};
    constexpr std::size_t most_shown = 16;
    const std::span<const ValueId> inputs = engine_.graph().nodes[id_].inputs;
    for (const ValueId input : inputs.first(std::min(inputs.size(), most_shown)))
        result.inputs.push_back(input != absent ? &engine_.stored(input) : nullptr);
    return result;
}

}  // namespace shapeproof::core
