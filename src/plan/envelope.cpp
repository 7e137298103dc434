#include "plan/envelope.h"

#include <algorithm>
#include <numeric>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "plan/dominance.h"

namespace shapeproof::core::planning {
namespace {

constexpr std::size_t fewest_rounds = 64;
constexpr std::size_t most_rounds = 1024;
constexpr std::size_t work_of_all_rounds = 200'000'000;

class Envelope {
public:
    Envelope(const Series& series, Facts& facts) : series_(series), monomials_(facts) {
        for (const Shape* factors : series.amounts) multiply_out(*factors);
        starts_.push_back(terms_.size());
        long double total = 0;
        const auto add = [&](std::uint32_t monomial, Int change) {
            total += static_cast<long double>(change) * monomials_.typical_value(monomial);
            ++work_of_a_sweep_;
        };
        sweep(series.steps.size(), add, [&](std::size_t /*step*/) { heights_.push_back(total); });
        open_.assign(series.steps.size(), true);
    }

    std::vector<Summit> find(const Budget& budget) {
        const std::size_t rounds = std::clamp(work_of_all_rounds / work_of_a_sweep_, fewest_rounds, most_rounds);
        for (std::size_t round = 0;; ++round) {
            if (budget.spent()) throw_undecided(budget.limit());
            const std::optional<std::size_t> highest = highest_open_step();
            if (!highest) break;
            keep(round < rounds ? close_below(*highest) : bound_of_open_steps(*highest));
        }
        std::vector<Summit> summits;
        for (const Candidate& kept : kept_)
            summits.push_back({monomials_.dim_of(kept.total), kept.step, kept.is_exact});
        return summits;
    }

private:
    struct Term {
        std::uint32_t monomial;
        Int coefficient;
    };
    struct Candidate {
        Coefficients total;
        std::size_t step = 0;
        bool is_exact = true;
    };

    void multiply_out(const Shape& factors) {
        const std::size_t start = starts_.emplace_back(terms_.size());
        terms_.push_back({Monomials::constant, 1});
        for (const Dim factor : factors) {
            const std::size_t end = terms_.size();
            if (end - start > max_addends) throw_undecided(too_large_reason);
            for (std::size_t i = start; i < end; ++i) {
                const auto [monomial, coefficient] = terms_[i];
                if (factor.offset() != 0) terms_.push_back({monomial, checked_mul(coefficient, factor.offset())});
                if (factor.is_constant()) continue;
                for (const Addend& addend : factor.poly()->addends)
                    terms_.push_back({monomials_.place_of_product(monomial, *addend.monomial),
                                      checked_mul(coefficient, addend.coefficient)});
            }
            terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(start),
                         terms_.begin() + static_cast<std::ptrdiff_t>(end));
        }
    }

    template <class OnTerm, class OnStep>
    void sweep(std::size_t steps, OnTerm on_term, OnStep on_step) const {
        std::size_t next = 0;
        for (std::size_t step = 0; step < steps; ++step) {
            for (; next < series_.steps[step].changes; ++next) {
                const auto [amount, is_added] = series_.changes[next];
                for (std::size_t i = starts_[amount]; i < starts_[amount + 1]; ++i)
                    on_term(terms_[i].monomial, is_added ? terms_[i].coefficient : -terms_[i].coefficient);
            }
            on_step(step);
        }
    }

    [[nodiscard]] std::optional<std::size_t> highest_open_step() const {
        std::optional<std::size_t> highest;
        for (std::size_t step = 0; step < open_.size(); ++step) {
            if (open_[step] && (!highest || heights_[step] > heights_[*highest])) highest = step;
        }
        return highest;
    }

    [[nodiscard]] Coefficients total_at(std::size_t step) const {
        Coefficients total(monomials_.size());
        sweep(step + 1, [&](std::uint32_t monomial, Int change) { total[monomial] += change; }, [](std::size_t) {});
        return total;
    }

    Candidate close_below(std::size_t highest) {
        Candidate summit{total_at(highest), highest, series_.steps[highest].is_exact};
        // What the summit has more than the step at hand, and how many terms of that may be negative or are not 0.
        Coefficients lead = summit.total;
        Int doubtful = 0;
        Int unequal = 0;
        const auto count = [&](std::uint32_t monomial, Int sign) {
            if (lead[monomial] == 0) return;
            unequal += sign;
            if (lead[monomial] < 0 || !monomials_.is_nonnegative(monomial)) doubtful += sign;
        };
        for (std::uint32_t monomial = 0; monomial < lead.size(); ++monomial) count(monomial, 1);
        const auto subtract = [&](std::uint32_t monomial, Int change) {
            count(monomial, -1);
            lead[monomial] -= change;
            count(monomial, 1);
        };
        sweep(open_.size(), subtract, [&](std::size_t step) {
            if (doubtful == 0) open_[step] = false;
            const bool is_exact = series_.steps[step].is_exact;
            if (unequal > 0 || std::pair(!is_exact, step) >= std::pair(!summit.is_exact, summit.step)) return;
            summit.step = step;
            summit.is_exact = is_exact;
        });
        return summit;
    }

    Candidate bound_of_open_steps(std::size_t highest) {
        Candidate bound{total_at(highest), highest, false};
        Coefficients total(monomials_.size());
        std::vector<std::uint32_t> changed(total.size());
        std::iota(changed.begin(), changed.end(), 0);
        const auto add = [&](std::uint32_t monomial, Int change) {
            total[monomial] += change;
            changed.push_back(monomial);
        };
        sweep(open_.size(), add, [&](std::size_t step) {
            if (!open_[step]) return;
            open_[step] = false;
            for (const std::uint32_t monomial : changed) {
                if (!monomials_.is_nonnegative(monomial) && total[monomial] != bound.total[monomial])
                    throw_undecided(too_large_reason);
                bound.total[monomial] = std::max(bound.total[monomial], total[monomial]);
            }
            changed.clear();
        });
        return bound;
    }

    void keep(Candidate found) {
        const auto covers_found = [&](const Candidate& kept) { return monomials_.covers(kept.total, found.total); };
        if (std::ranges::any_of(kept_, covers_found)) return;
        std::erase_if(kept_, [&](const Candidate& kept) { return monomials_.covers(found.total, kept.total); });
        kept_.push_back(std::move(found));
    }

    const Series& series_;
    Monomials monomials_;
    /// Those of each amount begin at its entry of `starts_`.
    std::vector<Term> terms_;
    std::vector<std::size_t> starts_;
    std::size_t work_of_a_sweep_ = 1;
    /// These two are by step. A height only guides the order of the rounds.
    std::vector<long double> heights_;
    std::vector<bool> open_;
    std::vector<Candidate> kept_;
};

}  // namespace

std::vector<Summit> upper_envelope(const Series& series, Facts& facts, const Budget& budget) {
    return Envelope(series, facts).find(budget);
}

}  // namespace shapeproof::core::planning
