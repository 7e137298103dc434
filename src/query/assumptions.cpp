#include "query/assumptions.h"

#include <algorithm>
#include <numeric>

#include "shapeproof/error.h"
#include "solver/minimal.h"

namespace shapeproof::core {

void Assumptions::learn(const Assumption& assumption) {
    const bool are_own = facts_.epoch() == own_epoch_;
    simplified_.push(are_own ? facts_.simplify(assumption.condition) : assumption.condition);
    facts_.assume(assumption.condition);
    if (are_own) own_epoch_ = facts_.epoch();
    if (!assumption.on_data.is_true()) ++on_data_count_;
    // Where requirements on data have made it one on the inputs, it must not hide what the graph requires of those.
    if (!summary_of(assumption.on_data).inputs_only()) facts_.assume(assumption.on_data);
}

void Assumptions::add(Assumption assumption) {
    lift_scopes();
    learn(assumption);
    assumptions_.push_back(std::move(assumption));
}

void Assumptions::add_once(const Assumption& assumption) {
    const auto same = [&](const Assumption& known) { return known.text == assumption.text; };
    if (std::none_of(assumptions_.begin(), assumptions_.end(), same)) add(assumption);
}

std::size_t Assumptions::open_scope(Assumption assumption, bool may_be_dead) {
    lift_scopes();
    scopes_.push_back({++scopes_opened_, std::move(assumption), may_be_dead});
    scope_serials_.push_back(scopes_opened_);
    return scopes_opened_;
}

void Assumptions::close_scope(std::size_t id) {
    lift_scopes();
    const bool innermost = scopes_.back().id == id;
    std::erase_if(scopes_, [&](const Scope& scope) { return scope.id == id; });
    scope_serials_.pop_back();
    if (innermost) return;
    for (std::size_t& serial : scope_serials_) serial = ++scopes_opened_;
}

void Assumptions::lift_scopes() {
    if (!before_scopes_) return;
    facts_.restore(*before_scopes_);
    before_scopes_.reset();
    own_epoch_ = own_epoch_before_scopes_;
    for (const Scope& scope : scopes_) on_data_count_ -= scope.assumption.on_data.is_true() ? 0 : 1;
    assumptions_.resize(assumptions_.size() - scopes_.size());
    simplified_.truncate(assumptions_.size());
    checked_ = std::min(checked_, assumptions_.size());
    is_dead_ = false;
}

void Assumptions::apply_scopes() {
    if (before_scopes_ || scopes_.empty()) return;
    before_scopes_ = facts_.mark();
    own_epoch_before_scopes_ = own_epoch_;
    for (const Scope& scope : scopes_) assumptions_.push_back(scope.assumption);
    for (const Scope& scope : scopes_) learn(scope.assumption);
}

bool Assumptions::passes_quickly(Solver& solver) {
    const auto first = before_scopes_ ? std::ranges::find_if(scopes_, &Scope::may_be_dead) : scopes_.end();
    const std::size_t surely_alive = assumptions_.size() - static_cast<std::size_t>(scopes_.end() - first);
    if (has_any_on_data() || simplified_.status_of_first(surely_alive, solver) == Status::unsatisfiable) return false;
    is_dead_ =
        first != scopes_.end() && simplified_.status_of_first(assumptions_.size(), solver) == Status::unsatisfiable;
    return !is_dead_ || std::all_of(first, scopes_.end(), [](const Scope& scope) { return scope.may_be_dead; });
}

void Assumptions::check(Solver& solver) {
    if (checked_ == assumptions_.size()) return;
    if (passes_quickly(solver)) {
        checked_ = assumptions_.size();
        return;
    }
    const auto contradictory = [&](const Subset& subset) {
        Conds conditions;
        for (const std::size_t i : subset) conditions.push_back(assumptions_[i].condition && assumptions_[i].on_data);
        return solver.any(conditions).impossible();
    };
    Subset all(assumptions_.size());
    std::iota(all.begin(), all.end(), 0);
    const bool impossible = contradictory(all);
    const std::size_t lasting = lasting_count();
    std::erase_if(all, [&](std::size_t i) { return i >= lasting && scopes_[i - lasting].may_be_dead; });
    if (impossible && contradictory(all)) {
        const Subset least = minimal_subset(all, contradictory);
        std::string list;
        for (const std::size_t i : least) list += (list.empty() ? "" : "; ") + assumptions_[i].text;
        throw Error((least.size() == 1 ? "the assumption contradicts itself or the symbols' ranges: "
                                       : "the assumptions contradict each other: ") +
                    list);
    }
    is_dead_ = impossible;
    checked_ = assumptions_.size();
}

Conds Assumptions::conditions() const {
    Conds conditions;
    for (const Assumption& assumption : assumptions_) {
        if (!assumption.condition.is_true()) conditions.push_back(assumption.condition);
    }
    return conditions;
}

Conds Assumptions::on_data() const {
    Conds conditions;
    for (const Assumption& assumption : assumptions_) {
        if (!assumption.on_data.is_true()) conditions.push_back(assumption.on_data);
    }
    return conditions;
}

Int Assumptions::greatest_of(const Atom& symbol) const {
    Int greatest = values_of(symbol).hi;
    for (const Assumption& assumption : assumptions_) {
        if (assumption.narrowed == &symbol) greatest = std::min(greatest, assumption.greatest);
    }
    return greatest;
}

}  // namespace shapeproof::core
