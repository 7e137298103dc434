#include "repair/layout.h"

#include <algorithm>

namespace shapeproof::core::repair {
namespace {

AxisFactors flattened(const Layout& layout) {
    AxisFactors flat;
    for (const AxisFactors& axis : layout) {
        for (const Factor& factor : axis) append(flat, factor);
    }
    return flat;
}

/// Joins the two parts of a length that was cut, so that a later cut is a new question.
AxisFactors rejoined(const AxisFactors& parts) {
    AxisFactors axis = parts;
    for (std::size_t i = 0; i < axis.size(); ++i) {
        for (const std::size_t other : {i + 1, i - 1}) {
            const Int cut = axis[i].cut;
            if (cut == 0 || other >= axis.size() || axis[other].size.constant().value_or(1) % cut != 0) continue;
            axis[other].size = axis[other].size.offset() / cut;
            axis[i] = {axis[i].size * cut};
        }
    }
    AxisFactors whole;
    for (const Factor& factor : axis) append(whole, factor);
    return whole;
}

class Dealer {
public:
    Dealer(const Layout& from, const Ints& lengths, TrialSizes& trials)
        : flat_(flattened(from)), lengths_(lengths), trials_(trials), layout_(lengths.size()) {
        const auto is_unit = [&](const Factor& factor) { return trials.at_export(factor.size) == 1; };
        new_unit_axes_ = std::ranges::count(lengths, 1) - std::ranges::count_if(flat_, is_unit) -
                         std::ranges::count_if(from, &AxisFactors::empty);
    }

    std::vector<Layout> all() && {
        if (!lengths_.empty()) next(0, 0, lengths_[0]);
        return std::move(found_);
    }

private:
    void next(std::size_t index, Int axis, Int room) {
        if (index < flat_.size()) return deal(flat_[index], index, axis, room);
        if (room != 1 || std::any_of(lengths_.begin() + axis + 1, lengths_.end(), [](Int n) { return n != 1; })) return;
        Layout& layout = found_.emplace_back();
        for (const AxisFactors& parts : layout_) layout.push_back(rejoined(parts));
    }

    /// `factor` is what is left of the one at `index`, and `room` what is left of the axis.
    void deal(Factor factor, std::size_t index, Int axis, Int room) {
        constexpr std::size_t most_steps = 20'000;
        if (++steps_ > most_steps) throw_undecided("there are too many ways to read a shape");
        const Int size = trials_.at_export(factor.size).value_or(0);
        if (size < 1) return;
        const bool has_next = axis + 1 < lengths_.count();
        if (room % size == 0) with(axis, factor, [&] { next(index + 1, axis, room / size); });
        if (!has_next) return;
        const Int next_room = lengths_[axis + 1];
        const auto cut = [&](Factor slow, Factor fast) {
            with(axis, slow, [&] { deal(fast, index, axis + 1, next_room); });
        };
        const auto part = [&](Int divisor) {
            return Factor{floor_div(factor.size, divisor), divisor * std::max<Int>(factor.cut, 1)};
        };
        if (room == 1) {
            deal(factor, index, axis + 1, next_room);
            // A length that fills exactly one window.
            constexpr Int least_rank = 4;
            if (new_unit_axes_ > 0 && lengths_.count() >= least_rank && lengths_[axis] == 1 && layout_[axis].empty() &&
                size > 1 && next_room == size && can_cut(factor))
                cut(part(size), {size});
        } else if (size > room && size % room == 0) {
            if (factor.size.is_constant()) return cut({room}, {size / room});
            if (!can_cut(factor)) return;
            cut(part(size / room), {size / room});
            cut({room}, part(room));
        }
    }

    /// A product of several symbols would have to be cut between them, in an order that is not known.
    bool can_cut(const Factor& factor) {
        const TrialSizes::Mentions mentions = trials_.mentions(factor.size);
        return !factor.size.is_constant() && factor.size.poly()->linear && mentions.batches == 0 &&
               std::popcount(mentions.sizes) + (mentions.others ? 1 : 0) == 1;
    }

    template <class Then>
    void with(Int axis, Factor factor, Then then) {
        layout_[axis].push_back(factor);
        then();
        layout_[axis].pop_back();
    }

    AxisFactors flat_;
    const Ints& lengths_;
    TrialSizes& trials_;
    Layout layout_;
    Int new_unit_axes_ = 0;
    std::size_t steps_ = 0;
    std::vector<Layout> found_;
};

}  // namespace

void append(AxisFactors& axis, Factor factor) {
    if (factor.size.is(1)) return;
    if (factor.size.is_constant() && !axis.empty() && axis.back().size.is_constant()) {
        axis.back().size *= factor.size;
    } else {
        axis.push_back(factor);
    }
}

Dim length_of(std::span<const Factor> factors) {
    Dim length = 1;
    for (const Factor& factor : factors) length *= factor.size;
    return length;
}

bool same_factors(std::span<const Factor> a, std::span<const Factor> b) {
    return std::ranges::equal(a, b, [](const Factor& x, const Factor& y) { return x.size.is(y.size); });
}

std::vector<Layout> regroupings(const Layout& from, const Ints& lengths, TrialSizes& trials) {
    return Dealer(from, lengths, trials).all();
}

std::optional<Layout> absorbing(const Layout& from, const Ints& lengths, Int axis, TrialSizes& trials) {
    const AxisFactors flat = flattened(from);
    Layout layout(lengths.size());
    Ints fixed = lengths;
    Dim dynamic = 1;
    Int constant = 1;
    for (const Factor& factor : flat) {
        if (const BakedSymbol* batch = trials.batch(factor.size)) {
            if (&factor != flat.data() || fixed[0] % batch->size != 0) return std::nullopt;
            fixed[0] /= batch->size;
            layout[0].push_back(factor);
        } else if (factor.size.is_constant()) {
            constant *= factor.size.offset();
        } else {
            dynamic *= factor.size;
        }
    }
    for (Int other = 0; other < fixed.count(); ++other) {
        if (other == axis) continue;
        if (constant % fixed[other] != 0) return std::nullopt;
        constant /= fixed[other];
        append(layout[other], {fixed[other]});
    }
    append(layout[axis], {dynamic * constant});
    return layout;
}

}  // namespace shapeproof::core::repair
