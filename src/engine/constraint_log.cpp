#include "engine/constraint_log.h"

#include <algorithm>

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

std::uint8_t bit_of(Kind kind) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind)); }

/// Each new fact has such a condition simplified again, at a cost that grows much faster than its depth.
bool is_too_tangled(const Contents& contents) {
    constexpr int deepest_with_cases = 100;
    constexpr int deepest = 200;
    return contents.depth > (contents.pieces == UINT8_MAX ? deepest_with_cases : deepest);
}

}  // namespace

std::vector<const Obligation*> Ledger::on_sizes() const {
    std::vector<const Obligation*> result;
    for (const Obligation& obligation : obligations_) {
        if (obligation.is_on_sizes()) result.push_back(&obligation);
    }
    return result;
}

Conds conditions_of(const std::vector<const Obligation*>& obligations) {
    Conds conditions;
    for (const Obligation* obligation : obligations) conditions.push_back(obligation->condition);
    return conditions;
}

void Ledger::grant(Cond fact) {
    has_grants_ = has_grants_ || !fact.is_true();
    facts_.assume(fact);
}

/// Without learning, what is granted may settle a condition but doesn't tighten it, so a conflict has to list that.
Cond Ledger::as_kept(Cond condition) {
    const Cond simple = facts_.simplify(condition);
    return !learning_ && has_grants_ && scopes_.empty() && !simple.is_true() ? condition : simple;
}

bool Ledger::is_news(Kind kind, Cond condition) {
    const Cond simple = as_kept(condition);
    const Formula* formula = simple.formula();
    if (formula == nullptr) return simple.is_false();
    return kind == Kind::skipped || kind == Kind::contents || formula->id >= seen_.size() ||
           (seen_[formula->id] & bit_of(kind)) == 0;
}

void Ledger::add(Obligation obligation) {
    if (!is_news(obligation.kind, obligation.condition)) return;
    obligation.condition = as_kept(obligation.condition);
    if (obligation.kind != Kind::required) return keep(std::move(obligation));
    if (is_too_tangled(contents_of(obligation.condition))) {
        return keep(
            {Kind::exact, false, obligation.node, obligation.position, "a requirement passes the limit on depth"});
    }

    // The part on sizes alone decides the verdict, whatever the rest is about.
    if (const Cond whole = obligation.condition; !contents_of(whole).inputs_only()) {
        Conds parts = conjuncts_of(whole);
        auto rest = std::stable_partition(parts.begin(), parts.end(),
                                          [](Cond part) { return contents_of(part).inputs_only(); });
        // A part on a loop's trip becomes one on sizes when the loop ends.
        if (rest == parts.begin()) {
            rest = std::stable_partition(parts.begin(), parts.end(),
                                         [](Cond part) { return !contents_of(part).has(SymbolKind::data); });
        }
        if (rest != parts.begin() && rest != parts.end()) {
            Obligation on_sizes = obligation;
            on_sizes.condition = all_of({parts.begin(), rest});
            obligation.condition = all_of({rest, parts.end()});
            add(std::move(on_sizes));
            return add(std::move(obligation));
        }
    }
    const Facts::Mark before = facts_.mark();
    if (learning_ && !facts_.assume(obligation.condition)) {
        facts_.restore(before);
        obligation.condition = false;
    }
    const bool fails = obligation.condition.is_false();
    keep(std::move(obligation));
    if (fails) throw Failed{};
}

void Ledger::keep(Obligation obligation) {
    if (!scopes_.empty()) return scopes_.back().obligations.push_back(std::move(obligation));
    if (const Formula* formula = obligation.condition.formula()) {
        if (seen_.size() <= formula->id) seen_.resize((std::size_t{formula->id} * 2) + 64);
        seen_[formula->id] |= bit_of(obligation.kind);
    } else if (obligation.kind != Kind::required && obligation.kind != Kind::skipped) {
        has_unknown_ = has_unknown_ || obligation.kind == Kind::exact;
        if (++repeats_[obligation.text] > most_repeats) return;
    }
    obligations_.push_back(std::move(obligation));
}

bool Ledger::open(Cond guard) {
    const Facts::Mark mark = facts_.mark();
    if (!facts_.assume(guard)) {
        facts_.restore(mark);
        return false;
    }
    scopes_.push_back({guard, mark, {}});
    return true;
}

std::vector<Obligation> Ledger::close() {
    Scope scope = std::move(scopes_.back());
    scopes_.pop_back();
    facts_.restore(scope.mark);
    for (Obligation& obligation : scope.obligations) {
        try {
            obligation.condition = implies(scope.guard, obligation.condition);
        } catch (const Undecided& stop) {
            obligation = {Kind::exact, false, obligation.node, obligation.position, stop.reason};
        }
    }
    return std::move(scope.obligations);
}

}  // namespace shapeproof::core
