#include "query/run_pool.h"

#include <algorithm>

#include "dim/symbols.h"

namespace shapeproof::core {
namespace {

Int in_range(Wide value, Interval range) { return static_cast<Int>(std::clamp<Wide>(value, range.lo, range.hi)); }

}  // namespace

void RunPool::add(const Point& run, Effort found_with) {
    constexpr std::size_t most_kept = 32;
    if (runs_.size() < most_kept) runs_.push_back({Evaluator(run), found_with});
}

std::optional<Point> RunPool::known_violation(Cond claim, Effort effort) {
    for (Run& run : runs_) {
        if (run.found_with >= effort && run.at.truth(claim) == false) return run.at.point();
    }
    return std::nullopt;
}

Int RunPool::draw(Int count) {
    seed_ = (seed_ * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<Int>(seed_ >> 33U) % count;
}

/// Takes one step to other valid sizes, if it finds some: first with all symbols at once, and then with one.
void RunPool::wander(const Group& group, Evaluator& at) {
    constexpr Int attempts = 24;
    constexpr Int joint_attempts = 8;
    constexpr Int many_symbols = 64;
    Ints home;
    for (const Atom* symbol : group.symbols) home.push_back(at.get(*symbol));
    for (Int attempt = 0; attempt < attempts; ++attempt) {
        const Int stride = Int{1} << (attempt % joint_attempts);
        // Widely at first and among many, so that few of a thousand symbols agree by chance.
        const Int spread = attempt == 0 || (home.count() > many_symbols && attempt < joint_attempts) ? 1021 : 5;
        const Int chosen = draw(home.count());
        for (Int i = 0; i < home.count(); ++i) {
            const Atom& symbol = *group.symbols[static_cast<std::size_t>(i)];
            const Int step = attempt < joint_attempts || i == chosen ? stride * (1 + draw(spread)) : 0;
            at.set(symbol, in_range(Wide{home[i]} + step, intersect(facts_.range(symbol.self), symbol.range)));
        }
        // Known equalities and multiples put most symbols right.
        for (const Atom* symbol : group.symbols) {
            const Dim known = facts_.simplify(symbol->self);
            if (!known.is(symbol->self)) at.set(*symbol, in_range(at.value(known).value_or(0), symbol->range));
        }
        bool moved = false;
        for (Int i = 0; i < home.count(); ++i)
            moved = moved || at.get(*group.symbols[static_cast<std::size_t>(i)]) != home[i];
        if (moved && at.holds(group.conditions)) return;
    }
    for (Int i = 0; i < home.count(); ++i) at.set(*group.symbols[static_cast<std::size_t>(i)], home[i]);
}

const std::vector<Point>& RunPool::samples() {
    constexpr std::size_t count = 5;
    if (!samples_.empty()) return samples_;
    const std::vector<Group> groups = independent_groups(conditions_);
    const Symbols bound = symbols_in(conditions_);
    Symbols free = inputs_;
    std::erase_if(free, [&](const Atom* s) { return std::binary_search(bound.begin(), bound.end(), s, by_id); });
    Evaluator at(witness_);
    for (samples_.push_back(witness_); samples_.size() < count; samples_.push_back(at.point())) {
        for (const Atom* symbol : free) at.set(*symbol, in_range(Wide{at.get(*symbol)} + 1 + draw(3), symbol->range));
        for (const Group& group : groups) {
            if (!group.symbols.empty()) wander(group, at);
        }
    }
    for (const Point& sample : samples_) at_samples_.emplace_back(sample);
    return samples_;
}

bool RunPool::runs_and_meets(Evaluator& at, Cond condition) { return at.holds(condition) && at.holds(conditions_); }

std::optional<Point> RunPool::sample_where(Cond condition) {
    constexpr std::size_t most_moved = 8;
    if (facts_.simplify(condition).is_false()) return std::nullopt;
    Evaluator at(witness_);
    if (at.holds(condition)) return witness_;
    Symbols moved = symbols_in({condition});
    if (moved.size() > most_moved) moved.resize(most_moved);
    for (const Int step : {1, 2, 3, 4, 8, 16, 32}) {
        for (const Atom* symbol : moved) {
            const Int home = at.get(*symbol);
            at.set(*symbol, in_range(Wide{home} + step, symbol->range));
            if (runs_and_meets(at, condition)) return at.point();
            at.set(*symbol, home);
        }
    }
    samples();
    for (Evaluator& sample : at_samples_) {
        if (sample.holds(condition)) return sample.point();
    }
    constexpr std::size_t most_work = 400'000;
    if (work_ >= most_work) return std::nullopt;
    const std::size_t before = facts_.work();
    std::optional<Point> least = least_where(condition, moved);
    work_ += facts_.work() - before;
    return least;
}

/// The least sizes that the facts allow once they have the condition.
std::optional<Point> RunPool::least_where(Cond condition, const Symbols& moved) {
    Evaluator at(witness_);
    const Facts::Scope scope(facts_);
    if (!facts_.assume(condition)) return std::nullopt;
    for (const Atom* symbol : moved) {
        const Int least = in_range(std::max(facts_.range(symbol->self).lo, at.get(*symbol)), symbol->range);
        at.set(*symbol, least);
        if (!facts_.assume(symbol->self == least)) return std::nullopt;
    }
    return runs_and_meets(at, condition) ? std::optional(at.point()) : std::nullopt;
}

}  // namespace shapeproof::core
