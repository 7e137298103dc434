#include "plan/dominance.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/polynomial.h"
#include "dim/symbols.h"

namespace shapeproof::core::planning {
namespace {

constexpr Int large_size = 1024;
constexpr Int greatest_ratio = Int{1} << 30;
constexpr std::size_t most_pairs_of_terms = 4096;

std::uint64_t key_of(std::uint32_t first, std::uint32_t second) {
    constexpr unsigned bits = 32;
    return (std::uint64_t{first} << bits) | second;
}

}  // namespace

std::uint32_t Monomials::place_of_product(std::uint32_t place, const Monomial& factor) {
    const auto [entry, is_new] = products_.try_emplace(key_of(place, factor.id));
    if (!is_new) return entry->second;
    const Dim both = core::dim_of({1, entries_[place].monomial}) * core::dim_of({1, &factor});
    return entry->second = place_of(*both.poly()->addends[0].monomial);
}

std::uint32_t Monomials::place_of(const Monomial& monomial) {
    const auto [place, is_new] = places_.try_emplace(&monomial, static_cast<std::uint32_t>(entries_.size()));
    if (!is_new) return place->second;
    Entry& entry = entries_.emplace_back(Entry{&monomial});
    for (const Atom* atom : monomial.atoms) {
        for (const Atom* symbol : symbols_in(atom->self)) {
            const Interval values = intersect(values_of(*symbol), facts_.range(symbol->self));
            const Int size = std::max(values.lo, std::min(large_size, values.hi));
            if (at_large_sizes_.get(*symbol) != size) at_large_sizes_.set(*symbol, size);
        }
        entry.is_nonnegative = entry.is_nonnegative && facts_.range(atom->self).lo >= 0;
        entry.typical_value *= std::max(1.0, static_cast<double>(at_large_sizes_.value(atom->self).value_or(1)));
    }
    return place->second;
}

Dim Monomials::dim_of(const Coefficients& polynomial) const {
    Sum sum;
    for (std::size_t i = 0; i < polynomial.size(); ++i) {
        if (polynomial[i] != 0) sum.add(checked(polynomial[i]), entries_[i].monomial);
    }
    return sum.total();
}

Int Monomials::ratio(const Atom& greater, const Atom& less) {
    if (&greater == &less) return 1;
    if (greater.summary.sole_symbol != less.summary.sole_symbol) return 0;
    const auto [entry, is_new] = atom_ratios_.try_emplace({greater.id, less.id}, 0);
    if (!is_new) return entry->second;
    const Int likely = std::min(less.constant_divisor() / std::max<Int>(greater.constant_divisor(), 1), greatest_ratio);
    for (const Int times : {likely, Int{1}}) {
        if (times > 0 && facts_.simplify(greater.self >= less.self * times).is_true()) return entry->second = times;
    }
    return 0;
}

Int Monomials::ratio(std::uint32_t greater, std::uint32_t less) {
    const auto [entry, is_new] = monomial_ratios_.try_emplace(key_of(greater, less), 0);
    if (!is_new) return entry->second;
    const auto atoms_of = [&](std::uint32_t place) {
        const Monomial* monomial = entries_[place].monomial;
        return monomial != nullptr ? Symbols(monomial->atoms.begin(), monomial->atoms.end()) : Symbols();
    };
    Symbols unused = atoms_of(greater);
    Int times = 1;
    const auto multiply = [&](Int factor) {
        times = std::min(times * std::min(factor, greatest_ratio), greatest_ratio);
    };
    for (const Atom* atom : atoms_of(less)) {
        const auto partner = std::ranges::find_if(unused, [&](const Atom* one) { return ratio(*one, *atom) > 0; });
        if (partner == unused.end()) return 0;
        multiply(ratio(**partner, *atom));
        unused.erase(partner);
    }
    for (const Atom* atom : unused) multiply(facts_.range(atom->self).lo);
    return entry->second = times;
}

bool Monomials::covers(const Coefficients& a, const Coefficients& b) {
    std::vector<std::pair<std::uint32_t, Wide>> credits;
    std::vector<std::pair<std::uint32_t, Wide>> debts;
    for (std::uint32_t place = 0; place < a.size(); ++place) {
        if (a[place] == b[place]) continue;
        if (!is_nonnegative(place)) return false;
        (a[place] > b[place] ? credits : debts).emplace_back(place, magnitude(a[place] - b[place]));
    }
    if (credits.size() * debts.size() > most_pairs_of_terms) return false;
    // The greatest debts are paid first, each from the least monomials that can.
    const auto value_of = [&](const std::pair<std::uint32_t, Wide>& term) { return typical_value(term.first); };
    std::ranges::stable_sort(credits, std::ranges::less(), value_of);
    std::ranges::stable_sort(debts, std::ranges::greater(), value_of);
    for (auto [owed_place, owed] : debts) {
        for (auto& [place, credit] : credits) {
            const Int times = owed > 0 && credit > 0 ? ratio(place, owed_place) : 0;
            if (times == 0) continue;
            const Wide spent = std::min(credit, ceil_quotient(owed, times));
            credit -= spent;
            owed -= spent * times;
        }
        if (owed > 0) return false;
    }
    return true;
}

}  // namespace shapeproof::core::planning
