#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::repair {

/// One edit that helps a model to load. Its ids are those of the edited graph.
struct Mending {
    enum class Kind : std::uint8_t {
        remedy,       // the refusal's own
        annotation,   // what was false of the declared shape of `value` is gone
        rank,         // `value`, of a subgraph, has a declared rank
        constant,     // `value` is stored inside the model
        call_inlined  // the nodes of a function's body stand in place of its call
    };

    Kind kind = Kind::remedy;
    NodeId node = absent;
    ValueId value = absent;
    Remedy remedy;
};

/// Makes the edits to `graph` that the report calls for. `analysed` has run on `graph` as it reads back when written.
/// One fault may hide another, so a caller repeats this until it does nothing.
std::vector<Mending> mend(Graph& graph, Engine& analysed, const LoadReport& report);

/// Gives the inputs these dims, and drops the shapes that are declared for all other values. True if an inner
/// value had one.
bool declare_inputs(Graph& graph, const List<Tensor>& inputs);
/// Declares the outputs with the dims that an analysis of the graph gives them.
void declare_outputs(Graph& graph, const List<Tensor>& outputs);

}  // namespace shapeproof::core::repair
