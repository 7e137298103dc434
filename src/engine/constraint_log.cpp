#include "engine/constraint_log.h"

#include <algorithm>

namespace shapeproof::core {
namespace {

using Kind = Constraint::Kind;

std::uint8_t bit_of(Kind kind) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind)); }

constexpr int deepest_requirement = 256;

}  // namespace

std::vector<const Constraint*> ConstraintLog::on_sizes() const {
    std::vector<const Constraint*> result;
    for (const Constraint& constraint : constraints_) {
        if (constraint.is_on_sizes()) result.push_back(&constraint);
    }
    return result;
}

Conds conditions_of(const std::vector<const Constraint*>& constraints) {
    Conds conditions;
    for (const Constraint* constraint : constraints) conditions.push_back(constraint->condition);
    return conditions;
}

void ConstraintLog::grant(Cond fact, std::size_t position) {
    if (fact.is_true()) return;
    has_grants_ = true;
    facts_.assume(fact);
    if (scopes_.empty()) record({.kind = Effect::Kind::fact, .condition = fact, .position = position});
}

/// Without learning, what is granted may settle a condition but doesn't tighten it, so a conflict has to list that.
Cond ConstraintLog::as_kept(Cond condition) {
    const Cond simple = facts_.simplify(condition);
    return !learns_facts_ && has_grants_ && scopes_.empty() && !simple.is_true() ? condition : simple;
}

bool ConstraintLog::would_record(Kind kind, Cond condition) {
    const Cond simple = as_kept(condition);
    const Formula* formula = simple.formula();
    if (formula == nullptr) return simple.is_false();
    return kind == Kind::skipped || kind == Kind::contents || formula->id >= seen_.size() ||
           (seen_[formula->id] & bit_of(kind)) == 0;
}

void ConstraintLog::add(Constraint constraint) {
    if (!would_record(constraint.kind, constraint.condition)) return;
    constraint.condition = as_kept(constraint.condition);
    if (constraint.kind != Kind::required) return keep(std::move(constraint));
    if (summary_of(constraint.condition).depth > deepest_requirement) {
        return keep(
            {Kind::exact, false, constraint.node, constraint.position, "a requirement passes the limit on depth"});
    }

    // The part on sizes alone decides the verdict, whatever the rest is about.
    if (const Cond whole = constraint.condition; !summary_of(whole).inputs_only()) {
        Conds parts = conjuncts_of(whole);
        auto rest =
            std::stable_partition(parts.begin(), parts.end(), [](Cond part) { return summary_of(part).inputs_only(); });
        // A part on a loop's trip becomes one on sizes when the loop ends.
        if (rest == parts.begin()) {
            rest = std::stable_partition(parts.begin(), parts.end(),
                                         [](Cond part) { return !summary_of(part).has(SymbolKind::data); });
        }
        if (rest != parts.begin() && rest != parts.end()) {
            Constraint on_sizes = constraint;
            on_sizes.condition = all_of({parts.begin(), rest});
            constraint.condition = all_of({rest, parts.end()});
            add(std::move(on_sizes));
            return add(std::move(constraint));
        }
        if (scopes_.empty()) {
            std::optional<Constraint> limit = content_limits_.add(constraint, facts_);
            record({.kind = Effect::Kind::on_data, .condition = whole, .position = constraint.position});
            if (limit) add(std::move(*limit));
        }
    }
    const Facts::Mark before = facts_.mark();
    if (learns_facts_ && !facts_.assume(constraint.condition)) {
        facts_.restore(before);
        constraint.condition = false;
    }
    const bool fails = constraint.condition.is_false();
    keep(std::move(constraint));
    if (fails) throw Failed{};
}

void ConstraintLog::keep(Constraint constraint) {
    if (!scopes_.empty()) return scopes_.back().constraints.push_back(std::move(constraint));
    if (const Formula* formula = constraint.condition.formula()) {
        if (seen_.size() <= formula->id) seen_.resize((std::size_t{formula->id} * 2) + 64);
        seen_[formula->id] |= bit_of(constraint.kind);
    } else if (constraint.counts_as_repeat()) {
        int& repeats = repeats_[constraint.text];
        if (repeats == most_repeats) return;
        ++repeats;
        has_unknown_ = has_unknown_ || constraint.kind == Kind::exact;
    }
    record({.index = constraints_.size(), .condition = constraint.condition, .position = constraint.position});
    constraints_.push_back(std::move(constraint));
}

void ConstraintLog::record(Effect effect) {
    effect.mark = {scopes_.empty() ? facts_.mark() : scopes_[0].mark, content_limits_.mark(), has_unknown_};
    effects_.push_back(std::move(effect));
}

void ConstraintLog::follow(const ConstraintLog& other) {
    const Effect& effect = other.effects_[effects_.size()];
    if (effect.kind == Effect::Kind::constraint) {
        const Constraint& constraint = other.constraints_[effect.index];
        if (constraint.kind == Kind::required && learns_facts_ && !effect.condition.is_false())
            facts_.assume(effect.condition);
        return keep(constraint);
    }
    if (effect.kind == Effect::Kind::fact) return grant(effect.condition, effect.position);
    if (effect.kind == Effect::Kind::assumption) facts_.assume(effect.condition);
    if (effect.kind == Effect::Kind::on_data) content_limits_.add({Kind::required, effect.condition}, facts_);
    record(effect);
}

void ConstraintLog::rewind(std::size_t count) {
    if (count >= effects_.size()) return;
    for (; effects_.size() > count; effects_.pop_back()) {
        if (effects_.back().kind != Effect::Kind::constraint) continue;
        const Constraint& last = constraints_.back();
        if (last.counts_as_repeat()) --repeats_[last.text];
        if (const Formula* formula = last.condition.formula())
            seen_[formula->id] &= static_cast<std::uint8_t>(~bit_of(last.kind));
        constraints_.pop_back();
    }
    const Effect::Mark& mark = effects_.empty() ? start_ : effects_.back().mark;
    facts_.restore(mark.facts);
    content_limits_.restore(mark.content_limits);
    has_unknown_ = mark.has_unknown;
}

void ConstraintLog::set_position(std::size_t effect, std::size_t position) {
    effects_[effect].position = position;
    if (effects_[effect].kind == Effect::Kind::constraint) constraints_[effects_[effect].index].position = position;
}

void ConstraintLog::take_words_from(const ConstraintLog& other, std::size_t effect) {
    const std::size_t index = effects_[effect].index;
    if (effects_[effect].kind == Effect::Kind::constraint) constraints_[index] = other.constraints_[index];
}

bool ConstraintLog::open(Cond guard) {
    const Facts::Mark mark = facts_.mark();
    if (!facts_.assume(guard)) {
        facts_.restore(mark);
        return false;
    }
    scopes_.push_back({guard, mark, {}});
    return true;
}

std::vector<Constraint> ConstraintLog::close() {
    Scope scope = std::move(scopes_.back());
    scopes_.pop_back();
    facts_.restore(scope.mark);
    for (Constraint& constraint : scope.constraints) {
        try {
            constraint.condition = implies(scope.guard, constraint.condition);
        } catch (const Undecided& stop) {
            constraint = {Kind::exact, false, constraint.node, constraint.position, stop.reason};
        }
    }
    return std::move(scope.constraints);
}

}  // namespace shapeproof::core
