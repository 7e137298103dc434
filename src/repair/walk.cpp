#include "repair/walk.h"

#include <algorithm>

#include "dim/polynomial.h"
#include "op/dialect.h"

namespace shapeproof::core::repair {
namespace {

using FlowKind = AxisFlow::Kind;

/// A wrong decision shows soon after it, so a value forgets the older ones.
constexpr std::size_t most_blamed = 8;

bool is_dynamic(Dim dim) { return !dim.is_constant(); }

bool has_dynamic_axis(const Tensor& tensor) { return std::ranges::any_of(tensor.dims, is_dynamic); }

Blame& on(std::array<Blame, 2>& blame, Topic topic) { return blame[static_cast<std::size_t>(topic)]; }

std::size_t dynamic_factors(const AxisFactors& axis) {
    return static_cast<std::size_t>(std::ranges::count_if(axis, is_dynamic, &Factor::size));
}

}  // namespace

void merge(Blame& into, const Blame& more) {
    if (more.empty() || into == more) return;
    Blame both;
    both.reserve(into.size() + more.size());
    std::ranges::set_union(into, more, std::back_inserter(both));
    into = std::move(both);
}

Walk::Walk(const Graph& graph, const EngineSettings& settings, SymbolTable& symbols, const ExportSizes& sizes,
           Chooser& chooser)
    : graph_(graph),
      chooser_(chooser),
      trials_(sizes),
      runner_(graph, settings, symbols.context(), trials_),
      flows_(graph),
      read_constant_(graph.dialect->repair_toolkit().constant_reader(graph)),
      values_(graph.values.size()),
      left_(trials_.all()) {
    Int index = 0;
    for (const ValueId id : graph.blocks[0].inputs) {
        Tracked& input = tracked(id);
        input = {.tensor = symbols.input_tensors()[index++], .varies = true};
        for (const Dim dim : input.tensor.dims) input.layout.push_back(factors_of(dim));
        remember(id, input);
    }
}

Walk::Mark Walk::mark() const {
    return {left_,         proposal_.edits.size(),         proposal_.carriers.size(), products_.size(),
            seams_.size(), proposal_.within_samples.size()};
}

void Walk::restore(const Mark& mark) {
    left_ = mark.trials;
    proposal_.edits.resize(mark.edits);
    proposal_.carriers.resize(mark.carriers);
    products_.resize(mark.products);
    seams_.resize(mark.seams);
    proposal_.within_samples.resize(mark.within_samples);
}

Walk::Tracked& Walk::tracked(ValueId value) {
    std::unique_ptr<Tracked>& slot = values_[value];
    if (slot) return *slot;
    slot = std::make_unique<Tracked>();
    if (const Literal* literal = graph_.values[value].constant) slot->tensor = tensor_of(*literal);
    for (const Dim dim : slot->tensor.dims) slot->layout.push_back(factors_of(dim));
    return *slot;
}

ValueId Walk::operand_id(Int index) const { return graph_.nodes[node_].inputs[static_cast<std::size_t>(index)]; }

std::optional<Walk::Failure> Walk::step(NodeId node) {
    begin(node);
    try {
        if (std::optional<Obstacle> obstacle = advance()) return blamed(std::move(*obstacle));
        return std::nullopt;
    } catch (const Undecided& stop) {
        return blamed({.reason = stop.reason});
    }
}

void Walk::begin(NodeId node) {
    node_ = node;
    operands_.clear();
    edited_.clear();
    equal_.clear();
    settled_.clear();
    blame_ = {};
    for (const ValueId id : graph_.nodes[node].inputs) {
        operands_.push_back(id != absent ? &tracked(id) : nullptr);
        for (std::size_t topic = 0; id != absent && topic < blame_.size(); ++topic)
            merge(blame_[topic], operands_.back()->blame[topic]);
    }
    flow_ = flows_.of(node, *this);
}

std::optional<Obstacle> Walk::advance() {
    if (flow_.kind == FlowKind::regroups) {
        if (std::optional<Obstacle> obstacle = regroup()) return obstacle;
    } else if (flow_.kind != FlowKind::measures) {
        if (const std::vector<Reading> all = readings(); !all.empty()) {
            const Chooser::Choice choice = chooser_.choose_reading(node_, all, on(blame_, Topic::size));
            note(Topic::size, choice);
            take(all[choice.index]);
        }
        place_batch_in_new_axes();
        if (std::optional<Obstacle> obstacle = align_operands()) return obstacle;
    }
    std::vector<const Tensor*> tensors;
    tensors.reserve(operands_.size());
    for (const Tracked* given : operands_) tensors.push_back(given != nullptr ? &given->tensor : nullptr);
    if (std::optional<Obstacle> obstacle = runner_.run(node_, tensors, equal_, left_)) return obstacle;
    keep_results();
    return check_results();
}

void Walk::note(Topic topic, Chooser::Choice choice) {
    if (choice.decision) merge(on(blame_, topic), {*choice.decision});
}

void Walk::take(const Reading& reading) {
    for (const OperandEdit& edit : reading.edits) apply(edit);
    if (!reading.layouts.empty()) settled_ = reading.layouts;
}

void Walk::apply(const OperandEdit& edit) {
    proposal_.edits.push_back(edit);
    Tracked& changed = *edited_.emplace_back(std::make_unique<Tracked>(operand(edit.operand)));
    operands_[edit.operand] = &changed;
    const Origin origin = changed.tensor.origin;
    changed.tensor = changed.tensor.without_contents();
    changed.tensor.origin = origin;
    const auto set_axis = [&](Int axis, AxisFactors factors) {
        changed.tensor.dims[axis] = length_of(factors);
        changed.layout[axis] = std::move(factors);
    };
    if (const auto* sizes = std::get_if<change::Sizes>(&edit.change)) {
        changed.tensor.elements = sizes->after;
        changed.varies = true;
    } else if (const auto* stretch = std::get_if<change::Stretch>(&edit.change)) {
        set_axis(stretch->axis, factors_of(stretch->length));
    } else if (const auto* repeat = std::get_if<change::RepeatForSamples>(&edit.change)) {
        AxisFactors factors;
        for (const Dim part : {repeat->outer, repeat->samples, repeat->inner}) append(factors, {part});
        set_axis(repeat->axis, std::move(factors));
    } else if (const auto* count = std::get_if<change::Count>(&edit.change)) {
        set_axis(count->axis, factors_of(count->length));
        changed.tensor.bounds = {count->first, count->length + (count->first - 1), true};
        changed.varies = true;
    } else if (const auto* offset = std::get_if<change::OffsetForSamples>(&edit.change)) {
        set_axis(0, {{offset->samples}});
        changed.tensor.origin = Origin::data;
    } else if (std::holds_alternative<change::PoolWhole>(edit.change)) {
        // The node's own rule then gives one element of each channel.
        for (const Int axis : flow_.axes) set_axis(axis, factors_of(at_export(changed.tensor.dims[axis]).value_or(1)));
    }
}

void Walk::keep_results() {
    bool varies = false;
    bool counts_samples = false;
    for (const Tracked* given : operands_) {
        if (given == nullptr) continue;
        varies = varies || given->varies;
        counts_samples = counts_samples || given->counts_samples;
    }
    for (Blame& blame : blame_) {
        if (blame.size() > most_blamed) blame.erase(blame.begin(), blame.end() - most_blamed);
    }
    // These take only a shape from their sizes.
    if (flow_.sizes >= 0 && flow_.kind != FlowKind::counts)
        counts_samples = flow_.kind != FlowKind::fills && operand(0).counts_samples;
    if (flow_.kind == FlowKind::picks) counts_samples = operand(0).counts_samples;

    Int index = 0;
    for (const ValueId id : graph_.nodes[node_].outputs) {
        if (id != absent) {
            Tracked& result = tracked(id);
            result = {std::move(runner_.results()[index]), {}, blame_, varies, counts_samples};
            follow_sums(result);
            if (const std::optional<Shape>& elements = result.tensor.elements) {
                result.varies = std::ranges::any_of(*elements, is_dynamic);
                result.counts_samples =
                    std::ranges::any_of(*elements, [&](Dim number) { return trials_.mentions(number).batches != 0; });
            }
            lay_out(index, result);
            remember(id, result);
        }
        ++index;
    }
}

void Walk::lay_out(Int index, Tracked& result) {
    Shape& dims = result.tensor.dims;
    result.layout.resize(dims.size());
    for (Int axis = 0; axis < dims.count(); ++axis) {
        AxisFactors& factors = result.layout[axis];
        if (index < settled_.count() && axis < settled_[index].count()) factors = settled_[index][axis];
        const Int label = AxisFlow::label(flow_.results, index, axis);
        const bool is_open = factors.empty() && is_dynamic(dims[axis]);
        for (Int i = 0; is_open && i < operands_.count(); ++i) {
            const std::optional<Int> source = AxisFlow::axis_of(flow_.operands, i, label);
            if (!source || !has_operand(i) || !agree(operand(i).tensor.dims[*source], dims[axis])) continue;
            const AxisFactors& offered = operand(i).layout[*source];
            if (dynamic_factors(offered) > dynamic_factors(factors)) factors = offered;
        }
        if (factors.empty()) {
            factors = factors_of(dims[axis]);
        } else if (!result.tensor.bounds || !result.tensor.bounds->affine) {
            // The rule's own dim would grow with every broadcast.
            dims[axis] = length_of(factors);
        }
    }
}

void Walk::remember(ValueId value, const Tracked& result) {
    if (!has_dynamic_axis(result.tensor)) return;
    for (Int axis = 0; axis < result.layout.count(); ++axis) {
        const Dim dim = result.tensor.dims[axis];
        if (!is_dynamic(dim) || !summary_of(dim).inputs_only()) continue;
        if (std::ranges::none_of(proposal_.carriers, [&](const Carrier& known) { return known.dim.is(dim); }))
            proposal_.carriers.push_back({dim, value, axis});
        const AxisFactors& factors = result.layout[axis];
        const auto is_same = [&](const AxisFactors& known) {
            return same_factors({known.data(), known.size()}, {factors.data(), factors.size()});
        };
        if (dynamic_factors(factors) > 1 && std::ranges::none_of(products_, is_same)) products_.push_back(factors);
    }
}

AxisFactors Walk::factors_of(Dim length) {
    if (length.is(1)) return {};
    if (length.is_constant() || atom_of(length) != nullptr) return {{length}};
    const auto has_length = [&](const AxisFactors& known) { return agree(length_of(known), length); };
    if (std::ranges::count_if(products_, has_length) == 1) return *std::ranges::find_if(products_, has_length);
    for (const BakedSymbol& baked : trials_.baked()) {
        if (!baked.is_batch) continue;
        const Division parts = divide(length, baked.symbol->self);
        if (parts.remainder.is(0)) return {{baked.symbol->self}, {parts.quotient}};
    }
    return {{length}};
}

Walk::Failure Walk::blamed(Obstacle obstacle) {
    obstacle.node = node_;
    const bool is_on_batch = obstacle.symbol != nullptr && trials_.batch(obstacle.symbol->self) != nullptr;
    Failure failure;
    if (obstacle.symbol == nullptr || is_on_batch) failure.blame = on(blame_, Topic::batch);
    if (!is_on_batch) merge(failure.blame, on(blame_, Topic::size));
    Int most = 1;
    for (Int i = 0; obstacle.kind == Obstacle::Kind::fixed_size && i < operands_.count(); ++i) {
        if (!has_operand(i) || operand(i).varies || i == flow_.sizes) continue;
        const Int count = product(operand(i).tensor.dims).constant().value_or(0);
        if (count <= most) continue;
        most = count;
        obstacle.value = operand_id(i);
    }
    failure.obstacle = std::move(obstacle);
    return failure;
}

std::optional<Walk::Failure> Walk::check_outputs(bool batch_first) {
    proposal_.outputs.clear();
    for (const ValueId id : graph_.blocks[0].outputs) {
        Tracked& output = tracked(id);
        proposal_.outputs.push_back(output.tensor);
        const NodeId node = graph_.values[id].producer;
        if (!output.varies && !has_dynamic_axis(output.tensor))
            return Failure{{.kind = Obstacle::Kind::constant_output, .node = node, .value = id}};
        const Blame& blame = on(output.blame, Topic::batch);
        for (const BakedSymbol& batch : trials_.baked()) {
            const std::optional<SamplePlace> place = batch.is_batch ? place_of(batch, output.layout) : std::nullopt;
            if (!place || blame.empty()) continue;
            const bool leads =
                place->factor == 0 && std::all_of(output.layout.begin(), output.layout.begin() + place->axis,
                                                  [](const AxisFactors& axis) { return axis.empty(); });
            const bool is_alone = output.layout[place->axis].size() == 1;
            if (leads ? place->axis == 0 || (is_alone && !batch_first) : is_alone) continue;
            return Failure{{.kind = Obstacle::Kind::merged_output, .node = node, .symbol = batch.symbol, .value = id},
                           blame};
        }
    }
    return std::nullopt;
}

}  // namespace shapeproof::core::repair
