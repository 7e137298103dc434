#include "solver/elimination/cases.h"

#include <algorithm>
#include <utility>

#include "solver/elimination/lemmas.h"

namespace shapeproof::core {
namespace elimination {
namespace {

class CaseSearch {
public:
    CaseSearch(Problem problem, Int fuel) : problem_(std::move(problem)), fuel_(fuel) {}

    ByCases run() {
        Branch root(fuel_);
        for (const auto& [test, defines] : problem_.parts) root.assume(test, 0, defines);
        if (refute(std::move(root), {})) result_.status = Status::unsatisfiable;
        return std::move(result_);
    }

private:
    /// How far down a branch is.
    struct Depth {
        unsigned choices = 0;
        unsigned rounds_of_products = 0;
        bool has_used_divisors = false;
        bool has_bridged = false;
    };

    /// The reasons of the conflict. Without one, the whole search ends.
    std::optional<Reasons> refute(Branch branch, Depth depth) {
        for (;;) {
            branch.propagate();
            const auto [conflict, at] = eliminate(branch.inequalities(), fuel_);
            if (conflict) return conflict;
            if (add_far_bounds(branch, at)) continue;
            const auto is_broken = [&, &at = at](const Choice& choice) { return !branch.holds(*choice.options, at); };
            std::optional<Choice> choice = take_newest(branch, is_broken);
            const bool has_wrong_product = !choice && !at.wrong_products().empty();
            if (has_wrong_product && add_lemmas(branch, at, depth, choice)) continue;
            if (!choice) choice = boundary_of_broken_row(branch, at);
            if (choice) return split(branch, *choice, depth);
            if (!has_wrong_product) keep_solution(branch, at);
            return std::nullopt;
        }
    }

    std::optional<Reasons> split(const Branch& branch, const Choice& choice, Depth depth) {
        constexpr unsigned most_choices = 64;
        if (depth.choices == most_choices) return std::nullopt;
        const Reasons chosen = Reasons{1} << depth.choices++;
        Reasons all = choice.reasons;
        for (const TestPtr& option : choice.options->operands) {
            fuel_.spend(branch.inequalities().rows().size());
            Branch inner = branch;
            inner.assume(option, chosen, choice.defines);
            const std::optional<Reasons> conflict = refute(std::move(inner), depth);
            // A conflict that doesn't rely on the choice is one for the other options too.
            if (!conflict || (*conflict & chosen) == 0) return conflict;
            all |= *conflict & ~chosen;
        }
        return all;
    }

    template <class Wanted>
    static std::optional<Choice> take_newest(Branch& branch, Wanted wanted) {
        for (std::size_t i = branch.choices().size(); i-- > 0;) {
            if (wanted(branch.choices()[i])) return branch.take_choice(i);
        }
        return std::nullopt;
    }

    bool add_far_bounds(Branch& branch, const Assignment& at) {
        bool added = false;
        fuel_.spend(problem_.far_bounds.size());
        for (const Polynomial& slack : problem_.far_bounds) {
            const Inequality bound = branch.reduced({slack, 0});
            if (at.value(bound.polynomial) >= 0) continue;
            const std::optional<Bound> known = branch.inequalities().lower_bound(bound.polynomial);
            if (known && known->value >= 0) continue;
            branch.assume(bound);
            added = true;
        }
        return added;
    }

    /// For an assignment with a wrong product: adds lemmas, or else sets `choice` if some split may help.
    bool add_lemmas(Branch& branch, const Assignment& at, Depth& depth, std::optional<Choice>& choice) {
        const auto add = [&](const std::vector<Inequality>& lemmas) {
            for (const Inequality& lemma : lemmas) branch.assume(lemma);
            return !lemmas.empty();
        };
        const std::vector<Product> wrong = at.wrong_products();
        choice = take_newest(branch, [&](const Choice& open) {
            return std::ranges::any_of(wrong, [&](Product product) { return has_variable(product, open.defines); });
        });
        if (choice) return false;
        constexpr unsigned most_rounds = 12;
        if (depth.rounds_of_products < most_rounds && add(broken_products(branch, at, fuel_))) {
            ++depth.rounds_of_products;
            return true;
        }
        // The last condition is the one in question, so its cases matter even where the assignment meets it by chance.
        choice = take_newest(branch, [&](const Choice& open) { return open.options == problem_.parts.back().test; });
        if (choice) return false;
        if (!std::exchange(depth.has_used_divisors, true) && add(rows_times_divisors(branch, problem_.quotients)))
            return true;
        choice = sign_of_multiple(branch, problem_.quotients, at, fuel_);
        if (!choice) choice = sign_of_factor(branch, at);
        if (choice) return false;
        if (!std::exchange(depth.has_bridged, true) && add(bridging_products(branch, at, fuel_))) return true;
        choice = take_newest(branch, [](const Choice& /*open*/) { return true; });
        return false;
    }

    /// Where rounding broke a row: it is met exactly, which takes a variable away, or with room to spare.
    static std::optional<Choice> boundary_of_broken_row(const Branch& branch, const Assignment& at) {
        std::optional<Inequality> best;
        Wide narrowest = 0;
        for (const Row& row : branch.inequalities().rows()) {
            const Wide width = row.lo && row.hi ? wide_sum(row.hi->value, -row.lo->value) : unbounded;
            if (best && width >= narrowest) continue;
            std::vector<Inequality> sides;
            row.append_to(sides);
            for (const Inequality& side : sides) {
                if (at.value(side.polynomial) >= 0) continue;
                best = side;
                narrowest = width;
            }
        }
        if (!best) return std::nullopt;
        return Choice{any({is_zero(best->polynomial), not_negative(best->polynomial - 1)}), best->reasons};
    }

    void keep_solution(const Branch& branch, const Assignment& at) {
        for (const auto& [symbol, value] : problem_.symbols)
            result_.values.emplace_back(symbol, checked(at.value(branch.reduced(value))));
        result_.status = Status::satisfiable;
    }

    Problem problem_;
    Fuel fuel_;
    ByCases result_;
};

}  // namespace
}  // namespace elimination

ByCases decide_by_cases(const Conds& conditions, Facts& facts, Effort effort) {
    const Int fuel = effort == Effort::full ? 150'000 : 30'000;
    try {
        return elimination::CaseSearch(elimination::translate(conditions, facts), fuel).run();
    } catch (const Undecided&) {
        return {};
    }
}

}  // namespace shapeproof::core
