#include <algorithm>

#include "api/analysis_state.h"
#include "api/loading.h"
#include "compare/second_graph.h"
#include "rules/computation.h"

namespace shapeproof {
namespace {

using core::Access;

/// A claim about an input of the second model that the first one's declaration makes true.
struct Declared {
    Condition claim;
    std::string message;
};

/// The first model's symbols can't tell of sizes that its declarations rule out. `is_whole` is cleared where some are
/// left that no claim states.
std::vector<Declared> declarations_of(core::Session& first, const core::SecondGraph& second, const Options& options,
                                      bool& is_whole) {
    std::vector<Declared> result;
    const core::Graph& graph = second.graph();
    for (std::size_t i = 0; i < second.partners().size(); ++i) {
        const std::size_t partner = second.partners()[i];
        const std::string name(core::input_name(first.graph(), partner));
        const core::Tensor& tensor = first.symbols().input_tensors()[static_cast<core::Int>(partner)];
        const core::DeclaredType* declared = graph.values[graph.blocks[0].inputs[i]].declared;
        if (options.shapes.contains(name) || !tensor.ranked) continue;
        if (declared == nullptr || !declared->ranked || declared->dims.size() != tensor.dims.size()) {
            is_whole = false;
            continue;
        }
        const core::DeclaredType* own = first.graph().values[first.graph().blocks[0].inputs[partner]].declared;
        for (std::size_t axis = 0; own != nullptr && axis < own->dims.size(); ++axis) {
            const core::Int size = own->dims[axis].size;
            if (size < 0 || declared->dims[axis].size == size) continue;
            result.push_back(
                {Dim::of(std::string(core::input_name(graph, i)), static_cast<core::Int>(axis)) == size,
                 "axis " + std::to_string(axis) + " of the input " + name + " must be " + std::to_string(size)});
        }
    }
    return result;
}

/// For a dim that is fixed in the first model and not in the second. The sizes are of the second one's symbols.
void find_freed_dims(core::Session& first, const core::SecondGraph& second, const Model& after, const Options& options,
                     Comparison& result) {
    bool is_whole = true;
    const std::vector<Declared> declarations = declarations_of(first, second, options, is_whole);
    if (!is_whole) result.widening = Widening::unknown;
    if (declarations.empty()) return;
    Analysis own(after, {.portable = options.portable, .rules = options.rules});
    Access::state(own).session.budget().deadline = first.budget().deadline;
    for (const Declared& declared : declarations) {
        Answer answer = own.prove(declared.claim);
        if (answer.outcome == Outcome::unknown) result.widening = Widening::unknown;
        if (answer.outcome != Outcome::refuted) continue;
        result.widening = Widening::yes;
        result.newly_accepted = {std::move(answer.counterexample), {{}, declared.message}};
        return;
    }
}

/// A transformation that makes shapes static can keep the runtime from loading a model whose kernels would still run.
void doubt_loading(core::Session& first, core::SecondGraph& second, Comparison& result) {
    const std::vector<Unknown> doubts = core::doubts_on_loading(first, second.graph(), second.engine());
    if (doubts.empty()) return;
    if (result.widening == Widening::yes) {
        result.widening = Widening::unknown;
        result.newly_accepted.reset();
    }
    if (result.outcome != Outcome::proved) return;
    const std::vector<Unknown> old = core::doubts_on_loading(first, first.graph(), first.engine());
    for (const Unknown& doubt : doubts) {
        const auto same = [&](const Unknown& other) {
            return other.place.node == doubt.place.node && other.reason == doubt.reason;
        };
        if (!first.budget().expired() && std::ranges::any_of(old, same)) continue;
        result.outcome = Outcome::unknown;
        result.reason = doubt.place.node.empty() ? doubt.reason : doubt.place.node + ": " + doubt.reason;
        return;
    }
}

}  // namespace

Comparison compare(const Model& before, const Model& after, const Options& options) {
    Analysis analysis(before, options);
    core::Prover& first = Access::state(analysis).prover;
    Comparison result;
    try {
        core::SecondGraph second(first.session(), Access::graph(after), options);
        result.assumptions = core::assumptions_of(first.session());
        core::check_preservation(first, second, core::computation_of, result);
        core::find_widening(first, second, result);
        if (result.widening != Widening::yes) find_freed_dims(first.session(), second, after, options, result);
        doubt_loading(first.session(), second, result);
    } catch (const core::Undecided& stop) {
        if (result.outcome == Outcome::unknown) result.reason = stop.reason;
    }
    result.symbols = analysis.symbols();
    return result;
}

}  // namespace shapeproof
