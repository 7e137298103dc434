#pragma once

#include "engine/engine.h"

namespace shapeproof::core {

class NodeRun;

/// What every part of a node's run refers to.
class NodePart {
public:
    NodePart(NodeRun& run, Op& op, Engine& engine, NodeId id)
        : run_(run),
          op_(op),
          engine_(engine),
          log_(engine.log()),
          facts_(engine.facts()),
          id_(id),
          node_(engine.graph().nodes[id]) {}

protected:
    [[nodiscard]] const DeclaredType* declared(std::span<const ValueId> values, Int index) const {
        engine_.forbid_sharing_run();
        const ValueId id = index >= 0 && index < std::ssize(values) ? values[static_cast<std::size_t>(index)] : absent;
        return id != absent ? engine_.graph().values[id].declared : nullptr;
    }

    NodeRun& run_;
    Op& op_;
    Engine& engine_;
    ConstraintLog& log_;
    Facts& facts_;
    NodeId id_;
    const Node& node_;
};

}  // namespace shapeproof::core
