#include "diagnose/trace.h"

#include <algorithm>

#include "graph/build.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

using Part = Spot::Part;

std::size_t output_index(const Node& node, ValueId value) {
    return static_cast<std::size_t>(std::find(node.outputs.begin(), node.outputs.end(), value) - node.outputs.begin());
}

std::optional<Dim> result_at(const Probe::Outcome& outcome, const Node& node, const Spot& spot) {
    const auto index = static_cast<Int>(output_index(node, spot.value));
    return index < outcome.results.count() ? number_at(outcome.results[index], spot) : std::nullopt;
}

}  // namespace

Tracer::Tracer(Session& session, Probe& probe, Form form)
    : graph_(session.graph()), engine_(session.engine()), probe_(probe), form_(std::move(form)) {}

std::vector<Tracer::Step> Tracer::trace(const Spot& target, std::size_t most_visits) {
    struct Visit {
        Spot spot;
        Sources sources;
        std::size_t next = 0;
    };
    std::vector<Step> steps;
    std::map<Spot, std::size_t> step_of;
    std::vector<Visit> path{{target, sources_of(target)}};
    for (std::size_t visits = 1; !path.empty();) {
        Visit& visit = path.back();
        if (visit.next < visit.sources.spots.size()) {
            const Spot source = visit.sources.spots[visit.next++];
            if (!step_of.contains(source))
                path.push_back({source, ++visits <= most_visits ? sources_of(source) : Sources{}});
            continue;
        }
        if (visit.sources.handed_on) {
            step_of[visit.spot] = step_of.at(visit.sources.spots[0]);
        } else {
            Step step{visit.spot};
            for (const Spot& source : visit.sources.spots) step.from.push_back(step_of.at(source));
            std::sort(step.from.begin(), step.from.end());
            step.from.erase(std::unique(step.from.begin(), step.from.end()), step.from.end());
            step_of[visit.spot] = steps.size();
            steps.push_back(std::move(step));
        }
        path.pop_back();
    }
    return steps;
}

bool Tracer::has_number(const Spot& spot, Dim number) {
    const std::optional<Dim> there = probe_.number(spot);
    return there && (there->is(number) || form_(*there).is(form_(number)));
}

/// Such as the batch in a flattened size, which multiplies and then divides.
bool Tracer::cancels_out(const Spot& source, Dim number) {
    const Dim result = form_(number);
    const Symbols symbols = symbols_in(form_(*probe_.number(source)));
    const auto stays = [&](const Atom* symbol) { return mentions(result, *symbol) || mentions(number, *symbol); };
    return !symbols.empty() && contents_of(result).inputs_only() && std::none_of(symbols.begin(), symbols.end(), stays);
}

Tracer::Sources Tracer::sources_of(const Spot& spot) {
    const NodeId id = graph_.values[spot.value].producer;
    if (id == absent) return {};
    const Node& node = graph_.nodes[id];
    if (Sources inner = from_blocks(spot, node); !inner.spots.empty()) return inner;
    const std::optional<Dim> number = probe_.number(spot);
    if (!number) return of_contents(spot, id);
    // Equal constants may be chance, but equal expressions are not. The oldest value makes the shortest story.
    if (!form_(*number).is_constant()) {
        std::optional<Spot> oldest;
        for (const Spot& source : probe_.numbers_of(id)) {
            if ((!oldest || source.value < oldest->value) && has_number(source, *number)) oldest = source;
        }
        if (oldest) return {{*oldest}, true};
    }
    Sources sources = from_probing(spot, id, *number);
    if (sources.spots.empty()) sources.spots = sharing_symbols(id, *number);
    return sources;
}

Tracer::Sources Tracer::from_blocks(const Spot& spot, const Node& node) {
    const std::vector<BlockId> blocks = blocks_of(node);
    // A loop's body holds only what is true of one trip.
    if (blocks.size() < 2 && graph_.operators[node.op].version != function_call) return {};
    const std::size_t index = output_index(node, spot.value);
    const std::optional<Dim> number = probe_.number(spot);
    Sources sources;
    for (const BlockId block : blocks) {
        const std::vector<ValueId>& results = graph_.blocks[block].outputs;
        if (index >= results.size() || results[index] == absent) continue;
        const Spot inner{results[index], spot.part, spot.index};
        if (!number || probe_.number(inner)) sources.spots.push_back(inner);
    }
    const auto same = [&](const Spot& inner) { return !number || has_number(inner, *number); };
    sources.handed_on = !sources.spots.empty() && std::all_of(sources.spots.begin(), sources.spots.end(), same);
    if (sources.handed_on) sources.spots.resize(1);
    return sources;
}

Tracer::Sources Tracer::from_probing(const Spot& spot, NodeId id, Dim number) {
    const Node& node = graph_.nodes[id];
    const Atom& marker = probe_.marker();
    std::vector<Spot> candidates = probe_.numbers_of(id);
    std::stable_partition(candidates.begin(), candidates.end(), [&](const Spot& s) { return has_number(s, number); });
    Sources sources;
    std::optional<Spot> checked_alike;
    for (const Spot& source : candidates) {
        const Probe::Outcome outcome = probe_.run(id, {source}, marker.self);
        const std::optional<Dim> result = result_at(outcome, node, spot);
        const bool alike = has_number(source, number);
        if (result && result->is(marker.self)) {
            if (alike) return {{source}, true};
            // Such as a -1 in a target shape: any other number there would be the result, but this one isn't.
            if (probe_.number(source)->is_constant()) continue;
        }
        if (result && mentions(*result, marker) && !cancels_out(source, number)) sources.spots.push_back(source);
        const auto checks = [&](Cond condition) { return mentions(condition, marker); };
        if (alike && !checked_alike && source.part == spot.part &&
            std::any_of(outcome.conditions.begin(), outcome.conditions.end(), checks))
            checked_alike = source;
    }
    for (const Spot& contents : contents_used(spot, id, number)) sources.spots.push_back(contents);
    // Where two operands must agree, the rule may take the number from either, so that neither seems to matter.
    if (sources.spots.empty() && checked_alike) return {{*checked_alike}, true};
    sources.handed_on = sources.spots.size() == 1 && has_number(sources.spots[0], number);
    return sources;
}

std::vector<Spot> Tracer::contents_used(const Spot& spot, NodeId id, Dim number) {
    constexpr std::size_t most_inputs = 16;
    const Node& node = graph_.nodes[id];
    const Symbols symbols = symbols_in(number);
    const bool reads_data = std::any_of(symbols.begin(), symbols.end(), [&](const Atom* symbol) {
        return symbol->symbol_kind == SymbolKind::data && engine_.origin_of(*symbol).node == id;
    });
    std::vector<Spot> used;
    for (const ValueId input : node.inputs.first(std::min(node.inputs.size(), most_inputs))) {
        if (input == absent) continue;
        const Tensor& tensor = engine_.stored(input).tensor;
        const Spot contents{input, Part::contents};
        if (reads_data && tensor.origin == Origin::data && !tensor.elements) {
            used.push_back(contents);
        } else if (tensor.reals && !tensor.reals->empty()) {
            const std::optional<Dim> with = result_at(probe_.run(id, {}, 0), node, spot);
            const std::optional<Dim> without = result_at(probe_.run(id, {contents}, 0), node, spot);
            if (with && (!without || !without->is(*with))) used.push_back(contents);
        }
    }
    return used;
}

Tracer::Sources Tracer::of_contents(const Spot& spot, NodeId id) {
    if (engine_.stored(spot.value).tensor.origin == Origin::data) return {};
    Sources sources;
    for (const ValueId input : graph_.nodes[id].inputs) {
        if (input == absent) continue;
        const Tensor& tensor = engine_.stored(input).tensor;
        if (tensor.reals && !tensor.reals->empty()) sources.spots.push_back({input, Part::contents});
        for (Int i = 0; tensor.elements && i < tensor.elements->count(); ++i) {
            if (!(*tensor.elements)[i].is_constant()) sources.spots.push_back({input, Part::element, i});
        }
    }
    sources.handed_on = sources.spots.size() == 1;
    return sources;
}

std::vector<Spot> Tracer::sharing_symbols(NodeId id, Dim number) {
    std::vector<Spot> candidates = probe_.numbers_of(id);
    // A subgraph or a sequence may bring in a symbol that no operand shows.
    const std::size_t operands = candidates.size();
    std::vector<Spot> sources;
    for (const Atom* symbol : symbols_in(number)) {
        const auto has = [&](const Spot& spot) { return mentions(*probe_.number(spot), *symbol); };
        auto found = std::find_if(candidates.begin(), candidates.end(), has);
        if (found == candidates.end() && candidates.size() == operands && symbol->symbol_kind == SymbolKind::input) {
            for (const ValueId input : graph_.blocks[0].inputs) {
                const Tensor& tensor = engine_.stored(input).tensor;
                for (Int axis = 0; tensor.ranked && axis < tensor.dims.count(); ++axis)
                    candidates.push_back({input, Part::axis, axis});
            }
            found = std::find_if(candidates.begin(), candidates.end(), has);
        }
        if (found != candidates.end()) sources.push_back(*found);
    }
    return sources;
}

}  // namespace shapeproof::core
