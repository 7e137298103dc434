// Brings the operands of a node into line with each other, and sees that it keeps the samples apart.
#include <algorithm>

#include "repair/walk.h"

namespace shapeproof::core::repair {
namespace {

std::span<const Factor> factors_from(const AxisFactors& axis, std::size_t first) {
    return {axis.data() + first, axis.size() - first};
}

/// An axis as a constant number of equal runs.
struct Runs {
    Int count = 1;
    std::span<const Factor> run;

    explicit Runs(const AxisFactors& axis) : run(factors_from(axis, 0)) {
        if (axis.empty() || !axis[0].size.is_constant()) return;
        count = axis[0].size.offset();
        run = factors_from(axis, 1);
    }

    [[nodiscard]] AxisFactors times(Int runs) const {
        AxisFactors axis;
        append(axis, {runs});
        for (const Factor& factor : run) append(axis, factor);
        return axis;
    }
};

/// Whether a row-major sequence of that shape is the same at every position on the axis.
template <class Same>
bool same_along(const Shape& dims, Int axis, Int count, Same same) {
    const Int length = dims[axis].offset();
    const Int run = count / product(dims.slice(0, axis + 1)).offset();
    for (Int start = 0; start < count; start += run) {
        if (start / run % length != 0 && !same(start - run, start, run)) return false;
    }
    return true;
}

}  // namespace

std::optional<Walk::SamplePlace> Walk::place_of(const BakedSymbol& batch, const Layout& layout) const {
    for (Int axis = 0; axis < layout.count(); ++axis) {
        for (std::size_t i = 0; i < layout[axis].size(); ++i) {
            if (layout[axis][i].size.is(batch.symbol->self)) return SamplePlace{axis, i};
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> Walk::align_operands() {
    for (const BakedSymbol& batch : trials_.baked()) {
        if (!batch.is_batch) continue;
        if (std::optional<Obstacle> obstacle = keep_apart(batch)) return obstacle;
    }
    const Int count = std::min(flow_.operands.count(), operands_.count());
    for (Int leader = 0; leader < count; ++leader) {
        for (Int axis = 0; has_operand(leader) && axis < flow_.operands[leader].count(); ++axis) {
            if (operand(leader).tensor.dims[axis].is_constant()) continue;
            // The first dynamic operand leads, which keeps a concatenation of many linear.
            const Int label = flow_.operands[leader][axis];
            for (Int other = 0; other < count; ++other) {
                const std::optional<Int> other_axis = AxisFlow::axis_of(flow_.operands, other, label);
                if (other == leader || !other_axis || !has_operand(other)) continue;
                if (other < leader && !operand(other).tensor.dims[*other_axis].is_constant()) break;
                align(other, *other_axis, operand(leader), axis);
            }
        }
    }
    if (flow_.kind == AxisFlow::Kind::expands && operand(flow_.sizes).tensor.elements) {
        const Shape target = *operand(flow_.sizes).tensor.elements;
        for (Int back = 1; back <= std::min(target.count(), operand(0).tensor.rank()); ++back) {
            const Dim wanted = target[-back];
            if (wanted.is_constant()) continue;
            const Tracked shaped{.tensor = {ElementType::unknown, {wanted}}, .layout = {factors_of(wanted)}};
            align(0, operand(0).tensor.rank() - back, shaped, 0);
        }
    }
    if (flow_.kind == AxisFlow::Kind::joins && !join_whole_batches(flow_.axes[0])) {
        Dim whole = 0;
        for (const Tracked* part : operands_) whole += part->tensor.dims[flow_.axes[0]];
        Dim position = 0;
        for (Int i = 0; i + 1 < operands_.count() && is_baked(whole); ++i) {
            position += operand(i).tensor.dims[flow_.axes[0]];
            const auto is_same = [&](const Seam& known) {
                return known.whole.is(whole) && known.position.is(position);
            };
            if (std::ranges::none_of(seams_, is_same)) seams_.push_back({whole, position});
        }
    }
    return std::nullopt;
}

/// Lets an operand follow the dynamic axis of another, where that can't change what it means.
void Walk::align(Int index, Int axis, const Tracked& leader, Int leading_axis) {
    const Dim wanted = leader.tensor.dims[leading_axis];
    const Dim length = operand(index).tensor.dims[axis];
    if (length.is(wanted) || (length.is(1) && flow_.broadcasts)) return;
    const std::optional<Int> exported = at_export(wanted);
    if (!exported || at_export(length) != exported) return;
    const AxisFactors& factors = leader.layout[leading_axis];
    const auto sample =
        std::ranges::find_if(factors, [&](const Factor& f) { return trials_.batch(f.size) != nullptr; });
    const bool lacks_samples = sample != factors.end() && trials_.mentions(length).batches == 0;
    const auto place = static_cast<std::size_t>(sample - factors.begin());
    const bool is_settled = operand(index).blame[static_cast<std::size_t>(Topic::size)].empty();
    const bool is_baked_constant = length.is_constant() && !trials_.mentions(wanted).others;
    if (lacks_samples && at_export(sample->size) == 1 && factors.size() > 1) {
        const Dim outer = length_of(factors_from(factors, 0).first(place));
        const Dim inner = length_of(factors_from(factors, place + 1));
        if (agree(outer * inner, length))
            return apply(edit_of(index, change::RepeatForSamples{axis, outer, sample->size, inner}));
    }
    const bool is_lone_batch = lacks_samples && factors.size() == 1;
    if (is_baked_constant && (is_lone_batch || (is_settled && !length.is(1))) &&
        (length.is(1) || repeats_along(operand_id(index), axis))) {
        apply(edit_of(index, change::Stretch{axis, flow_.broadcasts ? 1 : wanted}));
        if (!flow_.broadcasts) edited_.back()->layout[axis] = factors;
        return;
    }
    // Without this, the trials at which one of them is 1 would pass.
    equal_.emplace_back(length, wanted);
}

/// Whether a value is known to be the same at every position on a constant axis.
bool Walk::repeats_along(ValueId value, Int axis, int depth) {
    const Shape& dims = tracked(value).tensor.dims;
    if (dims[axis].is(1)) return true;
    const NodeId producer = graph_.values[value].producer;
    if (producer == absent || graph_.nodes[producer].inputs.empty()) return constant_repeats_along(value, axis);
    constexpr int deepest = 12;
    const Node& node = graph_.nodes[producer];
    const AxisFlow flow = depth < deepest ? flows_.of(producer, *this) : AxisFlow();
    const Int label =
        AxisFlow::label(flow.results, std::ranges::find(node.outputs, value) - node.outputs.begin(), axis);
    if (flow.kind == AxisFlow::Kind::fills) return true;
    for (Int i = 0; label != across && i < std::ssize(node.inputs); ++i) {
        const std::optional<Int> source = AxisFlow::axis_of(flow.operands, i, label);
        const ValueId input = node.inputs[static_cast<std::size_t>(i)];
        if (source && input != absent && !repeats_along(input, *source, depth + 1)) return false;
    }
    return label != across;
}

bool Walk::constant_repeats_along(ValueId value, Int axis) {
    const Tracked& constant = tracked(value);
    const Shape& dims = constant.tensor.dims;
    if (constant.varies || product(dims).constant().value_or(0) < 1) return false;
    const auto [entry, is_new] = repeating_.try_emplace({value, axis}, false);
    if (!is_new) return entry->second;
    if (const std::optional<Shape>& elements = constant.tensor.elements) {
        return entry->second = same_along(dims, axis, elements->count(), [&](Int a, Int b, Int run) {
                   const auto first = elements->begin();
                   return std::equal(first + a, first + a + run, first + b, [](Dim x, Dim y) { return x.is(y); });
               });
    }
    const std::string bytes = read_constant_(value);
    const Int count = std::ssize(bytes);
    if (count == 0 || count % product(dims).offset() != 0) return false;
    return entry->second = same_along(dims, axis, count, [&](Int a, Int b, Int run) {
               return std::equal(bytes.begin() + a, bytes.begin() + a + run, bytes.begin() + b);
           });
}

std::optional<Obstacle> Walk::keep_apart(const BakedSymbol& batch) {
    const Obstacle::Kind fault = flow_.kind == AxisFlow::Kind::slices || flow_.kind == AxisFlow::Kind::splits ||
                                         flow_.kind == AxisFlow::Kind::picks
                                     ? Obstacle::Kind::drops
                                     : Obstacle::Kind::mixes;
    std::optional<std::pair<Int, Dim>> shared;
    for (Int i = 0; i < operands_.count(); ++i) {
        const std::optional<SamplePlace> place = has_operand(i) ? place_of(batch, operand(i).layout) : std::nullopt;
        if (!place) continue;
        if (flow_.kind == AxisFlow::Kind::unknown)
            return Obstacle{.symbol = batch.symbol, .reason = "it is not known whether this op keeps samples apart"};
        const Int label = AxisFlow::label(flow_.operands, i, place->axis);
        if (label == across) {
            if (flow_.kind == AxisFlow::Kind::joins && join_whole_batches(place->axis)) return std::nullopt;
            if (i == 0 && flow_.kind == AxisFlow::Kind::picks && pick_within_samples(batch, place->axis)) {
                proposal_.within_samples.push_back(node_);
                return std::nullopt;
            }
            if (i == 0 && cut_between_batches(place->axis)) continue;
            return Obstacle{.kind = fault, .symbol = batch.symbol};
        }
        const Dim inner = length_of(factors_from(operand(i).layout[place->axis], place->factor + 1));
        if ((shared && (shared->first != label || !agree(shared->second, inner))) ||
            !AxisFlow::axis_of(flow_.results, 0, label))
            return Obstacle{.kind = Obstacle::Kind::mixes, .symbol = batch.symbol};
        shared = {label, inner};
    }
    return std::nullopt;
}

/// For an axis that holds whole batches one after another, as both images of a pair do: a slice or a split may cut it
/// between them, and a tiling may add more.
bool Walk::cut_between_batches(Int axis) {
    const AxisFactors factors = operand(0).layout[axis];
    const Runs runs(factors);
    const Dim run = length_of(runs.run);
    const Int exported = at_export(run).value_or(0);
    const auto settle = [&](Int result, Int count) {
        settled_.resize(std::max(settled_.size(), static_cast<std::size_t>(result + 1)));
        settled_[result].resize(operand(0).layout.size());
        settled_[result][axis] = runs.times(count);
    };
    if (flow_.kind == AxisFlow::Kind::tiles && operand(flow_.sizes).tensor.elements) {
        const Int repeats = (*operand(flow_.sizes).tensor.elements)[axis].constant().value_or(0);
        if (repeats >= 1) settle(0, runs.count * repeats);
        return repeats >= 1;
    }
    const bool is_slice = flow_.kind == AxisFlow::Kind::slices;
    const Int entry = std::ranges::find(flow_.axes, axis) - flow_.axes.begin();
    if ((!is_slice && flow_.kind != AxisFlow::Kind::splits) || entry == flow_.axes.count() || exported < 1)
        return false;
    if (is_slice && !flow_.steps[entry].is(1)) return false;
    // How many runs a number stands for. It is rewritten if need be.
    const auto in_runs = [&](Int index, const Shape& written, Int at) -> std::optional<Int> {
        const Int number = at_export(written[at]).value_or(-1);
        if (number >= INT32_MAX) return runs.count;
        if (number % exported != 0 || std::abs(number / exported) > runs.count) return std::nullopt;
        const Int count = number / exported;
        if (!agree(written[at], run * count)) {
            if (runs.count == 1 || index < 0 || !written[at].is_constant()) return std::nullopt;
            change::Sizes sizes{*operand(index).tensor.elements, *operand(index).tensor.elements};
            sizes.after[at] = run * count;
            apply(edit_of(index, std::move(sizes)));
        }
        return count < 0 ? count + runs.count : count;
    };
    if (is_slice) {
        const std::optional<Int> first = in_runs(flow_.sizes - 1, flow_.starts, entry);
        const std::optional<Int> end = in_runs(flow_.sizes, flow_.ends, entry);
        if (!first || !end || *end <= *first) return false;
        settle(0, *end - *first);
        return true;
    }
    const Int parts = std::ssize(graph_.nodes[node_].outputs);
    for (Int part = 0; part < parts; ++part) {
        const bool is_even = flow_.ends.empty() && runs.count % parts == 0 && parts > 1;
        const std::optional<Int> count = is_even                     ? runs.count / parts
                                         : part < flow_.ends.count() ? in_runs(flow_.sizes, flow_.ends, part)
                                                                     : std::nullopt;
        if (count.value_or(0) < 1) return false;
        settle(part, *count);
    }
    return true;
}

/// Whether the parts are runs of one kind with a batch in them, and so is the result.
bool Walk::join_whole_batches(Int axis) {
    if (axis != flow_.axes[0] || trials_.mentions(operand(0).tensor.dims[axis]).batches == 0) return false;
    const Runs first(operand(0).layout[axis]);
    Int count = 0;
    for (const Tracked* part : operands_) {
        const Runs runs(part->layout[axis]);
        if (!same_factors(runs.run, first.run)) return false;
        count += runs.count;
    }
    settled_ = {Layout(operand(0).layout.size())};
    settled_[0][axis] = first.times(count);
    return true;
}

/// For `x[arange(n), positions]`. The first axis of the positions goes through the samples.
bool Walk::pick_within_samples(const BakedSymbol& batch, Int axis) {
    const AxisFactors& factors = operand(0).layout[axis];
    const Tracked& indices = operand(1);
    const Shape& dims = indices.tensor.shape();
    const Dim samples = batch.symbol->self;
    if (axis != 0 || flow_.axes[0] != 0 || !factors[0].size.is(samples) || dims.empty()) return false;
    const bool has_samples = dims[0].is(samples);
    if (has_samples && indices.counts_samples) return true;
    // A plain list of positions names samples.
    if (has_samples ? batch.size != 1 : dims.count() < (flow_.has_tuples ? 3 : 2) || !dims[0].is(batch.size))
        return false;

    Shape strides(flow_.has_tuples ? flow_.axes.size() : 1, 0);
    strides[0] = length_of(factors_from(factors, 1));
    const std::optional<ElementBounds> bounds = element_bounds_of(indices.tensor);
    // A negative position would count from the end of the whole batch.
    const bool may_wrap = !flow_.has_tuples || flow_.axes.size() == 1 || !strides[0].is(1) || batch.size > 1;
    if (may_wrap && (!bounds || bounds->least.range().lo < 0)) return false;
    if (batch.size > 1) {
        const std::optional<Shape>& elements = indices.tensor.elements;
        if (!elements || !strides[0].is_constant()) return false;
        const Int run = elements->count() / batch.size;
        for (Int i = run; i < elements->count(); ++i) {
            if (!(*elements)[i].is((*elements)[i - run] + strides[i % strides.count()])) return false;
        }
    }
    apply(edit_of(1, change::OffsetForSamples{samples, std::move(strides), has_samples}));
    return true;
}

/// A result has each batch once and as a factor of its own, and its numbers don't depend on how many samples there are.
std::optional<Obstacle> Walk::check_results() {
    for (const ValueId id : graph_.nodes[node_].outputs) {
        if (id == absent) continue;
        const Tracked& result = tracked(id);
        std::uint32_t seen = 0;
        for (const AxisFactors& axis : result.layout) {
            for (const Factor& factor : axis) {
                const std::uint32_t batches = trials_.mentions(factor.size).batches;
                if (batches == 0) continue;
                const BakedSymbol& batch = trials_.baked()[static_cast<std::size_t>(std::countr_zero(batches))];
                if ((seen & batches) != 0 || trials_.batch(factor.size) == nullptr ||
                    (result.counts_samples && is_float(result.tensor.type)))
                    return Obstacle{.kind = Obstacle::Kind::mixes, .symbol = batch.symbol};
                seen |= batches;
            }
        }
    }
    return std::nullopt;
}

}  // namespace shapeproof::core::repair
