#pragma once

#include "engine/case_splitter.h"
#include "engine/node_flow.h"
#include "engine/node_operands.h"
#include "engine/node_statements.h"
#include "engine/node_symbols.h"

namespace shapeproof::core {

/// The `Op` that one node's rule gets, with the parts behind it.
class NodeRun {
public:
    NodeRun(Engine& engine, NodeId id);

    /// Sets the node's results. False if it must fail.
    bool apply(const AnyRule& rule) { return cases_.apply(rule); }

    [[nodiscard]] CaseSplitter& cases() { return cases_; }
    [[nodiscard]] NodeOperands& values() { return values_; }
    [[nodiscard]] NodeFlow& flow() { return flow_; }
    /// A constraint of this node, with its inputs as they are now.
    Constraint constraint(Constraint::Kind kind, Cond condition, std::string_view text);

private:
    [[nodiscard]] NodePart part() { return {*this, op_, engine_, id_}; }

    Engine& engine_;
    NodeId id_;
    Op op_;
    CaseSplitter cases_{part()};
    NodeOperands values_{part()};
    NodeStatements statements_{part()};
    NodeSymbols symbols_{part()};
    NodeFlow flow_{part()};
};

}  // namespace shapeproof::core
