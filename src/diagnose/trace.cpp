#include "diagnose/trace.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"
#include "dim/symbols.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

using Part = NumberRef::Part;

std::size_t output_index(const Node& node, ValueId value) {
    return static_cast<std::size_t>(std::find(node.outputs.begin(), node.outputs.end(), value) - node.outputs.begin());
}

std::optional<Dim> result_at(const Probe::Outcome& outcome, const Node& node, const NumberRef& ref) {
    const auto index = static_cast<Int>(output_index(node, ref.value));
    return index < outcome.results.count() ? number_at(outcome.results[index], ref) : std::nullopt;
}

struct RefHash {
    std::size_t operator()(const NumberRef& ref) const {
        return mix(mix(ref.value, static_cast<std::size_t>(ref.part)), ref.index);
    }
};

/// Small constants may be axes or flags, and huge ones open ends. The others are lengths, which differ only in sign.
Int class_of_constant(Int value) {
    constexpr Int small = limits::rank;
    if (magnitude(value) <= small) return value;
    return (value > 0 ? 1 : -1) * (magnitude(value) < INT32_MAX ? small + 1 : small + 2);
}

}  // namespace

Tracer::Tracer(Engine& engine, Probe& probe, Form form)
    : graph_(engine.graph()), engine_(engine), probe_(probe), form_(std::move(form)) {}

std::vector<Tracer::Step> Tracer::trace(const NumberRef& target, std::size_t most_visits) {
    struct Visit {
        NumberRef ref;
        Sources sources;
        std::size_t next = 0;
    };
    std::vector<Step> steps;
    boost::unordered_flat_map<NumberRef, std::size_t, RefHash> step_of;
    std::vector<Visit> path{{target, sources_of(target)}};
    for (std::size_t visits = 1; !path.empty();) {
        Visit& visit = path.back();
        if (visit.next < visit.sources.refs.size()) {
            const NumberRef source = visit.sources.refs[visit.next++];
            if (!step_of.contains(source))
                path.push_back({source, ++visits <= most_visits ? sources_of(source) : Sources{}});
            continue;
        }
        if (visit.sources.handed_on) {
            const std::size_t step = step_of.at(visit.sources.refs[0]);
            step_of[visit.ref] = step;
        } else {
            Step step{visit.ref};
            step.from.reserve(visit.sources.refs.size());
            for (const NumberRef& source : visit.sources.refs) step.from.push_back(step_of.at(source));
            std::sort(step.from.begin(), step.from.end());
            step.from.erase(std::unique(step.from.begin(), step.from.end()), step.from.end());
            step_of[visit.ref] = steps.size();
            steps.push_back(std::move(step));
        }
        path.pop_back();
    }
    return steps;
}

bool Tracer::has_number(const NumberRef& ref, Dim number) {
    const std::optional<Dim> there = probe_.number(ref);
    // Two expressions that differ by a constant stay apart.
    if (there && there->poly() == number.poly()) return there->is(number);
    return there && form_(*there).is(form_(number));
}

/// Such as the batch in a flattened size, which multiplies and then divides.
bool Tracer::cancels_out(const NumberRef& source, Dim number) {
    const Dim result = form_(number);
    const Symbols symbols = symbols_in(form_(*probe_.number(source)));
    const auto stays = [&](const Atom* symbol) { return mentions(result, *symbol) || mentions(number, *symbol); };
    return !symbols.empty() && summary_of(result).inputs_only() && std::none_of(symbols.begin(), symbols.end(), stays);
}

Tracer::Sources Tracer::sources_of(const NumberRef& ref) {
    const NodeId id = graph_.values[ref.value].producer;
    if (id == absent) return {};
    const Node& node = graph_.nodes[id];
    if (Sources inner = from_blocks(ref, node); !inner.refs.empty()) return inner;
    const std::optional<Dim> number = probe_.number(ref);
    if (!number) return of_contents(ref, id);
    // Equal constants may be chance, but equal expressions are not. The oldest value makes the shortest story.
    if (!form_(*number).is_constant()) {
        std::optional<NumberRef> oldest;
        for (const NumberRef& source : probe_.numbers_of(id)) {
            if (oldest && source.value >= oldest->value) continue;
            if (!probe_.number(source)->is_constant() && has_number(source, *number)) oldest = source;
        }
        if (oldest) return {{*oldest}, true};
    }
    Sources sources = from_like_node(ref, id, *number);
    if (sources.refs.empty()) sources.refs = sharing_symbols(id, *number);
    return sources;
}

Tracer::Sources Tracer::from_blocks(const NumberRef& ref, const Node& node) {
    const std::vector<BlockId> blocks = blocks_of(node);
    // A loop's body holds only what is true of one trip.
    if (blocks.size() < 2 && graph_.operators[node.op].version != function_call) return {};
    const std::size_t index = output_index(node, ref.value);
    const std::optional<Dim> number = probe_.number(ref);
    Sources sources;
    for (const BlockId block : blocks) {
        const std::vector<ValueId>& results = graph_.blocks[block].outputs;
        if (index >= results.size() || results[index] == absent) continue;
        const NumberRef inner{results[index], ref.part, ref.index};
        if (!number || probe_.number(inner)) sources.refs.push_back(inner);
    }
    const auto same = [&](const NumberRef& inner) { return !number || has_number(inner, *number); };
    sources.handed_on = !sources.refs.empty() && std::all_of(sources.refs.begin(), sources.refs.end(), same);
    if (sources.handed_on) sources.refs.resize(1);
    return sources;
}

/// Probing runs a rule once for each number of the operands, which is too slow for every node of a long chain.
Tracer::Sources Tracer::from_like_node(const NumberRef& ref, NodeId id, Dim number) {
    constexpr std::size_t most_probed_singly = 500;
    constexpr std::size_t most_inputs = 16;
    const Node& node = graph_.nodes[id];
    if (++probed_numbers_ <= most_probed_singly || node.inputs.size() > most_inputs ||
        !summary_of(number).inputs_only() || !blocks_of(node).empty())
        return from_probing(ref, id, number);
    describe(ref, node, number);
    if (const auto known = by_description_.find(description_); known != by_description_.end()) {
        Sources sources = known->second;
        for (NumberRef& source : sources.refs) source.value = node.inputs[source.value];
        sources.handed_on = sources.refs.size() == 1 && has_number(sources.refs[0], number);
        return sources;
    }
    const Sources sources = from_probing(ref, id, number);
    for (NumberRef& source : by_description_.try_emplace(description_, sources).first->second.refs)
        source.value = static_cast<ValueId>(std::ranges::find(node.inputs, source.value) - node.inputs.begin());
    return sources;
}

/// The op and its attributes, and of each number at the node its class and the first number that is the same.
void Tracer::describe(const NumberRef& ref, const Node& node, Dim number) {
    description_ = {node.op, std::bit_cast<std::intptr_t>(node.attributes.data()),
                    static_cast<Int>(output_index(node, ref.value)), static_cast<Int>(ref.part), ref.index};
    described_.clear();
    const auto add = [&](Dim dim) {
        const Dim form = dim.is_constant() ? dim : form_(dim);
        const auto same = std::ranges::find_if(described_, [&](Dim earlier) { return earlier.is(form); });
        description_.push_back((2 * (same - described_.begin())) + (dim.is_constant() ? 1 : 0));
        description_.push_back(dim.is_constant() ? class_of_constant(dim.offset())
                                                 : std::bit_cast<std::intptr_t>(summary_of(dim).sole_symbol));
        if (same == described_.end()) described_.push_back(form);
    };
    add(number);
    for (const ValueId input : node.inputs) {
        description_.push_back(input != absent ? std::ranges::find(node.inputs, input) - node.inputs.begin() : -1);
        if (input == absent) continue;
        const ValueInfo& value = engine_.stored(input);
        const Tensor& tensor = value.tensor;
        const bool is_plain = tensor.kind == ValueKind::tensor && tensor.ranked && !tensor.reals;
        description_.insert(description_.end(),
                            {is_plain ? 0 : std::bit_cast<std::intptr_t>(&value), static_cast<Int>(tensor.type),
                             tensor.dims.count(), tensor.elements ? tensor.elements->count() : -1});
        std::ranges::for_each(tensor.dims, add);
        if (tensor.elements) std::ranges::for_each(*tensor.elements, add);
    }
}

Tracer::Sources Tracer::from_probing(const NumberRef& ref, NodeId id, Dim number) {
    const Node& node = graph_.nodes[id];
    const Atom& marker = probe_.marker();
    std::vector<NumberRef> candidates = probe_.numbers_of(id);
    std::stable_partition(candidates.begin(), candidates.end(),
                          [&](const NumberRef& s) { return has_number(s, number); });
    Sources sources;
    std::optional<NumberRef> checked_alike;
    for (const NumberRef& source : candidates) {
        const Probe::Outcome outcome = probe_.run(id, {source}, marker.self);
        const std::optional<Dim> result = result_at(outcome, node, ref);
        const bool alike = has_number(source, number);
        if (result && result->is(marker.self)) {
            if (alike) return {{source}, true};
            // Such as a -1 in a target shape: any other number there would be the result, but this one isn't.
            if (probe_.number(source)->is_constant()) continue;
        }
        if (result && mentions(*result, marker) && !cancels_out(source, number)) sources.refs.push_back(source);
        const auto checks = [&](Cond condition) { return mentions(condition, marker); };
        if (alike && !checked_alike && source.part == ref.part &&
            std::any_of(outcome.conditions.begin(), outcome.conditions.end(), checks))
            checked_alike = source;
    }
    for (const NumberRef& contents : contents_used(ref, id, number)) sources.refs.push_back(contents);
    // Where two operands must agree, the rule may take the number from either, so that neither seems to matter.
    if (sources.refs.empty() && checked_alike) return {{*checked_alike}, true};
    sources.handed_on = sources.refs.size() == 1 && has_number(sources.refs[0], number);
    return sources;
}

std::vector<NumberRef> Tracer::contents_used(const NumberRef& ref, NodeId id, Dim number) {
    constexpr std::size_t most_inputs = 16;
    const Node& node = graph_.nodes[id];
    const Symbols symbols = symbols_in(number);
    const bool reads_data = std::any_of(symbols.begin(), symbols.end(), [&](const Atom* symbol) {
        return symbol->symbol_kind == SymbolKind::data && engine_.origin_of(*symbol).node == id;
    });
    std::vector<NumberRef> used;
    for (const ValueId input : node.inputs.first(std::min(node.inputs.size(), most_inputs))) {
        if (input == absent) continue;
        const Tensor& tensor = engine_.stored(input).tensor;
        const NumberRef contents{input, Part::contents};
        if (reads_data && tensor.origin == Origin::data && !tensor.elements) {
            used.push_back(contents);
        } else if (tensor.reals && !tensor.reals->empty()) {
            const std::optional<Dim> with = result_at(probe_.run(id, {}, 0), node, ref);
            const std::optional<Dim> without = result_at(probe_.run(id, {contents}, 0), node, ref);
            if (with && (!without || !without->is(*with))) used.push_back(contents);
        }
    }
    return used;
}

Tracer::Sources Tracer::of_contents(const NumberRef& ref, NodeId id) {
    if (engine_.stored(ref.value).tensor.origin == Origin::data) return {};
    Sources sources;
    for (const ValueId input : graph_.nodes[id].inputs) {
        if (input == absent) continue;
        const Tensor& tensor = engine_.stored(input).tensor;
        if (tensor.reals && !tensor.reals->empty()) sources.refs.push_back({input, Part::contents});
        for (Int i = 0; tensor.elements && i < tensor.elements->count(); ++i) {
            if (!(*tensor.elements)[i].is_constant()) sources.refs.push_back({input, Part::element, i});
        }
    }
    sources.handed_on = sources.refs.size() == 1;
    return sources;
}

std::vector<NumberRef> Tracer::sharing_symbols(NodeId id, Dim number) {
    std::vector<NumberRef> candidates = probe_.numbers_of(id);
    // A subgraph or a sequence may bring in a symbol that no operand shows.
    const std::size_t operands = candidates.size();
    std::vector<NumberRef> sources;
    for (const Atom* symbol : symbols_in(number)) {
        const auto has = [&](const NumberRef& ref) { return mentions(*probe_.number(ref), *symbol); };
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
