#include "plan/policy.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "dim/syntax/print.h"
#include "plan/region.h"

namespace shapeproof::core::planning {
namespace {

/// In terms, with each shared one counted every time.
constexpr int longest_relation = 2000;
constexpr std::size_t most_compared_relations = 32;

bool is_linear(const Formula& formula) {
    return formula.is_literal() && std::ranges::all_of(formula.poly->addends, [](const Addend& addend) {
               return addend.monomial->linear() != nullptr && addend.monomial->linear()->is_symbol();
           });
}

bool is_equality(const Formula& formula) {
    return formula.kind == Formula::Kind::within && intersect(formula.interval, formula.dim().range()).is_point();
}

/// Such as `h * w == 784`, which few sizes meet.
bool fixes_a_product(const Formula& formula) {
    return is_equality(formula) && !formula.poly->linear &&
           std::ranges::all_of(formula.poly->addends, [](const Addend& addend) { return addend.coefficient > 0; });
}

/// Of `a == b or a == 1 or b == 1`, the equality that broadcasts nothing.
std::optional<Cond> without_broadcast(const Formula& formula) {
    if (formula.kind != Formula::Kind::any) return std::nullopt;
    for (const Formula* operand : formula.operands) {
        if (!is_linear(*operand) || !is_equality(*operand) || operand->summary.sole_symbol != nullptr) continue;
        if (symbols_in({Cond(operand)}) == symbols_in({Cond(&formula)})) return Cond(operand);
    }
    return std::nullopt;
}

std::optional<Cond> short_alternatives(const Formula& formula) {
    if (formula.kind != Formula::Kind::any || short_text(Cond(&formula))) return std::nullopt;
    Cond kept = false;
    for (const Formula* operand : formula.operands) {
        if (short_text(kept || Cond(operand))) kept = kept || Cond(operand);
    }
    return kept;
}

/// Gathers the constants that an expression divides by.
class Divisors final : public Rewriter {
public:
    std::set<Int> found;

private:
    Dim of_atom(const Atom& atom) override {
        if (atom.constant_divisor() != 0) found.insert(atom.constant_divisor());
        return Rewriter::of_atom(atom);
    }
};

/// The steps that padding may need, least first.
std::vector<Int> steps_for(Cond condition) {
    constexpr Int longest_step = 1024;
    constexpr std::size_t most_steps = 8;
    Divisors divisors;
    static_cast<void>(divisors(condition));
    std::set<Int> steps;
    Int all = 1;
    for (const Int divisor : divisors.found) {
        if (divisor > longest_step) break;
        for (Int step = 2; step <= divisor; ++step) {
            if (divisor % step == 0) steps.insert(step);
        }
        if (std::lcm(all, divisor) <= longest_step) all = std::lcm(all, divisor);
    }
    if (all == 1) return {};
    std::vector<Int> least(steps.begin(), steps.end());
    least.resize(std::min(least.size(), most_steps));
    if (least.back() != all) least.push_back(all);
    return least;
}

/// Finds the policy for conditions that share symbols.
class PolicySearch {
public:
    PolicySearch(Conds assumed, Conds needed, Solver& solver)
        : assumed_(std::move(assumed)), needed_(std::move(needed)), solver_(solver) {}

    /// For a symbol's own condition. Where others bear on the symbol too, they may rule the progression out.
    void offer(const Atom& symbol, const Progression& progression, bool is_alone) {
        Policy next = policy_;
        next.progressions[&symbol] = progression;
        if (!is_alone && !can_hold(next)) return;
        policy_ = std::move(next);
        settled_.insert(&symbol);
    }

    Policy finish() {
        for (const Cond need : needed_) {
            if (!settled_.contains(summary_of(need).sole_symbol) && !implies(policy_, need)) meet(need);
        }
        for (std::size_t i = std::min(policy_.relations.size(), most_compared_relations); i-- > 0;) {
            Policy others = policy_;
            others.relations.erase(others.relations.begin() + static_cast<std::ptrdiff_t>(i));
            if (implies(others, policy_.relations[i])) policy_ = std::move(others);
        }
        // This makes one equality of two opposite bounds.
        const Conds merged = conjuncts_of(all_of(policy_.relations));
        if (merged.size() < policy_.relations.size()) policy_.relations = merged;
        return std::move(policy_);
    }

private:
    [[nodiscard]] Conds all_with(const Policy& policy) const {
        return joined(joined(assumed_, needed_), policy.conditions());
    }
    bool can_hold(const Policy& policy) { return solver_.any(all_with(policy), Effort::quick).found(); }
    bool implies(const Policy& policy, Cond claim) {
        return solver_.any_with(joined(assumed_, policy.conditions()), !claim, Effort::quick).impossible();
    }

    void meet(Cond need) {
        if (solver_.budget().spent()) throw_undecided(solver_.budget().limit());
        const Formula& formula = *need.formula();
        if (adds(without_broadcast(formula)) || (fixes_a_product(formula) && pins(need))) return;
        if (adds(short_alternatives(formula)) || pads(need)) return;
        if (Printer(Printer::LongParts::repeated).term(need)->size <= longest_relation)
            return policy_.relations.push_back(need);
        if (!pins(need)) throw_undecided("no short condition was found that is enough");
    }

    /// For a relation that implies the need.
    bool adds(std::optional<Cond> relation) {
        if (!relation) return false;
        Policy next = policy_;
        next.relations.push_back(*relation);
        if (!can_hold(next)) return false;
        policy_ = std::move(next);
        return true;
    }

    bool pads(Cond need) {
        for (const Int step : steps_for(need)) {
            Policy next = policy_;
            for (const Atom* symbol : symbols_in({need})) {
                Progression& own = next.progressions[symbol];
                if (own.remainder == 0 && !own.bounds.is_point()) own.step = std::lcm(own.step, step);
            }
            if (!implies(next, need) || !can_hold(next)) continue;
            policy_ = std::move(next);
            return true;
        }
        return false;
    }

    /// The least sum gives the sizes that are nearest to each other, as in a square image.
    bool pins(Cond need) {
        const Symbols symbols = symbols_in({need});
        Dim total = 0;
        for (const Atom* symbol : symbols) total += symbol->self;
        const Solution least = solver_.minimise(all_with(policy_), total, Effort::quick).solution;
        if (!least.found()) return false;
        const Evaluator at(least.point);
        for (const Atom* symbol : symbols) policy_.progressions[symbol] = {.bounds = Interval::point(at.get(*symbol))};
        return true;
    }

    Conds assumed_;
    Conds needed_;
    Solver& solver_;
    Policy policy_;
    std::set<const Atom*> settled_;
};

}  // namespace

Conds Policy::conditions() const {
    Conds all;
    for (const auto& [symbol, progression] : progressions) all.push_back(progression.holds_for(symbol->self));
    return joined(std::move(all), relations);
}

Policy find_policy(const Symbols& inputs, const Conds& assumed, const Conds& needed, Solver& solver) {
    Conds all;
    for (const Cond condition : assumed) all = joined(std::move(all), conjuncts_of(condition));
    const std::size_t assumed_count = all.size();
    for (const Cond condition : needed) all = joined(std::move(all), conjuncts_of(condition));
    const std::vector<Conds> own = conditions_by_symbol(inputs, all);
    const std::vector<Conds> own_needs = conditions_by_symbol(inputs, needed);
    Facts granted(Facts::Use::intermediate);
    granted.assume(assumed);

    Policy policy;
    for (const Group& group : independent_groups(all)) {
        Conds given;
        Conds wanted;
        for (const std::size_t i : group.members) (i < assumed_count ? given : wanted).push_back(all[i]);
        PolicySearch search(std::move(given), std::move(wanted), solver);
        for (const Atom* symbol : group.symbols) {
            if (own_needs[symbol->index].empty()) continue;
            const Interval range = intersect(values_of(*symbol), granted.range(symbol->self));
            if (const auto progression = widest_progression(all_of(own[symbol->index]), *symbol, range, solver))
                search.offer(*symbol, *progression, group.symbols.size() == 1);
        }
        Policy part = search.finish();
        policy.progressions.merge(part.progressions);
        policy.relations = joined(std::move(policy.relations), part.relations);
    }
    return policy;
}

}  // namespace shapeproof::core::planning
