#include <map>
#include <utility>

#include "api/analysis_state.h"

namespace shapeproof {
namespace {

using core::Access;
using core::TermPtr;

/// Puts long parts back in place of their names.
class Expander {
public:
    explicit Expander(const Definitions& definitions) {
        for (const auto& [name, text] : definitions) parts_[name] = expanded(Access::term(Dim::parse(text)));
    }

    [[nodiscard]] TermPtr expanded(const TermPtr& term) const {
        if (term->kind == core::Term::Kind::name) {
            const auto part = parts_.find(term->text);
            return part != parts_.end() ? part->second : term;
        }
        if (term->operands.empty()) return term;
        std::vector<TermPtr> operands;
        for (const TermPtr& operand : term->operands) operands.push_back(expanded(operand));
        return core::make_term(term->kind, std::move(operands));
    }

private:
    std::map<std::string, TermPtr> parts_;
};

bool is_too_large(const core::Term& term) {
    return term.size > core::term_size_limit || term.depth > core::term_depth_limit;
}

std::vector<DataCondition> one_for_each_node(std::vector<DataCondition> grouped) {
    std::vector<DataCondition> all;
    for (DataCondition& condition : grouped) {
        std::vector<Requirement> others = std::exchange(condition.same_cause, {});
        all.push_back(std::move(condition));
        for (Requirement& other : others) all.push_back({.requirement = other, .summary = other.message});
    }
    return all;
}

}  // namespace

Guards Analysis::guards() {
    CheckResult result = check();
    Guards guards{{}, one_for_each_node(std::move(result.data_conditions)), std::move(result.unknown)};
    if (!state_->context.engine().is_current()) return guards;
    core::Printer printer(core::Printer::LongParts::repeated);
    for (const core::Assumption& granted : state_->context.engine().granted()) {
        if (!granted.condition.is_true())
            guards.on_sizes.push_back({Access::condition(printer.term(granted.condition))});
    }
    if (result.verdict == Verdict::never) {
        Guard& never = guards.on_sizes.emplace_back(Guard{Condition::parse("False")});
        for (const Requirement& requirement : result.conflicts.front()) {
            if (requirement.place.index) never.needed_by.push_back(requirement.place);
        }
        return guards;
    }
    const Expander expander(result.definitions);
    for (Clause& clause : result.clauses) {
        TermPtr term = expander.expanded(Access::term(Condition::parse(clause.condition)));
        if (!is_too_large(*term)) {
            guards.on_sizes.push_back({Access::condition(std::move(term)), std::move(clause.needed_by)});
            continue;
        }
        for (Place& place : clause.needed_by)
            guards.unknown.push_back({std::move(place), "its condition passes the limit on expression size"});
    }
    return guards;
}

}  // namespace shapeproof
