#include "report/condition_parts.h"

#include <algorithm>

#include "report/text.h"
#include "shapeproof/error.h"

namespace shapeproof::report {

std::vector<Expression> conjuncts_of(const Expression& condition) {
    if (condition.kind() != Expression::Kind::logical_and) return {condition};
    std::vector<Expression> all;
    for (const Expression& operand : condition.operands()) {
        for (Expression& part : conjuncts_of(operand)) all.push_back(std::move(part));
    }
    return all;
}

std::set<std::string> symbols_in(const Expression& expression) {
    std::set<std::string> names;
    for (std::vector<Expression> pending{expression}; !pending.empty();) {
        const Expression part = std::move(pending.back());
        pending.pop_back();
        if (part.kind() == Expression::Kind::symbol) names.insert(part.name());
        for (const Expression& operand : part.operands()) pending.push_back(operand);
    }
    return names;
}

std::optional<std::string> expanded(std::string text, const Definitions& definitions, std::size_t longest) {
    for (auto entry = definitions.rbegin(); entry != definitions.rend() && text.size() <= longest; ++entry)
        text = with_word_replaced(text, entry->first, '(' + entry->second + ')');
    if (text.size() > longest) return std::nullopt;
    return text;
}

std::string conjunction_of(const std::vector<std::string>& conditions) {
    std::vector<std::string> parts;
    parts.reserve(conditions.size());
    for (const std::string& condition : conditions)
        parts.push_back(conditions.size() > 1 && has_word(condition, "or") ? '(' + condition + ')' : condition);
    return joined(parts, " and ");
}

std::vector<Condition> assumed_of_symbols(const CheckResult& result) {
    std::vector<Condition> facts;
    for (const std::string& assumption : result.assumptions) {
        try {
            const Condition fact = Condition::parse(assumption);
            if (result.witness && fact.evaluate(*result.witness)) facts.push_back(fact);
        } catch (const Error&) {
            continue;  // It is a sentence, or is about the graph's values.
        }
    }
    return facts;
}

std::vector<bool> truth_at_first_sizes(const Condition& condition, const Symbol& symbol, std::size_t runs) {
    constexpr std::size_t most_sizes = 4096;
    constexpr std::size_t most_characters = 4'000'000;
    const std::size_t count = std::min(most_sizes, most_characters / condition.str().size());
    std::vector<bool> truth;
    Sizes at{{symbol.name, symbol.least}};
    for (std::int64_t& size = at[0].second; truth.size() < count && runs > 0; ++size) {
        const bool holds = condition.evaluate(at);
        if (!holds && !truth.empty() && truth.back()) --runs;
        truth.push_back(holds);
        if (size == symbol.greatest) break;
    }
    return truth;
}

}  // namespace shapeproof::report
