#include "repair/trial_sizes.h"

#include <algorithm>

#include "dim/symbols.h"

namespace shapeproof::core::repair {
namespace {

/// A multiple of the usual strides and window sizes, so that adding it keeps every remainder.
constexpr Int common_period = Int{64} * 3 * 5 * 7;

Ints far_sizes(const BakedSymbol& baked) {
    const Int size = baked.size;
    if (baked.is_batch) return {size + 1, size + 2, size + common_period};
    return {2 * size, (2 * size) - 1,       (2 * size) + 1, 3 * size,
            4 * size, size + common_period, size / 2,       (size + 1) / 2};
}

}  // namespace

TrialSizes::TrialSizes(const ExportSizes& sizes) : baked_(sizes.baked), export_(sizes.point), far_(baked_.size()) {
    for (std::size_t i = 0; i < baked_.size(); ++i) {
        const BakedSymbol& baked = baked_[i];
        const auto try_at = [&](Int size, bool is_far) {
            // At 1, an axis broadcasts by accident.
            if (size < 2 || size == baked.size) return;
            Point point = sizes.point;
            point[baked.symbol->index] = size;
            far_[i].set(add(point), is_far);
        };
        for (const Int size : far_sizes(baked)) try_at(size, true);
        for (const Int step : baked.is_batch ? Ints() : Ints{-1, 1, 2, 3}) try_at(baked.size + step, false);
    }
    for (const Int kind : baked_.size() > 1 ? Ints{0, 1, 5, 6} : Ints()) {
        Point point = sizes.point;
        for (const BakedSymbol& baked : baked_)
            point[baked.symbol->index] = std::max<Int>(far_sizes(baked)[baked.is_batch ? 1 : kind], 2);
        together_.set(add(point));
    }
}

std::size_t TrialSizes::add(const Point& point) {
    all_.set(trials_.size());
    trials_.emplace_back(point);
    return trials_.size() - 1;
}

std::optional<Int> TrialSizes::at_export(Dim dim) {
    if (dim.is_constant()) return dim.offset();
    const std::optional<Wide> value = summary_of(dim).inputs_only() ? export_.value(dim) : std::nullopt;
    return value && *value >= int_min && *value <= int_max ? std::optional(static_cast<Int>(*value)) : std::nullopt;
}

TrialSizes::Set TrialSizes::passing(Cond condition) {
    if (condition.formula() == nullptr) return condition.is_true() ? all_ : Set();
    const auto [entry, is_new] = passing_.try_emplace(condition.formula());
    for (std::size_t i = 0; is_new && i < trials_.size(); ++i) entry->second.set(i, trials_[i].holds(condition));
    return entry->second;
}

bool TrialSizes::agree(Dim a, Dim b, const Set& trials) {
    if (a.is(b)) return true;
    const std::optional<Int> size = at_export(a);
    return size && size == at_export(b) && (trials & ~passing(a == b)).none();
}

const BakedSymbol* TrialSizes::starved(const Set& left) const {
    const BakedSymbol* found = nullptr;
    for (std::size_t i = 0; i < baked_.size(); ++i) {
        const bool is_starved = baked_[i].is_batch ? (left & far_[i]) != far_[i] : (left & far_[i]).none();
        if (is_starved && (found == nullptr || (found->is_batch && !baked_[i].is_batch))) found = &baked_[i];
    }
    return found;
}

TrialSizes::Mentions TrialSizes::mentions(Dim dim) {
    if (dim.is_constant()) return {};
    const auto [entry, is_new] = mentions_.try_emplace(dim.poly());
    for (const Atom* symbol : is_new ? symbols_in(dim) : Symbols()) {
        const auto baked = std::ranges::find(baked_, symbol, &BakedSymbol::symbol);
        if (baked == baked_.end()) {
            entry->second.others = true;
        } else {
            (baked->is_batch ? entry->second.batches : entry->second.sizes) |= 1U << (baked - baked_.begin());
        }
    }
    return entry->second;
}

const BakedSymbol* TrialSizes::batch(Dim dim) const {
    const auto found = std::ranges::find_if(
        baked_, [&](const BakedSymbol& baked) { return baked.is_batch && baked.symbol->self.is(dim); });
    return found != baked_.end() ? &*found : nullptr;
}

}  // namespace shapeproof::core::repair
