#include "api/wording.h"

#include <fmt/core.h>

#include "diagnose/attribute_faults.h"
#include "engine/constraint_text.h"
#include "op/dialect.h"

namespace shapeproof::core {
namespace {

std::string reason_of(Engine& engine, const Proof& proof) {
    using Why = Proof::Why;
    const auto gap = [&] {
        const Unknown unknown = in_words(engine, *proof.gap);
        return unknown.place.node + ": " + unknown.reason;
    };
    switch (proof.why) {
        case Why::stopped: return proof.stop.reason + (proof.gap ? "; see " + gap() : "");
        case Why::on_contents: return "it depends on tensor contents";
        case Why::on_unknown_size: return "it depends on a size that is not known";
        case Why::may_not_run: return "it fails at sizes that are not known to run, because of " + gap();
        case Why::tied_branches:
            return "it fails at sizes that run only if contents steer several branches, whose conditions may be tied";
        case Why::no_size_runs: return "the graph runs at no size";
        case Why::no_contents_run: return "no tensor contents let the graph run";
        case Why::dead_scope: return "the facts of the open scopes never hold";
        case Why::none: break;
    }
    return {};
}

std::string words_for_replaceable_constants(const Graph& graph) {
    if (graph.dialect == nullptr || graph.dialect->replaceable_constants == nullptr) return {};
    std::vector<std::string> names;
    for (const ValueId id : graph.dialect->replaceable_constants(graph)) names.emplace_back(graph.values[id].name);
    if (names.empty()) return {};
    return names.size() == 1
               ? "the input " + names[0] + " has an initializer, and is taken as that constant"
               : "the inputs " + in_a_sentence(names, 2) + " have initializers, and are taken as constants";
}

}  // namespace

std::string in_a_sentence(const std::vector<std::string>& items, std::size_t most) {
    const std::size_t named = items.size() <= most + 1 ? items.size() : most;
    std::string text;
    for (std::size_t i = 0; i < named; ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    return named < items.size() ? text + " and " + std::to_string(items.size() - named) + " more" : text;
}

Place place_of(const Graph& graph, NodeId node, std::size_t position) {
    if (node == absent) return {};
    return {graph.label(node), spelling_of(graph.operators[graph.nodes[node].op]),
            std::string(graph.nodes[node].source), position};
}

Requirement in_words(const Graph& graph, const Constraint& constraint, Printer& printer, const Point* point) {
    ConstraintText text(printer, point);
    Requirement result{place_of(graph, constraint), text.message(constraint)};
    if (constraint.condition.formula() != nullptr) result.condition = printer.text(constraint.condition);
    for (const ValueInfo* input : constraint.inputs)
        result.input_shapes.push_back(input != nullptr ? text.of(*input) : "none");
    return result;
}

Unknown in_words(Engine& engine, const Gap& gap) {
    const Graph& graph = engine.graph();
    Unknown unknown{place_of(graph, *gap.constraint), gap.constraint->text};
    if (gap.symbol == nullptr) return unknown;
    Printer printer;
    std::string message = ConstraintText(printer).message(*gap.constraint);
    // This printer's names would stand for other things than the same names in the rest of the answer.
    if (!printer.definitions().empty()) message = "the node's requirement on its sizes holds";
    const Engine::SymbolOrigin origin = engine.origin_of(*gap.symbol);
    unknown.reason = "it is not known whether " + message + "; " + std::string(gap.symbol->name);
    if (origin.node != absent) unknown.reason += " comes from " + graph.label(origin.node);
    unknown.reason += ": " + origin.reason;
    return unknown;
}

std::vector<Unknown> in_words(Engine& engine, const std::vector<Gap>& gaps) {
    std::vector<Unknown> unknowns;
    for (const Gap& gap : gaps) unknowns.push_back(in_words(engine, gap));
    return unknowns;
}

Unknown in_words(const Graph& graph, const LoadFault& fault) {
    return {place_of(graph, fault.node, fault.position), fault.message};
}

std::string in_words(const AttributeFault& fault) {
    if (!fault.value || !fault.better) return "without the attribute " + fault.name + " the inputs would fit";
    return fmt::format("the attribute {} is {}{}, and with {}={} the inputs would fit", fault.name, *fault.value,
                       fault.is_default ? " by default" : "", fault.name, *fault.better);
}

Answer in_words(Engine& engine, const Proof& proof) {
    Answer answer{proof.outcome, {}, reason_of(engine, proof), proof.stop.limit};
    // Rules that the time limit stopped leave a gap.
    if (proof.gap && engine.budget().expired()) answer.limit = Limit::time;
    if (proof.outcome == Outcome::refuted)
        answer.counterexample = sizes_at(engine.symbols().inputs(), proof.counterexample);
    return answer;
}

Sizes sizes_at(const Symbols& symbols, const Point& point) {
    const Evaluator evaluator(point);
    Sizes sizes;
    sizes.reserve(symbols.size());
    for (const Atom* symbol : symbols) sizes.emplace_back(symbol->name, evaluator.get(*symbol));
    return sizes;
}

std::vector<Symbol> ranges_of(AnalysisContext& context) {
    std::vector<Symbol> ranges;
    for (const Atom* symbol : context.symbols().inputs())
        ranges.push_back(
            {std::string(symbol->name), values_of(*symbol).lo, context.assumptions().greatest_of(*symbol)});
    return ranges;
}

std::vector<std::string> assumptions_of(AnalysisContext& context) {
    std::vector<std::string> texts;
    for (const Assumption& assumption : context.assumptions().all()) texts.push_back(assumption.text);
    if (std::string constants = words_for_replaceable_constants(context.graph()); !constants.empty())
        texts.push_back(std::move(constants));
    texts.emplace_back("element counts fit int64");
    return texts;
}

}  // namespace shapeproof::core
