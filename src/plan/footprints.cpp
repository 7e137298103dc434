#include "plan/footprints.h"

#include <algorithm>
#include <bit>

namespace shapeproof::core::planning {
namespace {

using Knowledge = Footprint::Knowledge;

Footprint known_only_as(Knowledge knowledge) { return {.of_count = knowledge, .of_bytes = knowledge}; }

template <class Combine>
Footprint combined(const Footprint& a, const Footprint& b, Knowledge at_best, Combine combine) {
    return {{combine(product(a.factors), product(b.factors))},
            std::max({a.of_count, b.of_count, at_best}),
            {combine(product(a.byte_factors), product(b.byte_factors))},
            std::max({a.of_bytes, b.of_bytes, at_best})};
}

Footprint larger_of(const Footprint& a, const Footprint& b) {
    const bool are_alike = identical(a.factors, b.factors) && identical(a.byte_factors, b.byte_factors);
    return combined(a, b, are_alike ? Knowledge::exact : Knowledge::upper_bound, max);
}

}  // namespace

Footprints::Footprints(Oracle& oracle) : oracle_(oracle), simplifier_(oracle) {
    for (const Gap& gap : oracle.gaps()) inexact_nodes_.insert(gap.constraint->node);
}

std::uint32_t Footprints::of(ValueId id) { return place_of(oracle_.engine().stored(id)); }

std::uint32_t Footprints::of_nested(ValueId id, NodeId holder) {
    if (inexact_nodes_.contains(holder)) return add(known_only_as(Knowledge::unknown));
    std::uint32_t largest = absent;
    for (const ValueInfo* form : oracle_.engine().subgraph_values().forms_of(id)) {
        const std::uint32_t place = place_of(*form);
        largest = largest == absent || largest == place ? place : add(larger_of(all_[largest], all_[place]));
    }
    return largest;
}

std::uint32_t Footprints::add(Footprint footprint) {
    all_.push_back(std::move(footprint));
    return static_cast<std::uint32_t>(all_.size() - 1);
}

std::uint32_t Footprints::place_of(const ValueInfo& value) {
    const auto [entry, is_new] = places_.try_emplace(&value);
    if (!is_new) return entry->second;
    if (oracle_.engine().budget().spent()) throw_undecided(oracle_.engine().budget().limit());
    try {
        return entry->second = add(of_value(value));
    } catch (const Undecided&) {
        return entry->second = add(known_only_as(Knowledge::unknown));
    }
}

Footprint Footprints::of_value(const ValueInfo& value) {
    if (value.cases.empty()) return of_tensor(value.tensor);
    Footprint result = of_value(*value.cases.back().value);
    for (std::size_t i = value.cases.size() - 1; i-- > 0;) {
        const Cond when = oracle_.engine().facts().simplify(value.cases[i].condition);
        const Footprint then = of_value(*value.cases[i].value);
        const auto choose = [&](Dim a, Dim b) { return select(when, a, b); };
        result =
            summary_of(when).inputs_only() ? combined(then, result, Knowledge::exact, choose) : larger_of(then, result);
    }
    return result;
}

Footprint Footprints::of_tensor(const Tensor& tensor) {
    if (tensor.kind == ValueKind::sequence || tensor.kind == ValueKind::optional) return of_items(tensor);
    if (tensor.kind != ValueKind::tensor || !tensor.ranked) return known_only_as(Knowledge::unknown);
    return of_dims(tensor.dims, tensor.type);
}

Footprint Footprints::of_items(const Tensor& sequence) {
    Footprint total{.factors = {0}, .byte_factors = {0}};
    if (sequence.uniform) {
        const Tensor& item = sequence.items[0];
        if (item.kind != ValueKind::tensor || !item.ranked || (sequence.varying_axes != 0 && !sequence.cut))
            return known_only_as(Knowledge::unknown);
        Shape whole = item.dims;
        if (sequence.varying_axes == 0) {
            whole.push_back(sequence.length);
        } else {
            whole[std::countr_zero(sequence.varying_axes)] = sequence.cut->total;
        }
        total = of_dims(whole, item.type);
    } else {
        for (const Tensor& item : sequence.items)
            total = combined(total, of_tensor(item), Knowledge::exact, std::plus());
    }
    // The count is that of all items together, and so only bounds that of each.
    total.of_count = std::max(total.of_count, Knowledge::upper_bound);
    return total;
}

Dim Footprints::simplified(Dim dim) {
    if (dim.is_constant()) return dim;
    const Dim varying(dim.poly(), 0);
    const auto [entry, is_new] = simplified_.try_emplace(varying, varying);
    if (is_new) {
        // `DimSimplifier` writes a multiple of 16 as itself, but totals compare better with its factor in view.
        Facts& facts = oracle_.engine().facts();
        entry->second = facts.simplify(varying);
        if (summary_of(entry->second).pieces > 1) entry->second = facts.simplify(simplifier_.simplified(varying));
    }
    return entry->second + dim.offset();
}

Footprint Footprints::of_dims(const Shape& dims, ElementType type) {
    Footprint result;
    result.factors.reserve(dims.size() + 1);
    Dim constant = 1;
    for (Dim dim : dims) {
        dim = simplified(dim);
        if (!summary_of(dim).inputs_only()) {
            if (!bounds_) bounds_.emplace(joined(oracle_.size_conditions(), oracle_.on_data().conditions()));
            const std::optional<Dim> bound = bounds_->of(dim);
            if (!bound)
                return known_only_as(summary_of(dim).has(SymbolKind::unknown) ? Knowledge::unknown
                                                                              : Knowledge::unbounded);
            dim = *bound;
            result.of_count = Knowledge::upper_bound;
        }
        dim.is_constant() ? constant *= dim : result.factors.push_back(dim);
    }
    constexpr Int bits_of_a_byte = 8;
    const Int bits = bit_width(type);
    result.factors.push_back(constant);
    if (bits % bits_of_a_byte == 0) {
        result.byte_factors = result.factors;
        result.byte_factors.back() *= bits / bits_of_a_byte;
    } else {
        result.byte_factors = {ceil_div(product(result.factors) * bits, bits_of_a_byte)};
    }
    result.of_bytes = result.of_count;
    if (bits == 0) result.of_bytes = type == ElementType::string ? Knowledge::unbounded : Knowledge::unknown;
    return result;
}

}  // namespace shapeproof::core::planning
