#include "solver/summary/describe.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;
using Terms = std::vector<TermPtr>;
using Runs = std::vector<Interval>;

constexpr std::size_t most_runs = 24;

/// Stops one past `most_runs`.
template <class Test>
Runs runs_of(Int first, Int last, Test test) {
    Runs runs;
    for (Int value = first; value <= last && runs.size() <= most_runs; ++value) {
        if (!test(value)) continue;
        if (runs.empty() || runs.back().hi != value - 1) runs.push_back({value, value});
        runs.back().hi = value;
    }
    return runs;
}

/// One term a run, or a term a value for short runs, so that lists can be printed as `in (...)`.
Terms listed(const TermPtr& subject, const Runs& runs, Interval all, bool inside) {
    Terms values;
    Terms ranges;
    for (Interval run : runs) {
        if (run.hi - run.lo < (runs.size() == 1 && inside ? 1 : 3)) {
            for (Int value = run.lo; value <= run.hi; ++value)
                values.push_back(range_term(subject, {value, value}, inside));
            continue;
        }
        if (run.lo <= all.lo) run.lo = int_min;
        if (run.hi >= all.hi) run.hi = int_max;
        ranges.push_back(range_term(subject, run, inside));
    }
    if (values.size() > 2) values = {junction_term(inside ? Kind::any : Kind::all, values)};
    values.insert(values.end(), ranges.begin(), ranges.end());
    return values;
}

std::size_t length_of(const Terms& terms) { return to_text(*junction_term(Kind::all, terms)).size(); }

void keep_shorter(std::optional<Terms>& best, std::optional<Terms> other) {
    if (other && (!best || length_of(*other) < length_of(*best))) best = std::move(other);
}

/// Which remainders are members.
struct Pattern {
    std::vector<char> residues;

    [[nodiscard]] Int period() const { return static_cast<Int>(residues.size()); }
    [[nodiscard]] bool has(Int value) const {
        return residues[static_cast<std::size_t>(residue_of(value, period()))] != 0;
    }
};

std::optional<Terms> residue_terms(const Pattern& pattern, const TermPtr& symbol) {
    const Int period = pattern.period();
    if (period == 1) return Terms{};
    const auto remainder = [&](const TermPtr& term) { return make_term(Kind::floor_mod, {term, number_term(period)}); };
    const Runs members = runs_of(0, period - 1, [&](Int r) { return pattern.has(r); });
    const Runs others = runs_of(0, period - 1, [&](Int r) { return !pattern.has(r); });
    if (members.size() > most_runs || others.size() > most_runs) return std::nullopt;
    std::optional<Terms> best =
        Terms{junction_term(Kind::any, listed(remainder(symbol), members, {0, period - 1}, true))};
    if (others.size() == 1 && others[0].is_point() && period > 2) best.reset();
    keep_shorter(best, Terms{junction_term(Kind::all, listed(remainder(symbol), others, {0, period - 1}, false))});
    if (members.size() == 2 && others.size() == 1) {
        const Int shift = period - members[1].lo;
        const TermPtr shifted = remainder(make_term(Kind::add, {symbol, number_term(shift)}));
        keep_shorter(best, Terms{range_term(shifted, {int_min, shift + members[0].hi})});
    }
    return best;
}

class Describer {
public:
    Describer(const PeriodicSet& set, Interval declared, TermPtr symbol)
        : set_(set),
          declared_(declared),
          symbol_(std::move(symbol)),
          span_(set.span()),
          last_seen_(
              static_cast<Int>(std::min<Wide>(span_.hi, Wide{set.domain.lo} + set.members.size() + set.period))) {}

    std::optional<Terms> shortest() {
        if (span_.is_point()) return declared_.is_point() ? Terms{} : Terms{range_term(symbol_, span_)};
        if (last_seen_ < span_.hi) return with(pattern_ending_at(last_seen_, set_.period));
        std::optional<Terms> best = with({{1}});
        keep_shorter(best, with(pattern_ending_at(last_seen_, shortest_repeat())));
        const Runs runs = runs_of(span_.lo, span_.hi, [&](Int value) { return set_.contains(value); });
        if (runs.size() <= most_runs && runs.size() > 1)
            keep_shorter(best, Terms{junction_term(Kind::any, listed(symbol_, runs, declared_, true))});
        return best;
    }

private:
    /// The least shift that maps the members between the ends onto themselves (Knuth, Morris and Pratt's borders).
    [[nodiscard]] Int shortest_repeat() const {
        const Int count = span_.hi - span_.lo + 1;
        const auto same = [&](Int i, Int j) { return set_.contains(span_.lo + i) == set_.contains(span_.lo + j); };
        Ints border(static_cast<std::size_t>(count), 0);
        for (Int i = 1, length = 0; i < count; ++i) {
            while (length > 0 && !same(i, length)) length = border[length - 1];
            if (same(i, length)) ++length;
            border[i] = length;
        }
        return count - border[-1];
    }

    /// The pattern of the `period` values up to `last`, with its least period.
    [[nodiscard]] Pattern pattern_ending_at(Int last, Int period) const {
        std::vector<char> residues(static_cast<std::size_t>(period));
        for (Int value = last - period + 1; value <= last; ++value) {
            residues[static_cast<std::size_t>(residue_of(value, period))] = static_cast<char>(set_.contains(value));
        }
        Int least = 1;
        while (period % least != 0 || !std::equal(residues.begin() + least, residues.end(), residues.begin())) ++least;
        residues.resize(static_cast<std::size_t>(least));
        return {residues};
    }

    /// The bounds that the pattern and the declared range don't give by themselves.
    [[nodiscard]] Terms bounds(const Pattern& pattern, Int first) const {
        const auto beyond = [&](Int end, Int direction) {
            for (Wide value = Wide{end} + direction; low_end(declared_) <= value && value <= declared_.hi;
                 value += direction) {
                if (pattern.has(static_cast<Int>(value))) return true;
            }
            return false;
        };
        const Interval ends{beyond(first, -1) ? first : int_min, beyond(span_.hi, 1) ? span_.hi : int_max};
        return ends == Interval{} ? Terms{} : Terms{range_term(symbol_, ends)};
    }

    [[nodiscard]] std::optional<Terms> with(const Pattern& pattern) const {
        const std::optional<Terms> residues = residue_terms(pattern, symbol_);
        if (!residues) return std::nullopt;
        const auto from = [&](Int first) {
            Terms terms = bounds(pattern, first);
            terms.insert(terms.end(), residues->begin(), residues->end());
            return terms;
        };
        std::optional<Terms> best;
        const Runs extras = runs_of(span_.lo, last_seen_, [&](Int v) { return set_.contains(v) && !pattern.has(v); });
        const Runs holes = runs_of(span_.lo, last_seen_, [&](Int v) { return !set_.contains(v) && pattern.has(v); });
        if (extras.empty() && holes.size() <= most_runs) {
            best = from(span_.lo);
            for (const TermPtr& hole : listed(symbol_, holes, declared_, false)) best->push_back(hole);
            if (holes.size() != 1) return best;
        }
        // Otherwise the early members are listed, and the pattern takes over after the last exception.
        Int start = last_seen_;
        while (start > span_.lo && set_.contains(start - 1) == pattern.has(start - 1)) --start;
        const Runs early = runs_of(span_.lo, start - 1, [&](Int value) { return set_.contains(value); });
        while (!set_.contains(start)) ++start;
        if (early.size() > most_runs) return best;
        Terms options = listed(symbol_, early, declared_, true);
        options.push_back(junction_term(Kind::all, from(start)));
        keep_shorter(best, Terms{junction_term(Kind::any, options)});
        return best;
    }

    const PeriodicSet& set_;
    Interval declared_;
    TermPtr symbol_;
    Interval span_;
    /// Beyond this, the set only repeats.
    Int last_seen_;
};

}  // namespace

std::optional<Terms> describe(const PeriodicSet& set, Interval declared, const TermPtr& symbol) {
    return Describer(set, declared, symbol).shortest();
}

}  // namespace shapeproof::core
