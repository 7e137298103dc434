#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/polynomial.h"
#include "dim/rewrite.h"
#include "solver/facts/facts.h"

namespace shapeproof::core {
namespace {

/// What one assumption may set off. Bounds that chase each other (x < y, y < x) would go on for long.
constexpr int steps_per_assumption = 200;
constexpr std::size_t most_revisited = 24;
constexpr std::size_t most_zeros = 8;
/// Past this, solving the facts on one symbol again would cost more than looking their solution up.
constexpr std::size_t most_in_pattern = 8;

bool about_data(const ExpressionSummary& summary) { return summary.has(SymbolKind::data); }

/// Each new fact would have such a condition simplified again, at a cost that grows much faster than its depth.
bool is_too_tangled(const ExpressionSummary& summary) {
    constexpr int deepest_with_cases = 100;
    constexpr int deepest = 200;
    return summary.depth > (summary.pieces == UINT8_MAX ? deepest_with_cases : deepest);
}

/// The term of `poly` to solve for. A symbol that is no input goes first; then the one that leaves a sum and not a
/// difference (`total` in `total == past + sequence`); then the newest.
const Addend* pivot_of(const Poly& poly) {
    const auto positive =
        std::count_if(poly.addends.begin(), poly.addends.end(), [](Addend a) { return a.coefficient > 0; });
    const auto negative = static_cast<std::ptrdiff_t>(poly.addends.size()) - positive;
    std::uint32_t newest = 0;
    bool plain = poly.linear;
    for (const Addend& addend : poly.addends) {
        newest = std::max(newest, addend.monomial->atoms.back()->id);
        plain = plain && addend.monomial->atoms[0]->is_symbol();
    }
    constexpr int most_tests = 32;
    int tests = 0;
    const Addend* best = nullptr;
    std::tuple<bool, bool, bool, std::uint32_t> best_score;
    // The newest come first, as only a term that beats the best so far gets the costly test.
    for (auto next = poly.addends.rbegin(); next != poly.addends.rend(); ++next) {
        const Addend& addend = *next;
        const Atom* atom = addend.monomial->linear();
        if (atom == nullptr || atom->summary.has_held || magnitude(addend.coefficient) != 1 ||
            about_data(atom->summary) != about_data(poly.summary))
            continue;
        if (!atom->is_symbol() && atom->id != newest) continue;
        const bool alone = (addend.coefficient > 0 ? positive : negative) == 1;
        const std::tuple score{!atom->summary.inputs_only(), atom->is_symbol(), alone, atom->id};
        if (best != nullptr && score < best_score) continue;
        if (!plain && ++tests > most_tests) break;
        if (!plain) {
            const Dim rest = Dim(&poly, 0) - dim_of(addend);
            if (atom->is_symbol() ? mentions(rest, *atom) : !split_by(rest, *atom).quotient.is(0)) continue;
        }
        best = &addend;
        best_score = score;
    }
    const bool sizes_by_others =
        best != nullptr && best->monomial->linear()->summary.inputs_only() && !poly.summary.inputs_only();
    return sizes_by_others ? nullptr : best;
}

/// The `x` with `x * factor` in `product`, where the factor is never 0.
Interval cofactor(Interval product, Interval factor) {
    if (factor.empty()) return {};
    if (factor.hi < 0) return cofactor(product * Interval::point(-1), factor * Interval::point(-1));
    if (factor.lo <= 0) return {};
    const Wide lo =
        product.has_lo() ? ceil_quotient(product.lo, product.lo < 0 ? factor.lo : high_end(factor)) : -unbounded;
    const Wide hi =
        product.has_hi() ? floor_quotient<Wide>(product.hi, product.hi > 0 ? factor.lo : high_end(factor)) : unbounded;
    return widened(lo, hi);
}

}  // namespace

void Facts::record(const Change& change) {
    trail_.push_back(change);
    epoch_ = ++newest_epoch_;
}

Facts::AtomFacts& Facts::changing(const Atom& atom) {
    record({.kind = Change::Kind::atom, .id = atom.id, .atom = atoms_[atom.id]});
    return atoms_[atom.id];
}

void Facts::restore(Mark mark) {
    for (; trail_.size() > mark.changes; trail_.pop_back()) {
        const Change& change = trail_.back();
        switch (change.kind) {
            case Change::Kind::bounds:
                bounds_[change.id] = change.bounds;
                bound_changes_.undo_last();
                break;
            case Change::Kind::atom: atoms_[change.id] = change.atom; break;
            case Change::Kind::known: known_[change.id] = Known::no; break;
            case Change::Kind::watcher: watchers_[change.id].pop_back(); break;
            case Change::Kind::zero: zeros_.pop_back(); break;
        }
    }
    assumed_.resize(mark.assumed);
    epoch_ = mark.epoch;
}

bool Facts::assume(Cond condition) {
    ++learning_;
    bool consistent = true;
    try {
        for (const Cond part : conjuncts_of(condition)) {
            fuel_ = steps_per_assumption;
            consistent = consistent && (is_too_tangled(summary_of(part)) || learn(part, false));
        }
    } catch (const Undecided&) {
        consistent = true;  // What was learned before the overflow stands.
    }
    --learning_;
    if (!consistent) static_cast<void>(audited(condition, false));
    if (audited_ && !condition.is_true()) assumed_.push_back(condition);
    return consistent;
}

bool Facts::assume(const Conds& conditions) {
    return std::all_of(conditions.begin(), conditions.end(), [&](Cond condition) { return assume(condition); });
}

bool Facts::learn(Cond condition, bool from_data) {
    if (fuel_ <= 0) return true;
    from_data = from_data || about_data(summary_of(condition));
    condition = simplify(condition);
    const Formula* formula = condition.formula();
    if (formula == nullptr) return condition.is_true();
    if (from_data && !about_data(formula->summary)) return true;
    --fuel_;
    if (formula->kind != Formula::Kind::all) return learn_simplified(*formula);
    return std::all_of(formula->operands.begin(), formula->operands.end(),
                       [&](const Formula* part) { return learn(Cond(part), from_data); });
}

bool Facts::learn_simplified(const Formula& formula) {
    const Atom* sole = formula.summary.sole_symbol;
    const bool is_bound = formula.kind == Formula::Kind::within;
    if (is_bound && sole != nullptr && formula.poly == sole->self.poly()) {
        return bound(*formula.poly, formula.interval) && learn_pattern(formula);
    }
    // Links the negation to it, so that `settled` finds it from there.
    static_cast<void>(!(!Cond(&formula)));
    Symbols symbols = symbols_in({Cond(&formula)});
    if (about_data(formula.summary))
        std::erase_if(symbols, [](const Atom* symbol) { return !about_data(symbol->summary); });

    const Interval values = is_bound ? intersect(formula.interval, range_of_simplified(formula.dim())) : Interval{};
    record({.kind = Change::Kind::known, .id = formula.id});
    known_[formula.id] = Known::as_formula;
    if (sole != nullptr && !is_bound && atoms_[sole->id].table && values_with(Cond(&formula), *sole))
        return learn_pattern(formula) && revisit(symbols, most_revisited);
    for (const Atom* symbol : symbols) {
        record({.kind = Change::Kind::watcher, .id = symbol->index});
        watchers_[symbol->index].push_back(&formula);
    }
    if (sole != nullptr && !learn_pattern(formula)) return false;
    if (is_bound) {
        if (!bound(*formula.poly, formula.interval)) return false;
        if (values.is_point() && sole == nullptr && !learn_equality(*formula.poly, values.lo)) return false;
        if (!propagate(*formula.poly, values)) return false;
    }
    return revisit(symbols, most_revisited);
}

bool Facts::bound(const Poly& poly, Interval interval) {
    const Atom* atom = poly.atom();
    const Interval old = bounds_[poly.id];
    interval = intersect(old, interval);
    if (atom != nullptr) interval = aligned(intersect(interval, atom->range), atoms_[atom->id].congruence);
    if (interval.empty()) return false;
    if (interval == old) return true;
    record({.kind = Change::Kind::bounds, .id = poly.id, .bounds = old});
    bounds_[poly.id] = interval;
    bound_changes_.add(poly, epoch_);
    return atom == nullptr || !atom->is_symbol() || revisit({atom}, interval.is_point() ? SIZE_MAX : most_revisited);
}

/// Solves all that is known of one symbol for its bounds and its congruence.
bool Facts::learn_pattern(const Formula& formula) {
    const Atom& symbol = *formula.summary.sole_symbol;
    const AtomFacts old = atoms_[symbol.id];
    const bool is_bound = formula.kind == Formula::Kind::within && formula.poly == symbol.self.poly();
    if (is_bound && !old.has_pattern()) return true;
    const std::optional<PeriodicSet> values = values_with(Cond(&formula), symbol);
    if (!values) return of_atom(symbol).lo >= 0 || learn_residues(formula);
    const Interval span = values->span();
    if (span.empty()) return false;
    const bool is_progression = values->is_progression();
    const bool is_tabled = !is_progression && (old.table || conjuncts_of(old.pattern).size() >= most_in_pattern);
    const Cond pattern = is_progression || is_tabled ? Cond(true) : old.pattern && Cond(&formula);
    if (!is_bound) known_[formula.id] = Known::as_values;
    AtomFacts& facts = changing(symbol);
    facts.pattern = pattern;
    facts.table = is_tabled ? std::make_shared<const PeriodicSet>(*values) : nullptr;
    facts.congruence = values->congruence();
    const bool new_congruence = facts.congruence.modulus != old.congruence.modulus;
    return bound(*symbol.self.poly(), span) && (!new_congruence || revisit({&symbol}, SIZE_MAX));
}

/// The congruence of a signed symbol, whose least value is too far off to solve from, or is not known.
bool Facts::learn_residues(const Formula& formula) {
    const Atom& symbol = *formula.summary.sole_symbol;
    const std::optional<PeriodicSet> residues = residues_with(Cond(&formula), symbol);
    if (!residues) return true;
    if (residues->span().empty()) return false;
    const Congruence congruence = residues->congruence();
    if (congruence.modulus == atoms_[symbol.id].congruence.modulus) return true;
    changing(symbol).congruence = congruence;
    return bound(*symbol.self.poly(), {}) && revisit({&symbol}, SIZE_MAX);
}

bool Facts::learn_equality(const Poly& poly, Int value) {
    const Addend* pivot = poly.addends.size() > 1 ? pivot_of(poly) : nullptr;
    if (pivot == nullptr) {
        if (!poly.linear && zeros_.size() < most_zeros && !about_data(poly.summary)) {
            zeros_.push_back(Dim(&poly, 0) - value);
            record({.kind = Change::Kind::zero});
        }
        return true;
    }
    const Atom& atom = *pivot->monomial->linear();
    const Dim replacement = (Dim(value) - Dim(&poly, 0) + dim_of(*pivot)) * pivot->coefficient;
    const Interval values = of_atom(atom);
    const Congruence congruence = atoms_[atom.id].congruence;
    changing(atom).replacement = replacement;
    const Cond inherited =
        within(replacement, values) && floor_mod(replacement, congruence.modulus) == congruence.residue;
    return learn(inherited, about_data(poly.summary)) && revisit(symbols_in(atom.self), SIZE_MAX);
}

/// Bounds each atom by what the other terms leave for it.
bool Facts::propagate(const Poly& poly, Interval interval) {
    constexpr std::size_t most_addends = 6;
    if (poly.addends.size() > most_addends || poly.atom() != nullptr) return true;
    for (const Addend& addend : poly.addends) {
        const Interval term = interval + range_of_simplified(dim_of(addend) - Dim(&poly, 0));
        const auto atoms = addend.monomial->atoms;
        for (std::size_t i = 0; i < atoms.size(); ++i) {
            Interval others = Interval::point(addend.coefficient);
            for (std::size_t j = 0; j < atoms.size(); ++j) others = j == i ? others : others * of_atom(*atoms[j]);
            const Interval old = of_atom(*atoms[i]);
            Interval implied = cofactor(term, others);
            // Bounds that only echo the far end of a default range are not worth their cost.
            constexpr Int far = Int{1} << 24;
            if (implied.lo <= old.lo || implied.lo < -far) implied.lo = int_min;
            if (implied.hi >= old.hi || implied.hi > far) implied.hi = int_max;
            if (!learn(within(atoms[i]->self, implied), about_data(poly.summary))) return false;
        }
    }
    return true;
}

bool Facts::revisit(const Symbols& symbols, std::size_t most) {
    for (const Atom* symbol : symbols) {
        const std::size_t count = watchers_[symbol->index].size();
        for (std::size_t i = count; i > count - std::min(count, most); --i) {
            const Formula* watcher = watchers_[symbol->index][i - 1];
            const bool is_in_table = known_[watcher->id] == Known::as_values && atoms_[symbol->id].table;
            if (!is_in_table && !learn(Cond(watcher), false)) return false;
        }
    }
    return true;
}

}  // namespace shapeproof::core
