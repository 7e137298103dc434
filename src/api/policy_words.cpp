#include "api/policy_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

using planning::Progression;

void add_terms(const TermPtr& symbol, const Progression& sizes, std::vector<TermPtr>& terms) {
    if (sizes.step > 1) {
        const TermPtr remainder = make_term(Term::Kind::floor_mod, {symbol, number_term(sizes.step)});
        terms.push_back(range_term(remainder, Interval::point(sizes.remainder)));
    }
    if (sizes.bounds != Interval{}) terms.push_back(range_term(symbol, sizes.bounds));
}

/// Each is a verb, and what follows the symbols.
std::vector<std::pair<std::string, std::string>> actions_for(const Progression& sizes) {
    if (sizes.bounds.is_point()) return {{"fix", fmt::format("at {}", sizes.bounds.lo)}};
    std::vector<std::pair<std::string, std::string>> actions;
    if (sizes.bounds.has_hi()) actions.emplace_back("cut", fmt::format("at {}", sizes.bounds.hi));
    if (sizes.bounds.has_lo()) actions.emplace_back("pad", fmt::format("to at least {}", sizes.bounds.lo));
    if (sizes.step > 1) {
        actions.emplace_back("pad", sizes.remainder == 0
                                        ? fmt::format("to multiples of {}", sizes.step)
                                        : fmt::format("to {} more than a multiple of {}", sizes.remainder, sizes.step));
    }
    return actions;
}

}  // namespace

Plan::Policy in_words(const planning::Policy& policy) {
    struct Step {
        std::pair<std::string, std::string> action;
        std::vector<std::string_view> symbols;
    };
    Printer printer(Printer::LongParts::repeated);
    std::vector<TermPtr> terms;
    std::vector<Step> steps;
    for (const auto& [symbol, sizes] : policy.progressions) {
        add_terms(printer.term(symbol->self), sizes, terms);
        for (const auto& action : actions_for(sizes)) {
            const auto same = std::ranges::find(steps, action, &Step::action);
            (same != steps.end() ? *same : steps.emplace_back(Step{action})).symbols.push_back(symbol->name);
        }
    }
    Plan::Policy told;
    for (const auto& [action, symbols] : steps) {
        told.steps.push_back(fmt::format("{} {}{}{} {}", action.first,
                                         fmt::join(symbols.begin(), symbols.end() - 1, ", "),
                                         symbols.size() > 1 ? " and " : "", symbols.back(), action.second));
    }
    for (const Cond relation : policy.relations) {
        terms.push_back(printer.term(relation));
        told.steps.push_back("keep " + to_text(*terms.back()));
    }
    told.condition = to_text(*junction_term(Term::Kind::all, terms));
    return told;
}

}  // namespace shapeproof::core
