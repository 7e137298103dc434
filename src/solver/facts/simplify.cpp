#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "dim/large.h"
#include "dim/polynomial.h"
#include "dim/rewrite.h"
#include "solver/facts/facts.h"
#include "solver/facts/stretches.h"

namespace shapeproof::core {
namespace {

constexpr Int most_points = 4200;
/// Listing values costs far less than evaluating them.
constexpr Int most_listed_points = 16'384;
/// A probe simplifies all that is inside an expression again.
constexpr int deepest_probed = 24;
/// Going through all of a deep expression again after each new fact would be quadratic. Ranges stop at a distance
/// from the top. Rewriting stops by a part's own depth, or else a part that is shared would come out in many forms.
constexpr int deepest_revisited = 96;
constexpr int deepest_rewritten = 48;
/// From this depth on, a dim of one symbol is worth writing flat.
constexpr int deepest_nested = 8;

}  // namespace

/// Tries out an assumption in the middle of simplifying.
class Facts::Probe {
public:
    Probe(Facts& facts, Cond assumption) : facts_(facts), scope_(facts) {
        facts.probing_ = true;
        feasible_ = facts.assume(assumption);  // NOLINT(cppcoreguidelines-prefer-member-initializer)
    }
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe() { facts_.probing_ = false; }

    static bool allowed(const Facts& facts, const ExpressionSummary& summary) {
        return !facts.probing_ && facts.learning_ == 0 && summary.depth <= deepest_probed;
    }
    [[nodiscard]] bool feasible() const { return feasible_; }

private:
    Facts& facts_;
    Scope scope_;
    bool feasible_ = true;
};

/// `meanwhile` answers for the node while it is computed, which ends cycles among replacements, and where that
/// overflows.
template <class T, class Compute>
T Facts::cached(SparseTable<Cached<T>> Caches::* table, std::uint32_t id, T meanwhile, Compute compute) {
    SparseTable<Cached<T>>& entries = caches_[probing_ ? 1 : 0].*table;
    if (const Cached<T>& entry = entries[id]; entry.epoch == epoch_) return entry.value;
    if (depth_ > 3 * max_expression_depth) return meanwhile;
    entries[id] = {epoch_, meanwhile};
    ++depth_;
    ++work_;
    try {
        const T value = compute();
        entries[id] = {epoch_, value};
    } catch (const Undecided&) {
        entries[id] = {epoch_, meanwhile};
    }
    --depth_;
    return entries[id].value;
}

/// The same for a range, which outlasts the facts that don't bear on it. Only one over input sizes does, as the bounds
/// of other symbols are simplified by all facts. One that was cut short is worked out again, so none gets looser.
template <class Part, class Compute>
Interval Facts::cached_range(SparseTable<CachedRange> Caches::* table, const Part& part, Interval meanwhile,
                             Compute compute) {
    SparseTable<CachedRange>& entries = caches_[probing_ ? 1 : 0].*table;
    CachedRange& entry = entries[part.id];
    if (entry.epoch == epoch_) {
        passing_ranges_ += entry.stamp == 0 ? 1 : 0;
        return entry.value;
    }
    const std::uint64_t stamp = part.summary.inputs_only() ? bound_changes_.stamp_for(part) : 0;
    if (stamp != 0) {
        if (probing_ && entry.stamp != stamp) entry = (caches_[0].*table).value_at(part.id);
        if (entry.stamp == stamp) {
            entry.epoch = epoch_;
            return entry.value;
        }
    }
    if (depth_ > deepest_revisited) {
        ++passing_ranges_;
        return meanwhile;
    }
    entry = {epoch_, 0, meanwhile};
    const std::size_t passing_before = passing_ranges_;
    ++depth_;
    ++work_;
    Interval value = meanwhile;
    try {
        value = compute();
    } catch (const Undecided&) {
        ++passing_ranges_;
    }
    --depth_;
    entries[part.id] = {epoch_, passing_ranges_ == passing_before ? stamp : 0, value};
    return value;
}

Interval Facts::of_primitive(const Poly& poly) {
    work_ += poly.addends.size() > 1 ? 1 : 0;
    return bounds_.value_at(poly.id);
}

Interval Facts::of_atom(const Atom& atom) {
    const Interval own = intersect(atom.range, of_primitive(*atom.self.poly()));
    if (atom.is_symbol() && atom.summary.depth == 0) return own;
    return cached_range(&Caches::atom_ranges, atom, own, [&] {
        const Interval inner =
            atom.is_symbol() ? Interval{range(atom.a).lo, range(atom.b).hi}
                             : range_from_operands(atom, range_of_simplified(atom.a), range_of_simplified(atom.b));
        const Interval both = intersect(own, inner);
        return both.empty() ? own : both;
    });
}

Interval Facts::range_of_simplified(Dim dim) {
    if (dim.is_constant()) return dim.range();
    if (trail_.empty() && dim.poly()->summary.depth == 0) return dim.range();
    const Dim bare(dim.poly(), 0);
    const Interval declared = bare.range();
    const Interval range = cached_range(&Caches::poly_ranges, *dim.poly(), declared, [&] {
        // The facts can contradict each other unnoticed. Any range is right then, and an empty one upsets callers.
        const Interval refined = intersect(declared, refined_range(bare, *this));
        return refined.empty() ? declared : refined;
    });
    return range + Interval::point(dim.offset());
}

Dim Facts::simplify(Dim dim) {
    if (dim.is_constant()) return dim;
    const Poly& poly = *dim.poly();
    const Dim bare = cached(&Caches::polys, poly.id, Dim(&poly, 0), [&] { return simplified(poly); });
    return magnitude(Wide{bare.offset()} + dim.offset()) > int_max ? dim : audited(dim, bare + dim.offset());
}

Interval Facts::range(Dim dim) {
    const Interval result = range_of_simplified(simplify(dim));
    if (AuditLog* audit_log = audit_log_for(dim)) {
        audit_log->add({Step::Kind::within, {dim}, {}, 0, true, low_end(result), high_end(result), assumed_});
    }
    return result;
}

Dim Facts::audited(Dim dim, Dim result) const {
    if (AuditLog* audit_log = result.is(dim) ? nullptr : audit_log_for(dim)) {
        audit_log->add({.kind = Step::Kind::sum, .operands = {dim}, .dim = result, .premises = assumed_});
    }
    return result;
}

Cond Facts::audited(Cond condition, Cond result) const {
    if (AuditLog* audit_log = result.is(condition) ? nullptr : audit_log_for(condition)) {
        audit_log->add({.kind = Step::Kind::conjunction, .tests = {condition}, .cond = result, .premises = assumed_});
    }
    return result;
}

Dim Facts::simplified(const Poly& poly) {
    const auto simple = [&](const Atom* atom) {
        return cached(&Caches::atoms, atom->id, atom->self, [&] { return simplified(*atom); });
    };
    const auto unchanged = [&](const Addend& addend) {
        const auto atoms = addend.monomial->atoms;
        return std::all_of(atoms.begin(), atoms.end(), [&](const Atom* atom) { return simple(atom).is(atom->self); });
    };
    Dim result(&poly, 0);
    if (!std::all_of(poly.addends.begin(), poly.addends.end(), unchanged)) {
        Sum sum;
        for (const Addend& addend : poly.addends) {
            Dim term = 1;
            for (const Atom* atom : addend.monomial->atoms) term *= simple(atom);
            sum.add(term, addend.coefficient);
        }
        result = sum.total();
    }
    for (const Dim zero : zeros_) {
        if (result.is_constant() || result.poly()->linear) break;
        const Dim rest = divide(result, zero).remainder;
        // A deeper atom may hold the product itself, as in `p == 4 * (p // 63)`, which would unfold without end.
        if (summary_of(rest).depth > summary_of(result).depth) continue;
        const auto addends = rest.is_constant() ? std::span<const Addend>() : rest.poly()->addends;
        // An atom that a later fact rewrites could bring the product back, and so on without end.
        if (addends.size() <= result.poly()->addends.size() && std::all_of(addends.begin(), addends.end(), unchanged))
            result = rest;
    }
    const Interval values = range_of_simplified(result);
    return values.is_point() ? values.lo : result;
}

Dim Facts::simplified(const Atom& atom) {
    if (const std::optional<Dim> replacement = atoms_[atom.id].replacement) return simplify(*replacement);
    if (atom.kind == Atom::Kind::held) return held(context_of(atom.self), simplify(atom.a));
    if (const Interval values = of_atom(atom); values.is_point()) return values.lo;
    if (atom.is_symbol()) {
        const auto [modulus, residue] = atoms_[atom.id].congruence;
        if (modulus == 1) return atom.self;
        const Dim multiples = floor_div(atom.self, modulus);
        const Atom* quotient = atom_of(multiples);
        const std::optional<Dim> replacement = quotient != nullptr ? atoms_[quotient->id].replacement : std::nullopt;
        return (replacement ? simplify(*replacement) : multiples) * modulus + residue;
    }
    if (atom.summary.depth > deepest_rewritten) return atom.self;
    Dim result;
    if (atom.kind == Atom::Kind::select) {
        result = simplified_select(atom);
    } else if (atom.is_piecewise()) {
        const Dim a = simplify(atom.a);
        const Dim b = simplify(atom.b);
        const bool least = atom.kind == Atom::Kind::min;
        if (simplify(at_most(a, b)).is_true()) return least ? a : b;
        if (simplify(at_most(b, a)).is_true()) return least ? b : a;
        result = rebuilt(atom.kind, a, b, true);
    } else {
        result = simplified_division(atom);
    }
    if (!result.is(atom.self)) return simplify(result);
    const Atom* symbol = atom.summary.sole_symbol;
    if (symbol == nullptr || atom.summary.depth < deepest_nested || atom.summary.depth > deepest_probed) return result;
    const std::optional<Dim> flat = as_staircase(result, of_atom(*symbol).lo);
    return flat ? simplify(*flat) : result;
}

Dim Facts::simplified_division(const Atom& atom) {
    const Dim a = simplify(atom.a);
    const Dim b = simplify(atom.b);
    if (b.is_constant()) return rebuilt(atom.kind, a, b, true);
    const bool quotient = atom.kind == Atom::Kind::quotient;
    if (simplify(a >= 0).is_true() && simplify(a < b).is_true()) return quotient ? 0 : a;
    if (!simplify(b != 0).is_true()) return rebuilt(atom.kind, a, b, true);
    if (quotient) return exact_div(a, b);
    return reduce_fraction(a, b).denominator.is_constant() ? a - b * exact_div(a, b) : floor_mod(a, b);
}

Dim Facts::simplified_select(const Atom& atom) {
    const Cond condition = simplify(atom.condition);
    if (condition.formula() == nullptr) return simplify(condition.is_true() ? atom.a : atom.b);
    std::array<Dim, 2> branches{simplify(atom.a), simplify(atom.b)};
    if (!Probe::allowed(*this, atom.summary)) return select(condition, branches[0], branches[1]);
    const std::array<Dim, 2> outside = branches;
    for (const std::size_t side : {0U, 1U}) {
        const Probe probe(*this, side == 0 ? condition : !condition);
        if (!probe.feasible()) return outside[1 - side];
        const Dim inside = simplify(outside[side]);
        if (simplify(inside == outside[1 - side]).is_true()) return outside[1 - side];
        if (summary_of(inside).pieces < summary_of(outside[side]).pieces) branches[side] = inside;
    }
    return select(condition, branches[0], branches[1]);
}

Cond Facts::simplify(Cond condition) {
    const Formula* formula = condition.formula();
    if (formula == nullptr) return condition;
    const Cond simple = cached(&Caches::formulas, formula->id, condition, [&] {
        const Cond result = formula->is_literal() ? simplified_literal(*formula) : simplified_junction(*formula);
        return result.is(condition) ? settled(result) : simplify(result);
    });
    return audited(condition, simple);
}

Cond Facts::simplified_literal(const Formula& literal) {
    const Dim dim = simplify(literal.dim());
    const Interval values = range_of_simplified(dim);
    const Interval shared = intersect(values, literal.interval);
    const bool inside = literal.kind == Formula::Kind::within;
    if (shared.empty()) return !inside;
    if (shared == values) return inside;
    if (!inside && shared.lo == values.lo) return dim > shared.hi;
    if (!inside && shared.hi == values.hi) return dim < shared.lo;
    return rebuilt(literal, dim);
}

Cond Facts::simplified_junction(const Formula& junction) {
    const bool conjunction = junction.kind == Formula::Kind::all;
    Conds operands;
    bool changed = false;
    for (const Formula* operand : junction.operands) {
        const Cond part = simplify(Cond(operand));
        if (part.is(!conjunction)) return part;
        changed = changed || part.formula() != operand;
        operands.push_back(part);
    }
    if (!changed) return Cond(&junction);
    return conjunction ? all_of(operands) : any_of(operands);
}

/// Decides a condition whose parts are already simple, where it can.
Cond Facts::settled(Cond condition) {
    const Formula& formula = *condition.formula();
    if (known_[formula.id] != Known::no) return true;
    if (formula.negation != nullptr && known_[formula.negation->id] != Known::no) return false;
    if (const Atom* symbol = formula.summary.sole_symbol) {
        const AtomFacts facts = atoms_[symbol->id];
        if (formula.poly == symbol->self.poly() && !facts.has_pattern() && facts.congruence.modulus == 1)
            return condition;
        const std::array<bool, 2> is_seen = outcomes_at_ends(condition, *symbol);
        for (const bool outcome : {false, true}) {
            if (is_seen[outcome ? 0 : 1]) continue;
            const Cond tested = outcome ? !condition : condition;
            std::optional<PeriodicSet> values = values_with(tested, *symbol);
            if (!values && of_atom(*symbol).lo < 0) values = residues_with(tested, *symbol);
            if (values && values->span().empty()) return outcome;
        }
    } else if (!formula.is_literal() && Probe::allowed(*this, formula.summary)) {
        const bool disjunction = formula.kind == Formula::Kind::any;
        if (!Probe(*this, disjunction ? !condition : condition).feasible()) return disjunction;
    }
    return condition;
}

/// Whether the condition is false, and whether it is true, at the symbol's least or greatest value. That is far quicker
/// to see than all its values, and one that is both is open.
std::array<bool, 2> Facts::outcomes_at_ends(Cond condition, const Atom& symbol) {
    std::array<bool, 2> is_seen{};
    if (summary_of(condition).depth > deepest_probed) return is_seen;
    const Interval ends = of_atom(symbol);
    const AtomFacts& facts = atoms_[symbol.id];
    for (const Int value : {ends.lo, ends.hi}) {
        if (ends.empty() || magnitude(value) > INT32_MAX) continue;
        if (residue_of(value, facts.congruence.modulus) != facts.congruence.residue) continue;
        at_end_.set(symbol, value);
        if (facts.table ? !facts.table->contains(value) : !at_end_.holds(facts.pattern)) continue;
        if (const std::optional<bool> truth = at_end_.truth(condition)) is_seen[*truth ? 1 : 0] = true;
    }
    return is_seen;
}

std::optional<PeriodicSet> Facts::residues_with(Cond condition, const Atom& symbol) {
    if (summary_of(condition).depth > deepest_probed) return std::nullopt;
    const auto [modulus, residue] = atoms_[symbol.id].congruence;
    return solve_if_periodic(condition && floor_mod(symbol.self, modulus) == residue, most_points);
}

std::optional<PeriodicSet> Facts::values_with(Cond condition, const Atom& symbol) {
    if (summary_of(condition).depth > deepest_probed) return std::nullopt;
    const AtomFacts facts = atoms_[symbol.id];
    const Cond congruent = floor_mod(symbol.self, facts.congruence.modulus) == facts.congruence.residue;
    const Cond whole = condition && facts.pattern && congruent;
    const Interval domain = facts.table ? intersect(of_atom(symbol), facts.table->domain) : of_atom(symbol);
    std::optional<PeriodicSet> values = solve_by_stretches(whole, domain, most_listed_points);
    if (!values) {
        values = solve_for_symbol(whole, domain, most_points);
        constexpr std::size_t points_per_step = 32;
        work_ += (values ? values->members.size() / points_per_step : 0) + (4 * summary_of(whole).depth);
    }
    return values && facts.table ? intersect(*values, *facts.table, most_listed_points) : values;
}

}  // namespace shapeproof::core
