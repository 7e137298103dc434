#include "report/sufficient.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/condition_parts.h"
#include "report/grouped.h"
#include "report/symbol_prover.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

struct Guess {
    std::string condition;
    /// How many of the sampled sizes meet it.
    std::int64_t covered = 0;
};

/// The longest run of multiples of `step` at which the samples hold. One that lasts to their end may go on for ever.
void add_guesses(const std::vector<bool>& truth, const Symbol& symbol, std::int64_t step, std::vector<Guess>& guesses) {
    constexpr std::int64_t fewest_sizes = 4;
    std::int64_t longest = 0;
    std::int64_t last = 0;
    for (std::int64_t i = (step - (symbol.least % step)) % step, length = 0; i < std::ssize(truth); i += step) {
        length = truth[i] ? length + 1 : 0;
        if (length <= longest) continue;
        longest = length;
        last = i;
    }
    if (longest < fewest_sizes) return;
    const std::int64_t first = last - ((longest - 1) * step);
    std::vector<std::string> parts;
    if (step > 1) parts.push_back(fmt::format("{} % {} == 0", symbol.name, step));
    if (first >= step) parts.push_back(fmt::format("{} >= {}", symbol.name, symbol.least + first));
    if (last + step >= std::ssize(truth) && !parts.empty()) guesses.push_back({conjunction_of(parts), longest + 1});
    parts.push_back(fmt::format("{} <= {}", symbol.name, symbol.least + last));
    guesses.push_back({conjunction_of(parts), longest});
}

/// A range or its multiples, guessed from the first sizes and then proved.
std::string within_exceptions(const std::string& condition, const Symbol& symbol, SymbolProver& prover) {
    constexpr std::int64_t widest_step = 128;
    constexpr std::size_t most_proofs = 4;
    const Condition exact = Condition::parse(condition);
    const std::vector<bool> truth = truth_at_first_sizes(exact, symbol);
    std::vector<Guess> guesses;
    for (std::int64_t step = 1; step <= widest_step; ++step) add_guesses(truth, symbol, step, guesses);
    std::ranges::stable_sort(guesses, std::ranges::greater(), &Guess::covered);
    for (std::size_t i = 0; i < std::min(guesses.size(), most_proofs); ++i) {
        if (prover.implies(Condition::parse(guesses[i].condition), exact)) return guesses[i].condition;
    }
    return {};
}

/// The short alternatives of an `or`, which imply it.
std::string short_alternatives(const std::string& clause, const Definitions& definitions) {
    const Expression whole = Condition::parse(clause);
    if (whole.kind() != Expression::Kind::logical_or) return {};
    std::string kept;
    for (const Expression& alternative : whole.operands()) {
        const std::string longer = kept.empty() ? alternative.str() : kept + " or " + alternative.str();
        if (expanded(longer, definitions, page_columns)) kept = longer;
    }
    return kept;
}

void drop_implied(std::vector<std::string>& parts, SymbolProver& prover) {
    for (std::size_t i = parts.size(); i-- > 0 && parts.size() > 1;) {
        std::vector<std::string> others = parts;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        if (prover.implies(Condition::parse(conjunction_of(others)), Condition::parse(parts[i])))
            parts = std::move(others);
    }
}

struct ExpandedClause {
    std::string printed;
    /// Absent if it is too long to work with.
    std::optional<std::string> whole;
    /// Empty unless it has exactly one.
    std::string symbol;
};

std::vector<ExpandedClause> expanded_clauses(const CheckResult& result) {
    constexpr std::size_t longest_expansion = 20'000;
    std::vector<ExpandedClause> clauses;
    for (const Clause& clause : result.clauses) {
        ExpandedClause& one = clauses.emplace_back(
            ExpandedClause{clause.condition, expanded(clause.condition, result.definitions, longest_expansion)});
        const std::set<std::string> symbols = symbols_in(Condition::parse(one.whole.value_or("True")));
        if (symbols.size() == 1) one.symbol = *symbols.begin();
    }
    return clauses;
}

}  // namespace

std::string sufficient_condition(const CheckResult& result, std::optional<double> seconds) {
    constexpr std::size_t most_parts = 16;
    if (result.verdict != Verdict::conditional || expanded(result.valid_when, result.definitions, page_columns))
        return {};
    SymbolProver prover(result.symbols, seconds);
    for (const Condition& fact : assumed_of_symbols(result)) prover.assume(fact);
    const std::vector<ExpandedClause> clauses = expanded_clauses(result);
    std::vector<std::string> parts;
    bool is_shortened = false;
    // The clauses on one symbol are shortened together, and each of the others on its own.
    const auto key_of = [](const ExpandedClause& one) { return one.symbol.empty() ? one.printed : one.symbol; };
    for (const auto& alike : grouped(clauses, key_of)) {
        std::vector<std::string> texts;
        texts.reserve(alike.size());
        for (const ExpandedClause* clause : alike) texts.push_back(clause->whole.value_or(""));
        std::string part = conjunction_of(texts);
        if (!alike[0]->whole || part.size() > page_columns) {
            const auto symbol = std::ranges::find(result.symbols, alike[0]->symbol, &Symbol::name);
            part = symbol != result.symbols.end() ? within_exceptions(part, *symbol, prover) : "";
            if (part.empty() && alike.size() == 1) part = short_alternatives(alike[0]->printed, result.definitions);
            is_shortened = true;
        }
        if (part.empty() || parts.size() == most_parts) return {};
        parts.push_back(std::move(part));
    }
    if (!is_shortened || !prover.can_hold(Condition::parse(conjunction_of(parts)))) return {};
    drop_implied(parts, prover);
    const std::string condition = conjunction_of(parts);
    return condition.size() <= 2 * page_columns ? condition : "";
}

}  // namespace shapeproof::report
