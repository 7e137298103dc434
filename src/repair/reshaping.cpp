// The readings of a reshape's target.
#include <algorithm>
#include <utility>

#include "dim/identity.h"
#include "repair/walk.h"

namespace shapeproof::core::repair {
namespace {

/// The dims that are left if each batch has one sample.
Shape dims_without_batches(const Layout& layout, const TrialSizes& trials) {
    Shape dims;
    for (const AxisFactors& axis : layout) {
        Dim& dim = dims.emplace_back(1);
        for (const Factor& factor : axis) dim *= trials.batch(factor.size) != nullptr ? 1 : factor.size;
    }
    return dims;
}

/// Programs mostly give the batch an axis of its own, or else make it the slowest factor of one.
Int oddness_of_batches(const Layout& layout, const TrialSizes& trials) {
    Int oddness = 0;
    for (Int axis = 0; axis < layout.count(); ++axis) {
        const AxisFactors& factors = layout[axis];
        for (std::size_t i = 0; i < factors.size(); ++i) {
            if (trials.batch(factors[i].size) != nullptr)
                oddness += axis + (factors.size() == 1 ? 0 : (i == 0 ? 1 : 2) * limits::rank);
        }
    }
    return oddness;
}

Int cuts_in(const Layout& layout) {
    Int count = 0;
    for (const AxisFactors& axis : layout) count += std::ranges::count_if(axis, &Factor::cut);
    return count;
}

std::vector<Int> key_of(const Layout& layout, const Shape& entries, const Shape& written) {
    std::vector<Int> key{layout.count(), entries.count()};
    constexpr std::size_t usual_size = 48;
    key.reserve(usual_size);
    const auto add = [&](Dim dim) {
        key.push_back(dim.is_constant() ? -1 : static_cast<Int>(dim.poly()->id));
        key.push_back(dim.offset());
    };
    for (const AxisFactors& axis : layout) {
        key.push_back(static_cast<Int>(axis.size()));
        for (const Factor& factor : axis) {
            add(factor.size);
            key.push_back(factor.cut);
        }
    }
    for (const Dim dim : entries) add(dim);
    for (const Dim dim : written) add(dim);
    return key;
}

}  // namespace

/// The target with each 0 resolved. Where there is no target, the dims that the op's attributes give.
Shape Walk::regrouped_entries() {
    const Shape& from = operand(0).tensor.shape();
    if (flow_.sizes < 0) return flow_.ends;
    if (!operand(flow_.sizes).tensor.elements) throw_undecided("the target shape is not known");
    Shape entries = *operand(flow_.sizes).tensor.elements;
    for (Int axis = 0; flow_.zero_copies && axis < entries.count(); ++axis) {
        if (entries[axis].is(0)) entries[axis] = from[axis];
    }
    return entries;
}

bool Walk::fits_entries(const Layout& layout, const Shape& entries) {
    for (Int axis = 0; axis < entries.count(); ++axis) {
        const Dim length = length_of(layout[axis]);
        const bool is_written = flow_.sizes >= 0 && entries[axis].is_constant();
        if (is_written ? !entries[axis].is(-1) && trials_.mentions(length).others : !agree(length, entries[axis]))
            return false;
    }
    return true;
}

std::vector<Layout> Walk::layouts_for(const Shape& entries, const Ints& lengths) {
    std::vector<Layout> layouts = regroupings(operand(0).layout, lengths, trials_);
    const auto misfits = [&](const Layout& layout) { return !fits_entries(layout, entries); };
    std::erase_if(layouts, misfits);
    if (std::ranges::none_of(operand(0).tensor.dims, [&](Dim dim) { return is_baked(dim); })) return layouts;
    // A view may also read the same memory in another order, as [c, h * w] does as [h * w, c].
    const bool follows_factors = !layouts.empty();
    for (Int axis = 0; axis < entries.count(); ++axis) {
        if (follows_factors && (!entries[axis].is(-1) || cuts_in(operand(0).layout) > 0)) continue;
        std::optional<Layout> layout = absorbing(operand(0).layout, lengths, axis, trials_);
        if (!layout || misfits(*layout)) continue;
        const Shape dims = dims_without_batches(*layout, trials_);
        const auto is_same = [&](const Layout& known) { return identical(dims_without_batches(known, trials_), dims); };
        if (std::ranges::none_of(layouts, is_same)) layouts.push_back(std::move(*layout));
    }
    return layouts;
}

Reading Walk::reshaped_as(const Layout& layout, const Shape& entries) {
    Reading reading{.layouts = {layout}};
    if (flow_.sizes < 0) return reading;
    const Shape& written = *operand(flow_.sizes).tensor.elements;
    Shape target = written;
    // Beside a length that is cut, a -1 would hide a remainder.
    const bool spells_all = cuts_in(layout) > cuts_in(operand(0).layout) &&
                            std::ranges::any_of(operand(0).tensor.dims, [&](Dim dim) { return is_baked(dim); });
    Ints changed;
    for (Int axis = 0; axis < entries.count(); ++axis) {
        if (entries[axis].is(-1) ? spells_all
                                 : entries[axis].is_constant() && !length_of(layout[axis]).is(entries[axis]))
            changed.push_back(axis);
    }
    if (changed.empty()) return reading;
    const bool takes_rest = changed.size() == 1 && !spells_all && std::ranges::all_of(written, [](Dim entry) {
                                return entry.is_constant() && !entry.is(-1);
                            });
    for (const Int axis : changed) target[axis] = takes_rest ? -1 : length_of(layout[axis]);
    reading.edits = {edit_of(flow_.sizes, change::Sizes{written, std::move(target)})};
    return reading;
}

/// For each meaning of the target, its readings with the batches in different places, the likeliest first.
std::vector<std::vector<Reading>> Walk::regrouped_readings(const Shape& entries) {
    Ints lengths;
    for (const Dim entry : entries) lengths.push_back(at_export(entry).value_or(0));
    if (const auto rest = std::ranges::find(lengths, -1); rest != lengths.end()) {
        *rest = 1;
        const Int known = product(Shape(lengths.begin(), lengths.end())).offset();
        *rest = known > 0 ? at_export(product(operand(0).tensor.dims)).value_or(0) / known : 0;
    }
    if (std::ranges::any_of(lengths, [](Int length) { return length < 1; })) return {};
    std::vector<Layout> layouts = layouts_for(entries, lengths);
    std::ranges::stable_sort(layouts, {}, [&](const Layout& layout) { return oddness_of_batches(layout, trials_); });
    std::vector<Shape> meanings;
    std::vector<std::vector<Reading>> places;
    for (const Layout& layout : layouts) {
        Shape dims = dims_without_batches(layout, trials_);
        const auto known = std::ranges::find_if(meanings, [&](const Shape& other) { return identical(other, dims); });
        const auto index = static_cast<std::size_t>(known - meanings.begin());
        if (known == meanings.end()) meanings.push_back(std::move(dims));
        places.resize(meanings.size());
        places[index].push_back(reshaped_as(layout, entries));
    }
    return places;
}

std::optional<Obstacle> Walk::regroup() {
    if (std::ranges::all_of(operand(0).tensor.shape(), &Dim::is_constant)) return std::nullopt;
    const Shape entries = regrouped_entries();
    // Equal layers ask the same questions.
    if (std::exchange(regrouped_in_, left_) != left_) regrouped_.clear();
    const Shape none;
    const Shape& written = flow_.sizes >= 0 ? *operand(flow_.sizes).tensor.elements : none;
    const auto [entry, is_new] = regrouped_.try_emplace(key_of(operand(0).layout, entries, written));
    if (is_new) entry->second = regrouped_readings(entries);
    std::vector<std::vector<Reading>>& places = entry->second;
    if (places.empty()) return regroup_as_written(entries);
    for (std::vector<Reading>& group : places) {
        for (Reading& reading : group) {
            for (OperandEdit& edit : reading.edits) edit.node = node_;
        }
    }

    Chooser::Choice meaning;
    if (places.size() > 1) {
        std::vector<Reading> all;
        all.reserve(places.size());
        for (const std::vector<Reading>& group : places) all.push_back(group[0]);
        meaning = chooser_.choose_reading(node_, all, blame_[static_cast<std::size_t>(Topic::size)]);
        note(Topic::size, meaning);
    }
    const std::vector<Reading>& group = places[meaning.index];
    const Chooser::Choice place = chooser_.choose_place(group.size(), blame_[static_cast<std::size_t>(Topic::batch)]);
    note(Topic::batch, place);
    take(group[place.index]);
    return std::nullopt;
}

/// Where the factors don't tell, the target stays. Only a batch that leads on both sides can still be followed.
std::optional<Obstacle> Walk::regroup_as_written(const Shape& entries) {
    for (const BakedSymbol& batch : trials_.baked()) {
        const std::optional<SamplePlace> place = batch.is_batch ? place_of(batch, operand(0).layout) : std::nullopt;
        if (!place) continue;
        const Dim samples = batch.symbol->self;
        const bool leads = place->axis == 0 && place->factor == 0 && flow_.sizes >= 0 && !entries.empty();
        if (!leads || !(entries[0].is(batch.size) || entries[0].is(samples)))
            return Obstacle{.kind = Obstacle::Kind::mixes, .symbol = batch.symbol};
        if (entries[0].is(samples)) continue;
        change::Sizes sizes{*operand(flow_.sizes).tensor.elements, *operand(flow_.sizes).tensor.elements};
        sizes.after[0] = samples;
        apply(edit_of(flow_.sizes, std::move(sizes)));
    }
    return std::nullopt;
}

}  // namespace shapeproof::core::repair
