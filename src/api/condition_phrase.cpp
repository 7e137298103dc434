#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "shapeproof/phrase.h"

namespace shapeproof {
namespace {

using Operation = Expression::Kind;

constexpr std::int64_t longest_period = 4096;
constexpr std::size_t most_numbers = 6;

bool is_number(const Expression& expression) { return expression.kind() == Operation::integer; }

std::vector<Expression> parts_of_conjunction(const Expression& condition) {
    if (condition.kind() != Operation::logical_and) return {condition};
    std::vector<Expression> all;
    for (const Expression& operand : condition.operands())
        std::ranges::move(parts_of_conjunction(operand), std::back_inserter(all));
    return all;
}

std::set<std::string> names_within(const Expression& expression) {
    if (expression.kind() == Operation::symbol) return {expression.name()};
    std::set<std::string> names;
    for (const Expression& operand : expression.operands()) names.merge(names_within(operand));
    return names;
}

/// `x`, `x + 3` or `x - 3`.
bool is_shifted_symbol(const Expression& expression) {
    if (expression.kind() != Operation::add && expression.kind() != Operation::subtract)
        return expression.kind() == Operation::symbol;
    const std::vector<Expression> operands = expression.operands();
    return operands[0].kind() == Operation::symbol && is_number(operands[1]);
}

/// A number after which the expression repeats, because its symbol stands only in remainders. Else 0.
std::int64_t period_of(const Expression& expression) {
    if (expression.kind() == Operation::symbol) return 0;
    const std::vector<Expression> operands = expression.operands();
    if (expression.kind() == Operation::floor_mod && is_shifted_symbol(operands[0]) && is_number(operands[1]))
        return operands[1].number() > 0 && operands[1].number() <= longest_period ? operands[1].number() : 0;
    std::int64_t period = 1;
    for (const Expression& operand : operands) {
        period = std::lcm(period, period_of(operand));
        if (period > longest_period) return 0;
    }
    return period;
}

std::string phrase_for_remainders(const Condition& condition, const std::string& symbol, std::int64_t period) {
    std::vector<std::int64_t> allowed;
    for (std::int64_t rest = 0; rest < period; ++rest) {
        if (condition.evaluate({{symbol, rest}})) allowed.push_back(rest);
    }
    const std::int64_t count = std::ssize(allowed);
    if (count == 0 || count == period) return {};
    const std::string multiple = fmt::format("a multiple of {}", period);
    if (count == 1) return allowed[0] == 0 ? multiple : fmt::format("{} more than {}", allowed[0], multiple);
    if (allowed[0] == 1 && count == period - 1) return "not " + multiple;
    if (allowed[0] == 0 && allowed[1] == period - count + 1)
        return fmt::format("{} or {}{} less", multiple, count > 2 ? "up to " : "", count - 1);
    if (allowed[0] == 0 && allowed.back() == count - 1)
        return fmt::format("{} or {}{} more", multiple, count > 2 ? "up to " : "", count - 1);
    if (allowed.back() - allowed[0] == count - 1)
        return fmt::format("{} to {} more than {}", allowed[0], allowed.back(), multiple);
    if (allowed.size() > most_numbers) return {};
    return fmt::format("{} or {} more than {}", fmt::join(allowed.begin(), allowed.end() - 1, ", "), allowed.back(),
                       multiple);
}

std::string phrase_for_comparison(const Expression& comparison) {
    const std::vector<Expression> sides = comparison.operands();
    if (sides.size() != 2) return {};
    const bool is_reversed = is_number(sides[0]);
    const Expression& bound = sides[is_reversed ? 0 : 1];
    if (sides[is_reversed ? 1 : 0].kind() != Operation::symbol || !is_number(bound)) return {};
    std::string number = std::to_string(bound.number());
    switch (comparison.kind()) {
        case Operation::equal: return number;
        case Operation::not_equal: return "not " + number;
        case Operation::less: return (is_reversed ? "above " : "below ") + number;
        case Operation::less_equal: return (is_reversed ? "at least " : "at most ") + number;
        case Operation::greater: return (is_reversed ? "below " : "above ") + number;
        case Operation::greater_equal: return (is_reversed ? "at most " : "at least ") + number;
        default: return {};
    }
}

std::string phrase_on(const Expression& condition, const std::string& symbol) {
    if (const std::int64_t period = period_of(condition); period > 1)
        return phrase_for_remainders(*condition.as_condition(), symbol, period);
    const bool is_choice = condition.kind() == Operation::logical_or;
    if (!is_choice && condition.kind() != Operation::logical_and) return phrase_for_comparison(condition);
    const std::vector<Expression> parts = is_choice ? condition.operands() : parts_of_conjunction(condition);
    if (parts.size() > most_numbers) return {};
    std::vector<std::string> phrases;
    for (const Expression& part : parts) {
        const std::string phrase = phrase_on(part, symbol);
        if (phrase.empty()) return {};
        phrases.push_back(phrase.find(is_choice ? " and " : " or ") != std::string::npos ? '(' + phrase + ')' : phrase);
    }
    return fmt::format("{}", fmt::join(phrases, is_choice ? ", or " : " and "));
}

}  // namespace

std::string phrase_for(const Condition& condition) {
    const std::set<std::string> symbols = names_within(condition);
    return symbols.size() == 1 ? phrase_on(condition, *symbols.begin()) : "";
}

}  // namespace shapeproof
