// The readings of constants other than a reshape's target or a factor. docs/fix.md lists them.
#include <algorithm>
#include <numeric>

#include "dim/identity.h"
#include "repair/walk.h"

namespace shapeproof::core::repair {
namespace {

constexpr const char* equals_a_size = "the constant equals a size of the export, but the model runs only if it stays";
constexpr const char* fixed_positions = "the node's positions are constants, and may have been worked out from a size";
constexpr std::size_t most_readings = 256;

/// For a constant that counts up along its one long axis: that axis and the first number.
std::optional<std::pair<Int, Int>> counting_axis(const Tensor& tensor) {
    constexpr Int least_length = 3;
    const auto is_long = [](Dim dim) { return !dim.is(1); };
    if (!is_integer(tensor.type) || std::ranges::count_if(tensor.dims, is_long) != 1) return std::nullopt;
    const Int axis = std::ranges::find_if(tensor.dims, is_long) - tensor.dims.begin();
    if (tensor.dims[axis].constant().value_or(0) < least_length) return std::nullopt;
    if (const std::optional<Shape>& elements = tensor.elements) {
        const auto gap = std::ranges::adjacent_find(*elements, [](Dim a, Dim b) { return is_end(a) || !b.is(a + 1); });
        return gap == elements->end() ? std::optional(std::pair(axis, elements->front().offset())) : std::nullopt;
    }
    if (!tensor.bounds || !tensor.bounds->affine || !tensor.bounds->steps[axis].is(1)) return std::nullopt;
    return std::pair(axis, tensor.bounds->first.offset());
}

/// The edits of both. `first` may be empty.
std::vector<Reading> crossed(const std::vector<Reading>& first, const std::vector<Reading>& second) {
    if (first.empty() || second.empty()) return first.empty() ? second : first;
    if (first.size() * second.size() > most_readings) throw_undecided("there are too many ways to read the constants");
    std::vector<Reading> all;
    for (const Reading& a : first) {
        for (const Reading& b : second) {
            Reading& both = all.emplace_back(a);
            both.edits.insert(both.edits.end(), b.edits.begin(), b.edits.end());
            both.rank += b.rank;
            if (both.doubt == nullptr) both.doubt = b.doubt;
        }
    }
    return all;
}

}  // namespace

/// Empty where the constants can only stay as they are.
std::vector<Reading> Walk::readings() {
    std::vector<Reading> all;
    if (std::ranges::all_of(trials_.baked(), &BakedSymbol::is_batch) && flow_.kind != AxisFlow::Kind::expands &&
        flow_.kind != AxisFlow::Kind::resizes)
        return all;
    switch (flow_.kind) {
        case AxisFlow::Kind::expands:
        case AxisFlow::Kind::tiles:
        case AxisFlow::Kind::fills:
        case AxisFlow::Kind::counts:
        case AxisFlow::Kind::resizes: all = new_lengths(); break;
        case AxisFlow::Kind::slices: all = slice_bounds(); break;
        case AxisFlow::Kind::splits: all = split_lengths(); break;
        case AxisFlow::Kind::picks: all = picked_positions(); break;
        case AxisFlow::Kind::scales: all = scale_factors(); break;
        case AxisFlow::Kind::pools: return whole_window();
        default: break;
    }
    all = crossed(all, counted_operands());
    if (std::ranges::any_of(flow_.doubted, [&](Int axis) { return is_baked(operand(0).tensor.dims[axis]); }))
        all = crossed(all, {{.doubt = flow_.doubt}});
    std::ranges::stable_sort(all, {}, &Reading::rank);
    return all;
}

/// One reading for each choice of a candidate for every entry of a list.
std::vector<Reading> Walk::combined(Int index, const Shape& written, const std::vector<Candidates>& entries) {
    std::size_t count = 1;
    for (const Candidates& candidates : entries) count = std::min(count * candidates.size(), most_readings + 1);
    if (count > most_readings) throw_undecided("there are too many ways to read the constants");
    std::vector<Reading> all;
    for (std::size_t number = 0; number < count; ++number) {
        Reading reading;
        Shape list;
        std::size_t rest = number;
        for (const Candidates& candidates : entries) {
            const Candidate& taken = candidates[rest % candidates.size()];
            rest /= candidates.size();
            list.push_back(taken.value);
            reading.rank += taken.rank;
            if (taken.doubt != nullptr) reading.doubt = taken.doubt;
        }
        if (!identical(list, written)) {
            if (index < 0) throw_undecided("the sizes are an attribute in this opset, so they can't be computed");
            reading.edits = {edit_of(index, change::Sizes{written, std::move(list)})};
        }
        all.push_back(std::move(reading));
    }
    if (all.size() == 1 && all[0].edits.empty() && all[0].doubt == nullptr) all.clear();
    return all;
}

/// The different baked sizes of earlier values that have this length in the export.
Shape Walk::sizes_of_length(Int length) {
    Shape found;
    for (const Carrier& carrier : proposal_.carriers) {
        const TrialSizes::Mentions mentions = trials_.mentions(carrier.dim);
        if (mentions.sizes == 0 || mentions.batches != 0 || mentions.others || at_export(carrier.dim) != length)
            continue;
        if (std::ranges::none_of(found, [&](Dim known) { return agree(known, carrier.dim); }))
            found.push_back(carrier.dim);
    }
    return found;
}

std::vector<Reading> Walk::new_lengths() {
    if (flow_.sizes < 0 || !operand(flow_.sizes).tensor.elements) return {};
    const Shape& written = *operand(flow_.sizes).tensor.elements;
    const bool has_source = flow_.kind != AxisFlow::Kind::fills && flow_.kind != AxisFlow::Kind::counts;
    const Shape& source = operand(0).tensor.dims;
    std::vector<Candidates> entries;
    for (Int i = 0; i < written.count(); ++i) {
        if (flow_.kind == AxisFlow::Kind::resizes) {
            entries.push_back(resized_lengths(source[flow_.axes[i]], written[i]));
            continue;
        }
        const Int axis = i + source.count() - written.count();
        const Dim before = has_source && axis >= 0 ? source[axis] : 1;
        const Int length = written[i].constant().value_or(1);
        Candidates& candidates = entries.emplace_back(Candidates{{written[i]}});
        if (length <= 1) continue;
        if (flow_.kind == AxisFlow::Kind::expands && !before.is_constant() && at_export(before) == length) {
            candidates = {{1}};
        } else if (before.is(1)) {
            for (const Dim size : sizes_of_length(length)) candidates.push_back({size});
        }
    }
    return combined(flow_.sizes, written, entries);
}

Walk::Candidates Walk::resized_lengths(Dim before, Dim written) {
    const Int old_length = at_export(before).value_or(0);
    const Int length = written.constant().value_or(0);
    if (length < 1 || old_length < 1) return {{written}};
    const TrialSizes::Mentions mentions = trials_.mentions(before);
    const bool stays = length == old_length;
    if (stays && mentions.batches != 0) return {{before}};
    if ((stays && before.is_constant()) || mentions.others) return {{written}};

    Candidates candidates;
    for (const Dim size : sizes_of_length(length)) {
        if (before.is_constant() || trials_.mentions(size).sizes == mentions.sizes) candidates.push_back({size});
    }
    // An input that is resized to its own size was probably exported at the size that it is always brought to.
    const bool may_be_fixed = candidates.empty() || before.is_constant() ||
                              (stays && atom_of(before) != nullptr && atom_of(before)->is_symbol());
    const int rank = may_be_fixed ? 0 : 1;
    if (!before.is_constant() && (length % old_length == 0 || old_length % length == 0)) {
        const Dim scaled =
            length >= old_length ? before * (length / old_length) : floor_div(before, old_length / length);
        if (std::ranges::none_of(candidates, [&](const Candidate& known) { return agree(known.value, scaled); }))
            candidates.push_back({scaled, rank});
    }
    candidates.push_back({written, rank, may_be_fixed ? nullptr : equals_a_size});
    return candidates;
}

/// What a constant position on an axis of operand 0 may stand for.
Walk::Candidates Walk::positions(Int axis, Dim written, bool is_end) {
    const Dim whole = operand(0).tensor.dims[axis];
    const Int length = at_export(whole).value_or(0);
    const Int position = written.constant().value_or(0);
    if (trials_.mentions(whole).batches != 0 || position > length || position < -length - 1) return {{written}};
    if (position < -1) return positions_from_end(whole, -position, is_end);
    if (position <= 0) return {{written}};
    Candidates candidates;
    if (!is_baked(whole)) {
        // The first rows of a table.
        candidates = {{written}};
        for (const Dim size : is_end && !operand(0).varies && position > 1 ? sizes_of_length(position) : Shape())
            candidates.push_back({size, 1});
        return candidates;
    }
    if (position == length) return {{whole}};
    const auto offer = [&](Dim value, int rank, const char* doubt = nullptr) {
        if (std::ranges::none_of(candidates, [&](const Candidate& known) { return agree(known.value, value); }))
            candidates.push_back({value, rank, doubt});
    };
    for (const Seam& seam : seams_) {
        if (at_export(seam.position) == position && agree(seam.whole, whole)) offer(seam.position, 0);
    }
    const AxisFactors& factors = operand(0).layout[axis];
    if (factors.size() > 1 && factors[0].size.is_constant() && position % (length / factors[0].size.offset()) == 0)
        offer(floor_div(whole * position, length), 0);
    if (!candidates.empty()) return candidates;

    constexpr Int shortest = 4;
    const Dim from_end = whole - (length - position);
    const bool is_known_size =
        is_end && std::ranges::any_of(sizes_of_length(position), [&](Dim size) { return agree(size, from_end); });
    if (length >= shortest && position == 1) return {{written}};
    if (is_known_size || (length >= shortest && position == length - 1))
        return {{from_end}, {written, 1, equals_a_size}};
    offer(written, 0);
    offer(from_end, 0);
    if (length / std::gcd(length, position) <= shortest) offer(floor_div(whole * position, length), 0);
    for (const Dim size : sizes_of_length(position)) offer(size, 0);
    return candidates;
}

Walk::Candidates Walk::positions_from_end(Dim whole, Int distance, bool is_end) {
    // Where a reversed slice stops, in order to take the first position too.
    if (is_end && is_baked(whole) && at_export(whole) == distance - 1) return {{-whole - 1}};
    Candidates candidates{{-distance}};
    for (const Dim size : sizes_of_length(distance)) candidates.push_back({-size, is_baked(whole) ? 0 : 1});
    return candidates;
}

std::vector<Reading> Walk::slice_bounds() {
    std::vector<Candidates> starts;
    std::vector<Candidates> ends;
    for (Int i = 0; i < flow_.axes.count(); ++i) {
        starts.push_back(positions(flow_.axes[i], flow_.starts[i], false));
        ends.push_back(positions(flow_.axes[i], flow_.ends[i], true));
    }
    return crossed(combined(flow_.sizes - 1, flow_.starts, starts), combined(flow_.sizes, flow_.ends, ends));
}

std::vector<Reading> Walk::split_lengths() {
    const Int axis = flow_.axes[0];
    const Dim whole = operand(0).tensor.dims[axis];
    const Shape& written = flow_.ends;
    if (!is_baked(whole) || trials_.mentions(whole).batches != 0 || written.empty() ||
        !std::ranges::all_of(written, &Dim::is_constant))
        return {};
    std::vector<Candidates> cuts;
    Dim position = 0;
    for (const Dim length : written) {
        position += length;
        cuts.push_back(positions(axis, position, true));
    }
    // The readings are first made for the places of the cuts, and then turned into lengths.
    std::vector<Reading> all = combined(flow_.sizes, written, cuts);
    for (Reading& reading : all) {
        auto& sizes = std::get<change::Sizes>(reading.edits.at(0).change);
        std::adjacent_difference(sizes.after.begin(), sizes.after.end(), sizes.after.begin());
    }
    return all;
}

std::vector<Reading> Walk::picked_positions() {
    const Tracked& indices = operand(1);
    const auto is_open = [&](Int axis) { return is_baked(operand(0).tensor.dims[axis]); };
    if (indices.varies || std::ranges::none_of(flow_.axes, is_open)) return {};
    const std::optional<Shape>& written = indices.tensor.elements;
    if (!written || written->size() != 1 || flow_.axes.size() != 1 || indices.tensor.rank() > 1)
        return {{.doubt = fixed_positions}};
    return combined(1, *written, {positions(flow_.axes[0], written->front(), false)});
}

/// A wide maximum over everything is surely meant to be global. Means and narrow windows are often fixed.
std::vector<Reading> Walk::whole_window() {
    const Shape& dims = operand(0).tensor.dims;
    if (std::ranges::none_of(flow_.axes, [&](Int axis) { return is_baked(dims[axis]); })) return {};
    constexpr Int widest_fixed = 4;
    const bool averages = !flow_.summed.empty();
    const bool is_sure =
        !averages && std::ranges::all_of(flow_.axes, [&](Int axis) { return at_export(dims[axis]) > widest_fixed; });
    std::vector<Reading> all(2);
    all[0].edits = {edit_of(0, change::PoolWhole{averages})};
    all[0].doubt = is_sure ? nullptr : flow_.doubt;
    all[1].rank = is_sure ? 1 : 0;
    all[1].doubt = flow_.doubt;
    return all;
}

/// A range of positions that the exporter folded into a constant.
std::vector<Reading> Walk::counted_operands() {
    std::vector<Reading> all;
    for (Int i = 0; i < flow_.operands.count() && flow_.sizes < 0; ++i) {
        if (!has_operand(i) || operand(i).varies || flow_.operands[i].empty()) continue;
        const NodeId producer = graph_.values[operand_id(i)].producer;
        if (producer != absent && !graph_.nodes[producer].inputs.empty()) continue;
        const auto counting = counting_axis(operand(i).tensor);
        if (!counting) continue;
        const auto [axis, first] = *counting;
        std::vector<Reading> own(1);
        for (const Dim size : sizes_of_length(operand(i).tensor.dims[axis].offset()))
            own.push_back({.edits = {edit_of(i, change::Count{axis, first, size})}, .rank = 1});
        if (own.size() > 1) all = crossed(all, own);
    }
    return all;
}

/// In an export of several samples, a new axis of as many positions may be the batch. With one sample it is left at 1,
/// and the node that needs more stretches it.
void Walk::place_batch_in_new_axes() {
    const bool makes_axes = flow_.kind == AxisFlow::Kind::expands || flow_.kind == AxisFlow::Kind::tiles ||
                            flow_.kind == AxisFlow::Kind::fills;
    if (!makes_axes || !operand(flow_.sizes).tensor.elements) return;
    const Shape written = *operand(flow_.sizes).tensor.elements;
    const Shape& source = operand(0).tensor.dims;
    std::vector<std::pair<Int, Dim>> places;
    for (const BakedSymbol& batch : trials_.baked()) {
        for (Int i = 0; batch.is_batch && batch.size > 1 && i < written.count(); ++i) {
            const Int axis = flow_.kind == AxisFlow::Kind::fills ? -1 : i + source.count() - written.count();
            if (written[i].is(batch.size) && (axis < 0 || source[axis].is(1)))
                places.emplace_back(i, batch.symbol->self);
        }
    }
    const Chooser::Choice choice = chooser_.choose_place(places.size() + 1, {});
    note(Topic::batch, choice);
    if (choice.index == 0) return;
    change::Sizes sizes{written, written};
    sizes.after[places[choice.index - 1].first] = places[choice.index - 1].second;
    apply(edit_of(flow_.sizes, std::move(sizes)));
}

}  // namespace shapeproof::core::repair
