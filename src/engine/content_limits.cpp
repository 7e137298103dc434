#include "engine/content_limits.h"

#include <algorithm>
#include <ranges>

#include "dim/undecided.h"
#include "engine/constraint_log.h"
#include "engine/elimination.h"

namespace shapeproof::core {
namespace {

constexpr std::size_t most_linked = 32;
constexpr std::size_t most_joint_questions = 500;

/// Says why no contents help: by the bounds of the first count that the message shows.
void explain_limit(Constraint& limit) {
    std::size_t places = 0;
    for (std::size_t at = limit.text.find("{}"); at != std::string::npos; at = limit.text.find("{}", at + 2)) ++places;
    limit.shown.resize(std::min(places, limit.shown.size()));
    limit.text += ", whatever the data";
    for (const Atom* symbol : symbols_in({}, false, limit.shown)) {
        if (symbol->symbol_kind != SymbolKind::data || is_end(symbol->a) || is_end(symbol->b)) continue;
        limit.text += ", as {} lies in {}..{}";
        limit.shown.append({symbol->self, symbol->a, symbol->b});
        return;
    }
}

}  // namespace

std::optional<Constraint> ContentLimits::add(const Constraint& requirement, Facts& facts) {
    if (!is_on_sizes_and_data(summary_of(requirement.condition))) return std::nullopt;
    Symbols unseen;
    const OnData& newest =
        requirements_.emplace_back(OnData{requirement.condition, data_symbols_in(requirement.condition)});
    for (const Atom* symbol : newest.symbols) {
        if (!by_symbol_.contains(symbol)) unseen.push_back(symbol);
        by_symbol_[symbol].push_back(requirements_.size() - 1);
    }
    try {
        if (can_always_be_met(newest.condition, unseen, facts)) return std::nullopt;
        const Elimination joint = for_some_contents(linked_to_newest(), facts);
        are_exact_ = are_exact_ && joint.is_exact;
        if (joint.condition.is_true()) return std::nullopt;

        Constraint limit = requirement;
        limit.condition = joint.condition;
        if (for_some_contents(newest.condition, facts).condition.is(joint.condition)) {
            explain_limit(limit);
        } else {
            limit.text += fails_elsewhere;
        }
        return limit;
    } catch (const Undecided&) {
        are_exact_ = false;
        return std::nullopt;
    }
}

void ContentLimits::restore(Mark mark) {
    for (; requirements_.size() > mark.requirements; requirements_.pop_back()) {
        for (const Atom* symbol : requirements_.back().symbols) {
            by_symbol_[symbol].pop_back();
            if (by_symbol_[symbol].empty()) by_symbol_.erase(symbol);
        }
    }
    joint_questions_ = mark.joint_questions;
    are_exact_ = mark.are_exact;
}

Cond ContentLimits::linked_to_newest() {
    const std::size_t most = ++joint_questions_ <= most_joint_questions ? most_linked : 1;
    std::vector<std::size_t> linked{requirements_.size() - 1};
    Conds conditions;
    for (std::size_t next = 0; next < linked.size(); ++next) {
        conditions.push_back(requirements_[linked[next]].condition);
        for (const Atom* symbol : requirements_[linked[next]].symbols) {
            for (const std::size_t other : std::views::reverse(by_symbol_[symbol])) {
                if (std::ranges::find(linked, other) != linked.end()) continue;
                are_exact_ = are_exact_ && linked.size() < most;
                if (linked.size() >= most) break;
                linked.push_back(other);
            }
        }
    }
    return all_of(conditions);
}

}  // namespace shapeproof::core
