#include "report/digest.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/condition_parts.h"
#include "report/condition_words.h"
#include "report/grouped.h"
#include "report/sufficient.h"
#include "report/text.h"
#include "shapeproof/error.h"
#include "shapeproof/phrase.h"

namespace shapeproof::report {
namespace {

/// `25..32, 57..64 and 89..96`. A run whose end was not seen is left out.
std::string first_runs(const Condition& condition, const Symbol& symbol) {
    constexpr std::size_t wanted = 3;
    const std::vector<bool> truth = truth_at_first_sizes(condition, symbol, wanted);
    std::vector<std::string> runs;
    for (std::int64_t i = 0, first = 0; i < std::ssize(truth); ++i) {
        if (!truth[i]) {
            first = i + 1;
        } else if (i + 1 < std::ssize(truth) ? !truth[i + 1] : symbol.least + i == symbol.greatest) {
            runs.push_back(first == i ? std::to_string(symbol.least + i)
                                      : fmt::format("{}..{}", symbol.least + first, symbol.least + i));
        }
    }
    return runs.size() > 1 ? listed(runs, "and") : "";
}

/// Absent if an assumption ties the symbol to others, or is about the graph's values, so that it may tie any.
std::optional<Condition> with_assumptions(Condition condition, const Symbol& symbol, const CheckResult& result) {
    for (const std::string& assumption : result.assumptions) {
        if (assumption.find("(\"") != std::string::npos) return std::nullopt;
        if (!has_word(assumption, symbol.name) || reason_for_range(assumption, symbol)) continue;
        try {
            condition = condition && Condition::parse(assumption);
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    return symbols_in(condition).size() == 1 ? std::optional(condition) : std::nullopt;
}

/// For the symbols whose condition is hard to read, as it has a remainder or is long.
std::vector<Digest::Words> words_for(const CheckResult& result) {
    constexpr std::size_t most_symbols = 16;
    constexpr std::size_t longest_expansion = 20'000;
    std::map<std::string, std::vector<std::string>> own_clauses;
    std::set<std::string> tied;
    for (const Clause& clause : result.clauses) {
        const std::optional<std::string> whole = expanded(clause.condition, result.definitions, longest_expansion);
        if (!whole) return {};
        std::set<std::string> symbols = symbols_in(Condition::parse(*whole));
        if (symbols.size() == 1) {
            own_clauses[*symbols.begin()].push_back(*whole);
        } else {
            tied.merge(symbols);
        }
    }
    std::vector<Digest::Words> each;
    for (const Symbol& symbol : result.symbols) {
        const std::string text = conjunction_of(own_clauses[symbol.name]);
        if (each.size() == most_symbols || (text.find('%') == std::string::npos && text.size() <= page_columns))
            continue;
        const Condition condition = Condition::parse(text);
        Digest::Words words{{symbol.name}, phrase_for(condition)};
        if (result.verdict == Verdict::conditional && !tied.contains(symbol.name)) {
            if (const auto whole = with_assumptions(condition, symbol, result))
                words.first_sizes = first_runs(*whole, symbol);
        }
        if (!words.phrase.empty() || !words.first_sizes.empty()) each.push_back(std::move(words));
    }
    std::vector<Digest::Words> merged;
    for (const auto& alike : grouped(each, [](const auto& one) { return std::pair(one.phrase, one.first_sizes); })) {
        Digest::Words& words = merged.emplace_back(Digest::Words{{}, alike[0]->phrase, alike[0]->first_sizes});
        for (const Digest::Words* one : alike) words.symbols.push_back(one->symbols[0]);
    }
    return merged;
}

/// `x <= N`, or the same of a sum or a product of symbols, with a huge N.
bool is_remote_limit(const Expression& clause) {
    using Kind = Expression::Kind;
    constexpr std::int64_t remote_size = 100'000'000;
    // Real images come near the end of int32 once their dims are multiplied.
    constexpr std::int64_t remote_product = 100'000'000'000;
    if (clause.kind() != Kind::less_equal && clause.kind() != Kind::less) return false;
    const std::vector<Expression> sides = clause.operands();
    if (sides[1].kind() != Kind::integer) return false;
    const auto is_made_by = [](const auto& self, const Expression& part, Kind kind) -> bool {
        const auto is_too = [&](const Expression& operand) { return self(self, operand, kind); };
        return part.kind() == Kind::symbol || (part.kind() == kind && std::ranges::all_of(part.operands(), is_too));
    };
    if (is_made_by(is_made_by, sides[0], Kind::add)) return sides[1].number() >= remote_size;
    return is_made_by(is_made_by, sides[0], Kind::multiply) && sides[1].number() >= remote_product;
}

}  // namespace

Digest digest_of(const CheckResult& result, std::optional<double> seconds) {
    constexpr std::size_t longest_condition = 100'000;
    Digest digest;
    if (result.verdict == Verdict::never || result.valid_when.size() > longest_condition) return digest;
    try {
        for (const Clause& clause : result.clauses) {
            for (const Expression& part : conjuncts_of(Condition::parse(clause.condition))) {
                if (is_remote_limit(part)) digest.remote_limits.push_back(part.str());
            }
        }
        digest.words = words_for(result);
        digest.sufficient = sufficient_condition(result, seconds);
    } catch (const Error&) {
        return digest;  // The condition passes a limit on expressions, and is shown as it is.
    }
    return digest;
}

}  // namespace shapeproof::report
