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

void doubt_widening(Comparison& result) {
    result.widening = Widening::unknown;
    result.newly_accepted.reset();
}

/// A transformation that makes shapes static can keep the runtime from loading a model whose kernels would still run.
/// The same doubt about the first model is no excuse, since it may be needless there.
void doubt_loading(core::Session& first, core::SecondGraph& second, Comparison& result) {
    if (result.widening == Widening::no && !core::doubts_on_loading(first, first.graph(), first.engine()).empty())
        doubt_widening(result);
    const std::vector<Unknown> doubts = core::doubts_on_loading(first, second.graph(), second.engine());
    if (doubts.empty()) return;
    if (result.widening == Widening::yes) doubt_widening(result);
    if (result.outcome != Outcome::proved) return;
    const auto& [place, reason] = doubts[0];
    result.outcome = Outcome::unknown;
    result.reason = place.node.empty() ? reason : place.node + ": " + reason;
}

/// A limit that is reached here leaves the outcome alone.
void find_any_widening(core::Prover& first, core::SecondGraph& second, const Model& after, const Options& options,
                       Comparison& result) {
    try {
        core::find_widening(first, second, result);
        if (result.widening != Widening::yes) find_freed_dims(first.session(), second, after, options, result);
    } catch (const core::Undecided&) {
        doubt_widening(result);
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
        find_any_widening(first, second, after, options, result);
        doubt_loading(first.session(), second, result);
    } catch (const core::Undecided& stop) {
        // A proof stands only once all its steps are done.
        if (result.outcome == Outcome::proved) result.outcome = Outcome::unknown;
        if (result.outcome == Outcome::unknown) result.reason = stop.reason;
        doubt_widening(result);
    }
    result.symbols = analysis.symbols();
    return result;
}

}  // namespace shapeproof
