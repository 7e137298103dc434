#include "solver/summary/summary.h"

#include <algorithm>
#include <utility>

#include "dim/syntax/lower.h"
#include "dim/syntax/print.h"
#include "solver/summary/describe.h"

namespace shapeproof::core {
namespace {

using Clauses = std::vector<SummaryClause>;

constexpr Int most_points = 70'000;
/// Past these the clauses stay as they are: longer, but as exact.
constexpr std::size_t most_compared = 32;
constexpr std::size_t most_z3_calls = 24;
constexpr std::size_t most_work = 400'000;

/// The solver's counts at which no more questions are asked.
struct Allowance {
    std::size_t z3_calls;
    std::size_t work;
};

class OneName final : public NameResolver {
public:
    explicit OneName(const Atom& symbol) : symbol_(symbol) {}
    Dim symbol(const std::string& /*name*/) override { return symbol_.self; }
    Shape shape(const std::string& /*value*/) override { throw_undecided("a description names no value"); }

private:
    const Atom& symbol_;
};

const Atom* sole_symbol(const SummaryClause& clause) { return summary_of(clause.condition).sole_symbol; }

Conds conditions_of(const Clauses& clauses) {
    Conds conditions;
    for (const SummaryClause& clause : clauses) conditions.push_back(clause.condition);
    return conditions;
}

std::size_t length_of(const Clauses& clauses) {
    Printer printer;
    std::size_t length = 0;
    for (const SummaryClause& clause : clauses)
        length += to_text(*(clause.term ? clause.term : printer.term(clause.condition))).size() + 5;
    for (const auto& [name, text] : printer.definitions()) length += text.size();
    return length;
}

void add_sources(SummaryClause& clause, const SummaryClause& from) {
    clause.sources.insert(clause.sources.end(), from.sources.begin(), from.sources.end());
    std::sort(clause.sources.begin(), clause.sources.end());
    clause.sources.erase(std::unique(clause.sources.begin(), clause.sources.end()), clause.sources.end());
}

/// Gives a new clause the sources of the fewest old ones that imply it.
void credit(SummaryClause& clause, const Clauses& all_origins) {
    // Later requirements were kept because they are stricter.
    Clauses origins(all_origins.end() - static_cast<std::ptrdiff_t>(std::min(all_origins.size(), most_compared)),
                    all_origins.end());
    const Atom* symbol = sole_symbol(clause);
    const bool alone = symbol != nullptr && std::all_of(origins.begin(), origins.end(), sole_symbol);
    for (std::size_t i = 0; alone && origins.size() > 1 && i < origins.size();) {
        Conds others = conditions_of(origins);
        others[i] = !clause.condition;
        const std::optional<PeriodicSet> escapes = solve_for_symbol(all_of(others), symbol->range, most_points);
        if (escapes && escapes->span().empty()) {
            origins.erase(origins.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
    for (const SummaryClause& origin : origins) add_sources(clause, origin);
}

std::optional<Clauses> description(Cond condition, const Atom& symbol, const Clauses& origins) {
    const std::optional<PeriodicSet> set = solve_for_symbol(condition, symbol.range, most_points);
    if (!set || set->span().empty()) return std::nullopt;
    const auto terms = describe(*set, symbol.range, make_leaf(Term::Kind::name, 0, std::string(symbol.name)));
    if (!terms) return std::nullopt;
    Clauses result;
    OneName names(symbol);
    for (const TermPtr& term : *terms) {
        result.push_back({lower_cond(*term, names).value, term, {}});
        credit(result.back(), origins);
    }
    return result;
}

/// Puts ranges and residues in place of each symbol's own clauses.
Clauses described(const Clauses& clauses) {
    std::map<std::uint32_t, Clauses> by_symbol;
    Clauses linking;
    for (const SummaryClause& clause : clauses) {
        (sole_symbol(clause) != nullptr ? by_symbol[sole_symbol(clause)->id] : linking).push_back(clause);
    }
    Clauses result;
    for (auto& [id, own] : by_symbol) {
        const bool done = std::all_of(own.begin(), own.end(), [](const SummaryClause& clause) { return clause.term; });
        const auto shorter =
            done && own.size() == 1 ? std::nullopt : description(all_of(conditions_of(own)), *sole_symbol(own[0]), own);
        if (shorter && (own.size() > most_compared || length_of(*shorter) <= length_of(own) + 8)) own = *shorter;
        result.insert(result.end(), own.begin(), own.end());
    }
    result.insert(result.end(), linking.begin(), linking.end());
    return result;
}

/// Summarises one group of linked clauses.
class Summariser {
public:
    Summariser(Conds assumptions, const Point& witness, Solver& solver, Facts& facts, Allowance allowance)
        : assumptions_(std::move(assumptions)),
          witness_(witness),
          solver_(solver),
          facts_(facts),
          allowance_(allowance) {}

    Clauses of(Clauses clauses) {
        clauses = described(simplified(simplified(std::move(clauses))));
        if (clauses.size() > most_compared) return clauses;
        if (!std::all_of(clauses.begin(), clauses.end(), sole_symbol)) {
            prune_options(clauses);
            clauses = described(simplified(std::move(clauses)));
            drop_redundant(clauses);
            if (Clauses guess = separated(clauses); length_of(guess) < length_of(clauses)) return guess;
        } else if (!assumptions_.empty() || clauses.size() > 2) {
            drop_redundant(clauses);
        }
        return clauses;
    }

private:
    bool follows(Cond conclusion, const Conds& premises) {
        if (solver_.z3_calls() >= allowance_.z3_calls || solver_.work() >= allowance_.work) return false;
        return solver_.any_with(joined(assumptions_, premises), !conclusion, Effort::quick).impossible();
    }

    /// Simplifies the clauses that link symbols by those that don't.
    Clauses simplified(Clauses clauses) {
        const Facts::Scope scope(facts_);
        const auto linking = std::stable_partition(clauses.begin(), clauses.end(), sole_symbol);
        Clauses result(clauses.begin(), linking);
        if (linking == clauses.end()) return result;
        facts_.assume(assumptions_);
        facts_.assume(conditions_of(result));
        for (auto clause = linking; clause != clauses.end(); ++clause) {
            for (const Cond part : conjuncts_of(facts_.readable(clause->condition)))
                result.push_back({part, nullptr, clause->sources});
        }
        return result;
    }

    /// Removes the options of a disjunction that never decide it.
    void prune_options(Clauses& clauses) {
        for (std::size_t i = 0; i < clauses.size(); ++i) {
            const Formula* formula = clauses[i].condition.formula();
            if (formula == nullptr || formula->kind != Formula::Kind::any || sole_symbol(clauses[i]) != nullptr)
                continue;
            Conds options(formula->operands.begin(), formula->operands.end());
            for (std::size_t j = options.size(); j-- > 0 && options.size() <= most_compared;) {
                Conds premises = conditions_of(clauses);
                const Cond option = std::exchange(options[j], Cond(false));
                premises[i] = true;
                premises.push_back(!any_of(options));
                if (premises.back().is_false() || follows(!option, premises)) continue;
                options[j] = option;
            }
            clauses[i].condition = any_of(options);
        }
    }

    /// Longer clauses go first.
    void drop_redundant(Clauses& clauses) {
        std::vector<std::pair<std::size_t, std::size_t>> by_length;
        for (std::size_t i = 0; i < clauses.size(); ++i) by_length.emplace_back(length_of({clauses[i]}), i);
        std::sort(by_length.rbegin(), by_length.rend());
        for (const auto& [length, i] : by_length) {
            const Cond condition = std::exchange(clauses[i].condition, Cond(true));
            if (!follows(condition, conditions_of(clauses))) clauses[i].condition = condition;
        }
        std::erase_if(clauses, [](const SummaryClause& clause) { return clause.condition.is_true(); });
    }

    /// Guesses that a symbol's values don't depend on the others', from its values beside the witness. Keeps each
    /// guess that is proved, and drops the clauses that those make redundant.
    Clauses separated(const Clauses& clauses) {
        const Conds conditions = conditions_of(clauses);
        const Symbols symbols = symbols_in(conditions);
        constexpr std::size_t most_symbols = 6;
        if (symbols.size() > most_symbols || std::all_of(clauses.begin(), clauses.end(), sole_symbol)) return clauses;
        Clauses extended = clauses;
        for (const Atom* symbol : symbols) {
            Substitution others;
            for (const Atom* other : symbols) {
                if (other != symbol) others.set(*other, witness_.get(*other));
            }
            Clauses origins = clauses;
            std::erase_if(origins, [&](const SummaryClause& clause) { return !mentions(clause.condition, *symbol); });
            for (const SummaryClause& guess :
                 description(others(all_of(conditions)), *symbol, origins).value_or(Clauses{})) {
                const auto same = [&](Cond known) { return known.is(guess.condition); };
                if (std::none_of(conditions.begin(), conditions.end(), same) && follows(guess.condition, conditions))
                    extended.push_back(guess);
            }
        }
        if (extended.size() == clauses.size()) return clauses;
        extended = described(simplified(std::move(extended)));
        drop_redundant(extended);
        return extended;
    }

    Conds assumptions_;
    Evaluator witness_;
    Solver& solver_;
    Facts& facts_;
    Allowance allowance_;
};

}  // namespace

Clauses summarise(const Conds& assumptions, const Conds& requirements, const Point& witness, Solver& solver) {
    const Conds all = joined(requirements, assumptions);
    Facts facts(Facts::Use::intermediate);
    const Allowance allowance{solver.z3_calls() + most_z3_calls, solver.work() + most_work};
    std::vector<std::pair<std::uint32_t, Clauses>> summaries;
    for (const Group& group : independent_groups(all)) {
        Clauses clauses;
        Conds assumed;
        for (const std::size_t member : group.members) {
            if (member >= requirements.size()) {
                assumed.push_back(all[member]);
                continue;
            }
            for (const Cond part : conjuncts_of(all[member])) clauses.push_back({part, nullptr, {member}});
        }
        if (clauses.empty()) continue;
        try {
            if (!solver.budget().spent()) clauses = Summariser(assumed, witness, solver, facts, allowance).of(clauses);
        } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): the clauses stay as they were
        }
        if (AuditLog* audit_log = audit_log_of(group.conditions)) {
            audit_log->add({.kind = Step::Kind::conjunction,
                            .tests = group.conditions,
                            .cond = all_of(conditions_of(clauses)),
                            .premises = assumed});
        }
        summaries.emplace_back(group.symbols.empty() ? 0 : group.symbols[0]->id, std::move(clauses));
    }
    std::stable_sort(summaries.begin(), summaries.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    Clauses result;
    for (const auto& [first_symbol, clauses] : summaries) result.insert(result.end(), clauses.begin(), clauses.end());
    return result;
}

}  // namespace shapeproof::core
