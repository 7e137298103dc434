#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "dialects/paddle/legacy/program.h"

namespace shapeproof::core::paddle::legacy {

/// The domain of the ops that have no counterpart in `pd_op`.
inline constexpr std::string_view own_domain = "pd_legacy";

/// Adds nodes in static single assignment form, and follows which value each variable holds.
///
/// Invariant: no two values have one name. After `finish`, a variable's name is that of the input or parameter that it
/// starts as, or else of the value that it ends with.
/// Example: a counter `i` is `i` after its loop, and its earlier values are `i.1`, `i.2` and `i.3`.
class GraphBuilder {
public:
    struct Draft {
        std::string_view domain = "pd_op";
        std::string_view type;
        std::vector<ValueId> inputs = {};
        std::vector<ValueId> outputs = {};
        std::vector<Attribute> attributes = {};
        /// The op in the file that the node is named after, if any.
        const Operation* origin = nullptr;
    };

    GraphBuilder(const Program& program, Graph& graph);

    /// Where nodes and values go.
    BlockId block = 0;

    /// The outputs come from `write` or `new_list`, and may be `absent`.
    void add_node(const Draft& draft);
    /// Makes the variable an input of the graph.
    void feed(VariableId variable);

    /// What the variable holds; `absent` if it was never assigned.
    ValueId held(VariableId variable);
    /// The same, but a variable that was never assigned gives a value that leaves the verdict unknown.
    ValueId read(VariableId variable);
    /// A new value, which the variable now holds.
    ValueId write(VariableId variable);
    void restore(VariableId variable, ValueId value) { held_[variable] = value; }
    /// A value for a list that has this variable in it.
    ValueId new_list(VariableId member);

    void finish();

private:
    ValueId new_value(std::string_view name, BlockId home);
    ValueId new_source(VariableId variable);

    const Program& program_;
    Graph& graph_;
    /// By variable: what it holds now, the input or parameter that it starts as, and the first value written to it.
    std::vector<ValueId> held_;
    std::vector<ValueId> sources_;
    std::vector<ValueId> first_;
    std::vector<const Operation*> origins_;  // by node
    /// With the last number that was added to each.
    std::map<std::string_view, std::size_t> names_;
};

}  // namespace shapeproof::core::paddle::legacy
