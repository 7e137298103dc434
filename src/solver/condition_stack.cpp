#include "solver/condition_stack.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>

#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

/// The size of the first neighbourhood that is tried. Each later one is four times as large.
constexpr std::size_t nearest_count = 24;
constexpr std::size_t most_lemmas = 4;

}  // namespace

void ConditionStack::push(Cond condition) {
    Symbols symbols = symbols_in({condition});
    for (const Atom* symbol : symbols) {
        if (uses_.size() <= symbol->index) uses_.resize(std::size_t{symbol->index} + 1);
        Uses& uses = uses_[symbol->index];
        (symbols.size() == 1 ? uses.alone : uses.with_others).push_back(entries_.size());
    }
    entries_.push_back({condition, std::move(symbols)});
}

void ConditionStack::truncate(std::size_t size) {
    for (; entries_.size() > size; entries_.pop_back()) {
        const Symbols& symbols = entries_.back().symbols;
        for (const Atom* symbol : symbols) {
            Uses& uses = uses_[symbol->index];
            (symbols.size() == 1 ? uses.alone : uses.with_others).pop_back();
        }
    }
    met_ = std::min(met_, size);
    std::erase_if(lemmas_, [&](const Lemma& lemma) { return lemma.count > size; });
}

Conds ConditionStack::conditions() const {
    Conds conditions;
    for (const Entry& entry : entries_) {
        if (!entry.condition.is_true()) conditions.push_back(entry.condition);
    }
    return conditions;
}

const ConditionStack::Uses& ConditionStack::uses_of(const Atom& symbol) const {
    static const Uses none;
    return symbol.index < uses_.size() ? uses_[symbol.index] : none;
}

/// Breadth first, among the conditions before `end`. Newer ones go first, and one symbol gets at most half of `most`.
ConditionStack::Neighbourhood ConditionStack::around(Symbols symbols, std::size_t most, std::size_t end) const {
    Neighbourhood result;
    std::set<std::size_t> places;
    std::unordered_set<const Atom*> seen(symbols.begin(), symbols.end());
    const std::size_t first_count = symbols.size();
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        const Uses& uses = uses_of(*symbols[i]);
        for (const std::vector<std::size_t>* list : {&uses.alone, &uses.with_others}) {
            std::size_t taken = 0;
            for (const std::size_t place : std::views::reverse(*list)) {
                if (place >= end || places.contains(place)) continue;
                if (++taken > most / 2 || (i >= first_count && places.size() >= most)) {
                    result.is_complete = false;
                    break;
                }
                places.insert(place);
                for (const Atom* symbol : entries_[place].symbols) {
                    if (seen.insert(symbol).second) symbols.push_back(symbol);
                }
            }
        }
    }
    for (const std::size_t place : places) result.conditions.push_back(entries_[place].condition);
    return result;
}

bool ConditionStack::is_example(const Point& point, Cond extra) const {
    Evaluator at(point);
    return at.holds(extra) &&
           std::ranges::all_of(entries_, [&](const Entry& entry) { return at.holds(entry.condition); });
}

/// `moved` has all the symbols of `extra`.
Solution ConditionStack::example_by_moving(const Symbols& moved, Cond extra, Solver& solver) const {
    Evaluator at(point_.point());
    try {
        const Conds conditions = joined(with_others_fixed(moved, entries_.size()), Conds{extra});
        if (solver.move_to_meet(conditions, at, Effort::quick) != Status::satisfiable) return {};
    } catch (const Undecided&) {
        return {};
    }
    return is_example(at.point(), extra) ? Solution{Status::satisfiable, at.point()} : Solution{};
}

Solution ConditionStack::solve_with(Cond extra, Solver& solver, Effort effort, bool wants_example) {
    const Symbols symbols = symbols_in({extra});
    for (std::size_t most = nearest_count;; most *= 4) {
        auto [conditions, is_complete] = around(symbols, most, entries_.size());
        for (std::size_t i = 0; i < lemmas_.size() && !is_complete; ++i) conditions.push_back(lemmas_[i].condition);
        const Effort own_effort = is_complete ? effort : Effort::quick;
        Solution solution = solver.any_with(conditions, extra, own_effort);
        if (solution.impossible() && (!is_complete || most > nearest_count)) {
            if (lemmas_.size() == most_lemmas) lemmas_.erase(lemmas_.begin());
            lemmas_.push_back({!extra, entries_.size()});
        }
        if (solution.impossible() || (is_complete && !(wants_example && solution.found()))) return solution;
        if (!wants_example) continue;
        // The solver remembers its answer. Only now is it worth copying the kept point.
        if (solution.found()) solution = solver.any_with(conditions, extra, own_effort, point_.point());
        if (solution.found() && is_example(solution.point, extra)) return solution;
        if (is_complete) return {};
        solution = most == nearest_count ? example_by_moving(symbols, extra, solver) : Solution{};
        if (!solution.found())
            solution = example_by_moving(symbols_in(joined(conditions, Conds{extra})), extra, solver);
        if (solution.found()) return solution;
    }
}

/// What some symbols must meet, with the others at the kept point.
Conds ConditionStack::with_others_fixed(const Symbols& moved, std::size_t end) const {
    std::set<std::size_t> places;
    for (const Atom* symbol : moved) {
        const Uses& uses = uses_of(*symbol);
        places.insert(uses.alone.begin(), uses.alone.end());
        places.insert(uses.with_others.begin(), uses.with_others.end());
    }
    for (std::size_t place = met_; place < end; ++place) places.insert(place);
    Conds conditions;
    Substitution others;
    for (const std::size_t place : places) {
        if (place >= end) break;
        for (const Atom* symbol : entries_[place].symbols) {
            if (!std::ranges::binary_search(moved, symbol, by_id)) others.set(*symbol, point_.get(*symbol));
        }
        if (const Cond left = others(entries_[place].condition); !left.is_true()) conditions.push_back(left);
    }
    return conditions;
}

Status ConditionStack::solve_around(const Symbols& symbols, std::size_t end, Solver& solver) {
    for (std::size_t most = nearest_count;; most *= 4) {
        const auto [conditions, is_complete] = around(symbols, most, end);
        if (is_complete) return solver.move_to_meet(conditions, point_, Effort::full);
        if (solver.any(conditions, Effort::quick).impossible()) return Status::unsatisfiable;
    }
}

Status ConditionStack::status_of_first(std::size_t count, Solver& solver) {
    while (met_ < count && point_.holds(entries_[met_].condition)) ++met_;
    if (met_ >= count) return Status::satisfiable;
    Conds added;
    for (std::size_t place = met_; place < count; ++place) added.push_back(entries_[place].condition);
    if (std::ranges::any_of(added, &Cond::is_false)) return Status::unsatisfiable;
    const Symbols symbols = symbols_in(added);
    bool is_mended = false;
    if (met_ > nearest_count) {
        // First the newest symbol alone, which is mostly one that was just added. Then all that few conditions use.
        Symbols moved = symbols;
        std::erase_if(moved, [&](const Atom* symbol) { return uses_of(*symbol).with_others.size() > nearest_count; });
        try {
            const auto mends = [&](const Symbols& some) {
                return solver.move_to_meet(with_others_fixed(some, count), point_, Effort::quick) ==
                       Status::satisfiable;
            };
            is_mended = !moved.empty() && (mends({moved.back()}) || mends(moved));
        } catch (const Undecided&) {
            is_mended = false;
        }
    }
    const Status status = is_mended ? Status::satisfiable : solve_around(symbols, count, solver);
    if (status == Status::satisfiable) met_ = count;
    return status;
}

}  // namespace shapeproof::core
