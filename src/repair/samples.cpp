#include "repair/samples.h"

#include <algorithm>
#include <cctype>

#include "dim/polynomial.h"
#include "graph/nesting.h"
#include "op/dialect.h"
#include "repair/toolkit.h"

namespace shapeproof::core::repair {
namespace {

/// Absent unless the form of the two shows that the division is exact.
std::optional<Dim> plain_quotient(Dim dividend, Dim divisor) {
    if (divisor.is(0)) return std::nullopt;
    const Dim quotient = divisor.is_constant() ? floor_div(dividend, divisor) : divide(dividend, divisor).quotient;
    return (quotient * divisor).is(dividend) ? std::optional(quotient) : std::nullopt;
}

class SampleFollower final : private KnownValues {
public:
    SampleFollower(Oracle& oracle, const Atom& batch, const std::set<NodeId>& within_samples)
        : oracle_(oracle),
          graph_(oracle.graph()),
          batch_(batch),
          within_samples_(within_samples),
          flows_(graph_),
          states_(graph_.values.size()) {}
    SampleFollower(const SampleFollower&) = delete;
    SampleFollower& operator=(const SampleFollower&) = delete;
    ~SampleFollower() = default;

    std::optional<SampleFault> run() {
        for (const ValueId input : graph_.blocks[0].inputs) {
            const Shape& dims = tensor(input).dims;
            const auto found = std::ranges::find_if(dims, [&](Dim dim) { return dim.is(batch_.self); });
            if (found != dims.end()) states_[input].place = {found - dims.begin()};
        }
        for (const NodeId node : graph_.blocks[0].nodes) step(node);
        std::optional<SampleFault> worst;
        for (const ValueId output : graph_.blocks[0].outputs) {
            std::optional<SampleFault> fault = fault_of(output);
            if (fault && (!worst || fault->kind < worst->kind)) worst = fault;
        }
        return worst;
    }

private:
    using Kind = SampleFault::Kind;
    using FlowKind = AxisFlow::Kind;

    struct Place {
        Int axis = 0;
        Dim outer = 1;
        NodeId reshape = absent;
    };
    struct State {
        std::optional<Place> place;
        /// Where `node` is not absent: the first thing that went wrong on the way here.
        Kind kind = Kind::lost;
        NodeId node = absent;
        NodeId reshape = absent;
    };
    using Outcome = std::variant<Place, Kind>;

    const Tensor& tensor(ValueId value) override { return oracle_.engine().value(value).tensor; }
    std::optional<Int> at_export(Dim /*dim*/) override { return std::nullopt; }
    bool proves(Cond claim) { return claim.is_true() || (!claim.is_false() && oracle_.holds(claim, quota_)); }

    std::optional<Dim> quotient(Dim dividend, Dim divisor) {
        if (const std::optional<Dim> plain = plain_quotient(dividend, divisor)) return plain;
        return proves(divides(divisor, dividend)) ? std::optional(exact_div(dividend, divisor)) : std::nullopt;
    }

    std::optional<SampleFault> fault_of(ValueId output) {
        const State& state = states_[output];
        SampleFault fault{state.kind, &batch_, state.node, output, state.reshape};
        if (state.node == absent) {
            if (!state.place || state.place->reshape == absent ||
                tensor(output).dims[state.place->axis].is(batch_.self))
                return std::nullopt;
            fault = {Kind::merged, &batch_, state.place->reshape, output, state.place->reshape};
        }
        // Where the samples are all there, what was picked is something that they share, such as their positions.
        if (fault.kind == Kind::dropped && state.place) fault.kind = Kind::lost;
        if (fault.reshape != absent) fault.baked_size = tensor(graph_.nodes[fault.reshape].outputs[0]).dims[0].offset();
        return fault;
    }

    void step(NodeId id) {
        const Node& node = graph_.nodes[id];
        State merged;
        bool has_samples = false;
        for (const ValueId input : node.inputs) {
            if (input == absent) continue;
            const State& state = states_[input];
            has_samples = has_samples || state.place;
            if (state.node != absent && (merged.node == absent || state.kind < merged.kind)) merged = state;
        }
        merged.place.reset();
        const bool has_blocks = !node.attributes.empty() && !blocks_of(node).empty();
        if (!has_samples && !has_blocks && merged.node == absent) return;
        const AxisFlow flow = flows_.of(id, *this);
        if (flow.kind == FlowKind::measures) return;
        Int index = 0;
        for (const ValueId output : node.outputs) {
            ++index;
            if (output == absent) continue;
            State& state = states_[output] = merged;
            if (!has_samples && !has_blocks) continue;
            const Outcome outcome = has_blocks || !tensor(output).ranked ? Kind::lost : follow(id, flow, index - 1);
            if (const auto* place = std::get_if<Place>(&outcome)) {
                state.place = *place;
            } else if (state.node == absent) {
                state = {std::nullopt, std::get<Kind>(outcome), id, reshape_before(id)};
            }
        }
    }

    NodeId reshape_before(NodeId id) {
        for (const ValueId input : graph_.nodes[id].inputs) {
            if (input == absent || !states_[input].place) continue;
            return std::exchange(torn_by_, absent) == id ? id : states_[input].place->reshape;
        }
        return absent;
    }

    Outcome follow(NodeId id, const AxisFlow& flow, Int result) {
        const Node& node = graph_.nodes[id];
        const Shape& after = tensor(node.outputs[static_cast<std::size_t>(result)]).dims;
        if (flow.kind == FlowKind::unknown) return Kind::lost;
        if (within_samples_.contains(id)) return Place{};
        std::optional<Place> shared;
        for (Int i = 0; i < std::ssize(node.inputs); ++i) {
            const ValueId input = node.inputs[static_cast<std::size_t>(i)];
            if (input == absent || !states_[input].place) continue;
            Place place = *states_[input].place;
            if (flow.kind == FlowKind::regroups)
                return i == 0 ? regrouped(id, place, tensor(input).dims, after) : Kind::lost;
            const Int label = AxisFlow::label(flow.operands, i, place.axis);
            if (label == across)
                return i == 0 || flow.kind == FlowKind::joins ? moved(node, flow, i, after) : Kind::lost;
            const std::optional<Int> axis = AxisFlow::axis_of(flow.results, result, label);
            if (!axis || *axis >= after.count()) return Kind::lost;
            place.axis = *axis;
            if (shared && shared->axis != place.axis) return Kind::lost;
            if (shared && !proves(shared->outer == place.outer)) return Kind::lost;
            if (!shared) shared = place;
        }
        return *shared;
    }

    Outcome regrouped(NodeId id, Place place, const Shape& before, const Shape& after) {
        const Dim outer = product(before.slice(0, place.axis)) * place.outer;
        const bool led = place.axis == 0 && outer.is(1) && before[0].is(batch_.self);
        const bool is_baked = led && !after.empty() && after[0].is_constant();
        if (is_baked) place.reshape = id;
        // Most shapes show the place without the solver.
        for (const bool asks : {false, true}) {
            Dim ahead = 1;
            for (Int axis = 0; axis < after.count(); ahead *= after[axis++]) {
                const std::optional<Dim> rest = after[axis].is_constant() ? std::nullopt : plain_quotient(outer, ahead);
                if (!rest) continue;
                const Dim run = *rest * batch_.self;
                if (asks ? proves(divides(run, after[axis])) : plain_quotient(after[axis], run).has_value())
                    return Place{axis, *rest, axis == 0 ? absent : place.reshape};
            }
        }
        if (!is_baked || after[0].is(1)) return Kind::lost;
        torn_by_ = id;
        return Kind::mixed;
    }

    /// For an op that works along the axis of the samples. It may move whole batches.
    Outcome moved(const Node& node, const AxisFlow& flow, Int index, const Shape& after) {
        const ValueId input = node.inputs[static_cast<std::size_t>(index)];
        Place place = *states_[input].place;
        const Dim length = tensor(input).dims[place.axis];
        const bool is_alone = length.is(batch_.self);
        if (flow.kind == FlowKind::picks) {
            const std::optional<Shape>& picked = tensor(node.inputs[1]).elements;
            return is_alone && picked && std::ranges::all_of(*picked, &Dim::is_constant) ? Kind::dropped : Kind::lost;
        }
        if (flow.kind == FlowKind::resizes && is_alone && place.axis == 0 && after[0].is_constant()) {
            torn_by_ = graph_.values[node.outputs[0]].producer;
            return Kind::mixed;
        }
        if (flow.kind == FlowKind::plain || flow.kind == FlowKind::resizes || flow.kind == FlowKind::pools) {
            // A loss or a flag for the whole batch is meant to be one, and a pad or a flip mixes nothing.
            return flow.combines && !product(after).is(1) ? Kind::mixed : Kind::lost;
        }
        const std::optional<Dim> run = quotient(length, place.outer);
        if (!run || place.axis >= after.count()) return Kind::lost;
        const auto is_whole = [&](Dim position) { return is_end(position) || quotient(position, *run).has_value(); };
        if (flow.kind == FlowKind::slices) {
            const Int entry = std::ranges::find(flow.axes, place.axis) - flow.axes.begin();
            if (entry == flow.axes.count() || !flow.steps[entry].is(1) || !is_whole(flow.starts[entry]) ||
                !is_whole(after[place.axis])) {
                constexpr Int fewest_kept = 64;
                const bool keeps_few = oracle_.engine().facts().range(after[place.axis]).hi < fewest_kept;
                return is_alone && keeps_few ? Kind::dropped : Kind::lost;
            }
        } else if (flow.kind == FlowKind::splits) {
            for (const ValueId part : node.outputs) {
                if (part == absent || !is_whole(tensor(part).shape()[place.axis])) return Kind::lost;
            }
        } else if (flow.kind == FlowKind::joins) {
            for (const ValueId part : node.inputs) {
                const std::optional<Place>& own = states_[part].place;
                const Dim own_length = tensor(part).shape()[place.axis];
                if (own ? own->axis != place.axis || !proves(own_length == own->outer * *run) : !is_whole(own_length))
                    return place.reshape != absent ? Kind::mixed : Kind::lost;
            }
        } else if (flow.kind != FlowKind::tiles) {
            return Kind::lost;
        }
        const std::optional<Dim> runs = quotient(after[place.axis], *run);
        if (!runs) return Kind::lost;
        place.outer = *runs;
        return place;
    }

    Oracle& oracle_;
    const Graph& graph_;
    const Atom& batch_;
    const std::set<NodeId>& within_samples_;
    Flows flows_;
    std::vector<State> states_;
    Quota quota_ = quotas::findings;
    /// The node at hand, if it forces the batch into a constant length.
    NodeId torn_by_ = absent;
};

}  // namespace

bool is_named_like_batch(std::string_view name) {
    std::string lower(name);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower == "n" || lower == "b" || lower == "bs" || lower == "bsz" || lower.find("batch") != std::string::npos;
}

std::optional<SampleFault> follow_samples(Oracle& oracle, const Atom& batch, const std::set<NodeId>& within_samples) {
    return SampleFollower(oracle, batch, within_samples).run();
}

std::vector<SampleFault> sample_faults(Oracle& oracle) {
    std::vector<SampleFault> faults;
    const Dialect* dialect = oracle.graph().dialect;
    if (dialect == nullptr || dialect->repair_toolkit == nullptr) return faults;
    for (const Atom* symbol : oracle.inputs()) {
        // A lone letter also counts the points or the boxes of a table.
        const Int least_rank = symbol->name.size() == 1 ? 3 : 2;
        const auto is_led = [&](const Tensor& input) {
            return input.dims.count() >= least_rank && input.dims[0].is(symbol->self);
        };
        if (!is_named_like_batch(symbol->name) ||
            std::ranges::none_of(oracle.engine().symbols().input_tensors(), is_led))
            continue;
        const std::optional<SampleFault> fault = follow_samples(oracle, *symbol);
        if (!fault || fault->kind == SampleFault::Kind::lost) continue;
        // With so few samples, the model may be as it was meant.
        constexpr Int few = 8;
        Quota quota = quotas::findings;
        const Int most = fault->kind == SampleFault::Kind::dropped ? few - 1 : std::max<Int>(fault->baked_size, 1);
        if (oracle.example(symbol->self > most, quota).found()) faults.push_back(*fault);
    }
    return faults;
}

}  // namespace shapeproof::core::repair
