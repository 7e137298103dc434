#include "query/smallest/smallest_form.h"

#include <algorithm>
#include <unordered_set>

#include "dim/arithmetic.h"
#include "dim/symbols.h"
#include "dim/syntax/speller.h"
#include "query/dim_simplifier.h"
#include "query/smallest/pieces.h"
#include "query/smallest/simpler_atoms.h"

namespace shapeproof::core {
namespace {

/// A larger term is only simplified by the facts, and has its branches chosen.
constexpr int largest_searched = 200;

class Shrinker {
public:
    explicit Shrinker(AnalysisContext& context)
        : context_(context), oracle_(context.oracle()), speller_([this](Dim divisor) { return is_nonzero(divisor); }) {}

    TermPtr smallest(const TermPtr& written, Dim lowered) {
        // The dims of a graph get the effort that its shapes get.
        const Quota& quota = oracle_.has_only_assumptions() ? quotas::smallest_form : quotas::simplification;
        const Dim simple = DimSimplifier(oracle_, quota).simplified(lowered);
        // Where nothing runs, every guess would be proved.
        if (oracle_.never_runs()) return Printer(Printer::LongParts::repeated).term(simple);
        TermPtr result =
            Printer(Printer::LongParts::repeated, [this](Dim divisor) { return is_nonzero(divisor); }).term(simple);
        if (result->size <= largest_searched && !simple.is_constant()) {
            if (written->size <= largest_searched) suggest_parts(written);
            result = speller_.term(shrunk(simple, lowered));
        }
        return !names_a_value(*written) && operator_count(*written) < operator_count(*result) ? written : result;
    }

private:
    bool is_nonzero(Dim divisor) {
        const auto [entry, is_new] = nonzero_.try_emplace(divisor);
        if (is_new) entry->second = oracle_.holds(divisor != 0, quotas::smallest_form);
        return entry->second;
    }

    /// The speller writes no power, shift or truncating division by itself.
    void suggest_parts(const TermPtr& term) {
        for (const TermPtr& operand : term->operands) suggest_parts(operand);
        if (term->kind < Term::Kind::floor_div || term->kind > Term::Kind::shift_right || names_a_value(*term)) return;
        suggest(term);
        if (term->kind != Term::Kind::trunc_div) return;
        suggest(make_term(Term::Kind::trunc_mod, term->operands));
        const Term& inner = *term->operands[0];
        if (inner.kind != Term::Kind::trunc_div) return;
        if (const auto divisor = value_of(make_term(Term::Kind::multiply, {inner.operands[1], term->operands[1]})))
            suggest(make_term(Term::Kind::trunc_div, {inner.operands[0], speller_.term(*divisor)}));
    }

    void suggest(const TermPtr& term) {
        const std::optional<Dim> value = value_of(term);
        if (!value) return;
        speller_.suggest(*value, term);
        suggested_.push_back(*value);
    }

    /// Nothing for a part that only a test around it keeps from failing.
    std::optional<Dim> value_of(const TermPtr& part) {
        try {
            const Lowered<Dim> lowered = context_.names().lower_dim(*part, context_.engine());
            return oracle_.holds(lowered.defined, quota_) ? std::optional(lowered.value) : std::nullopt;
        } catch (const Undecided&) {
            return std::nullopt;
        }
    }

    /// A number is shorter than a symbol.
    int cost(Dim dim) {
        if (dim.is_constant()) return 0;
        const auto [entry, is_new] = costs_.try_emplace(dim);
        if (is_new) entry->second = 1 + operator_count(*speller_.term(dim));
        return entry->second;
    }

    /// The facts may have made `simple` longer than `lowered`.
    Dim shrunk(Dim simple, Dim lowered) {
        best_ = summary_of(lowered).depth <= largest_searched && cost(lowered) < cost(simple) ? lowered : simple;
        try {
            for (bool goes_on = true; goes_on && cost(best_) > 0 && !context_.budget().spent();) goes_on = takes_step();
        } catch (const Undecided&) {
            return best_;  // What is proved so far stands.
        }
        return best_;
    }

    /// False once a round finds neither a shorter dim nor a new point.
    bool takes_step() {
        std::vector<std::pair<int, Dim>> shorter;
        for (const Dim guess : guesses()) {
            const auto agrees = [&](Evaluator& at) { return at.value(guess) == at.value(best_); };
            if (!tried_.contains(guess) && std::ranges::all_of(points_, agrees) && cost(guess) < cost(best_))
                shorter.emplace_back(cost(guess), guess);
        }
        if (quota_.questions == 0) return false;
        if (shorter.empty()) return finds_new_piece();
        const Dim guess = std::ranges::min_element(shorter, {}, &std::pair<int, Dim>::first)->second;
        tried_.insert(guess);
        const Solution differing = oracle_.find_violation(equals(guess, best_), quota_);
        if (differing.impossible()) best_ = guess;
        if (differing.found()) points_.emplace_back(differing.point);
        return true;
    }

    /// No nest of pieces fits while one that matters has not been seen.
    bool finds_new_piece() {
        const Shape pieces = pieces_at(best_, points_);
        if (summary_of(best_).pieces <= 2 || pieces.size() >= most_fitted_pieces) return false;
        Conds is_known;
        for (const Dim piece : pieces) is_known.push_back(equals(best_, piece));
        const Solution other = oracle_.find_violation(any_of(is_known), quota_);
        if (other.found()) points_.emplace_back(other.point);
        return other.found();
    }

    Shape guesses() {
        // Refuting this gives the first point.
        if (points_.empty() && !tried_.contains(0)) return {0};
        const std::vector<const Atom*> atoms = compound_atoms_in(best_);
        Shape all = with_divisions_related(best_);
        add_shifted(0, all);
        if (!atoms.empty()) add_shifted(linear_part(), all);
        all.append(with_conditionals_merged(best_));
        for (const Dim symbol : symbols_of(best_)) add_shifted(symbol, all);
        for (const Dim part : suggested_) add_shifted(part, all);
        if (summary_of(best_).pieces > 1) all.append(fitting_pieces(best_, points_));
        for (const Atom* atom : atoms) {
            add_shifted(atom->self, all);
            Shape forms = simpler_forms_of(*atom);
            if (atom->is_piecewise() && atom->summary.pieces > 2) forms.append(fitting_pieces(atom->self, points_));
            for (const Dim form : forms) all.push_back(with_atom_replaced(best_, *atom, form));
        }
        return all;
    }

    /// Each symbol times the dim's slope along it, at the first point.
    Dim linear_part() {
        constexpr Wide steepest = 1 << 20;
        Dim total = 0;
        if (points_.empty()) return total;
        Evaluator at(points_[0].point());
        const std::optional<Wide> here = at.value(best_);
        for (const Atom* symbol : symbols_in(best_)) {
            const Int home = at.get(*symbol);
            const Int step = home < values_of(*symbol).hi ? 1 : -1;
            if (home == int_min && step < 0) continue;
            at.set(*symbol, home + step);
            const std::optional<Wide> there = at.value(best_);
            at.set(*symbol, home);
            if (here && there && *there < *here + steepest && *there > *here - steepest)
                total += symbol->self * (static_cast<Int>(*there - *here) * step);
        }
        return total;
    }

    /// The guess that the dim is a part of itself plus a constant.
    void add_shifted(Dim part, Shape& guesses) {
        if (points_.empty()) return;
        const std::optional<Wide> shift = points_[0].value(best_ - part);
        if (shift && magnitude(*shift) <= int_max) guesses.push_back(part + static_cast<Int>(*shift));
    }

    AnalysisContext& context_;
    Oracle& oracle_;
    Quota quota_ = quotas::smallest_form;
    Speller speller_;
    DimMap<bool> nonzero_;
    DimMap<int> costs_;
    std::unordered_set<Dim, ByHandle, ByHandle> tried_;
    Shape suggested_;
    std::vector<Evaluator> points_;
    Dim best_;
};

}  // namespace

TermPtr smallest_form(AnalysisContext& context, const TermPtr& written) {
    const Lowered<Dim> lowered = context.names().lower_dim(*written, context.engine());
    if (context.assumptions().is_dead() || !context.oracle().holds(lowered.defined, quotas::proof)) return written;
    return Shrinker(context).smallest(written, lowered.value);
}

}  // namespace shapeproof::core
