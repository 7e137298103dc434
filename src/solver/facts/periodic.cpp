#include "solver/facts/periodic.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "dim/arithmetic.h"
#include "dim/evaluate.h"

namespace shapeproof::core {
namespace {

/// For all `x >= from`, `f(x + period) == f(x) + step`. A condition has no step.
struct Tail {
    Int from = 0;
    Int period = 1;
    Int step = 0;
};

class TailFinder {
public:
    TailFinder(Int least, Int most_points) : least_(least), most_points_(most_points) {}

    /// Once this is set, the tails mean nothing.
    [[nodiscard]] bool failed() const { return failed_; }
    /// Whether something that rises or falls is compared. If not, what repeats does so below `least` too.
    [[nodiscard]] bool has_threshold() const { return has_threshold_; }

    Tail of(const Formula& formula) {
        if (failed_) return {least_};
        if (const auto known = tails_.find(&formula); known != tails_.end()) return known->second;
        Tail tail = formula.is_literal() ? of_literal(formula.dim(), formula.interval) : Tail{least_};
        for (const Formula* operand : formula.operands) tail = sum(tail, of(*operand));
        return tails_[&formula] = tail;
    }

    Tail of(Dim dim) {
        Tail total{least_};
        if (dim.is_constant()) return total;
        for (const Addend& addend : dim.poly()->addends) {
            Tail term{least_};
            for (const Atom* atom : addend.monomial->atoms) {
                const Tail factor = of(*atom);
                if (factor.step != 0 && addend.monomial->linear() == nullptr) return fail();
                term = sum(term, factor);
            }
            total = sum(total, fitting(term.from, term.period, Wide{term.step} * addend.coefficient));
        }
        return total;
    }

private:
    Tail fail() {
        failed_ = true;
        return {least_};
    }

    Tail fitting(Wide from, Wide period, Wide step) {
        if (from - least_ + period > most_points_ || magnitude(step) > int_max) return fail();
        return {checked(from), static_cast<Int>(period), static_cast<Int>(step)};
    }

    Tail sum(Tail a, Tail b) {
        const Wide period = Wide{a.period} / common_divisor(a.period, b.period) * b.period;
        return fitting(std::max(a.from, b.from), period,
                       (a.step * (period / a.period)) + (b.step * (period / b.period)));
    }

    static Ints one_period(Dim dim, Tail tail) {
        return dim.is_constant() ? Ints{dim.offset()}
                                 : tabulate(dim, dim.poly()->summary.sole_symbol->self, tail.from, tail.period);
    }

    /// From where a dim that rises or falls stays beyond both ends of the interval.
    Tail of_literal(Dim dim, Interval interval) {
        const Tail tail = of(dim);
        if (failed_ || tail.step == 0) return tail;
        has_threshold_ = true;
        const Ints values = one_period(dim, tail);
        const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
        const Wide gap = tail.step > 0 ? (interval.has_hi() ? Wide{interval.hi} + 1 : interval.lo) - *least
                                       : *greatest - (interval.has_lo() ? Wide{interval.lo} - 1 : interval.hi);
        return fitting(tail.from + (ceil_quotient(std::max<Wide>(gap, 0), magnitude(tail.step)) * tail.period), 1, 0);
    }

    Tail of(const Atom& atom) {
        if (atom.is_symbol()) return {least_, 1, 1};
        if (atom.summary.has_held) return fail();
        if (failed_) return {least_};
        if (const auto known = tails_.find(&atom); known != tails_.end()) return known->second;
        const Tail tail = atom.is_piecewise() ? of_piecewise(atom) : of_division(atom);
        return tails_[&atom] = tail;
    }

    Tail of_division(const Atom& atom) {
        const Tail a = of(atom.a);
        if (const Int k = atom.constant_divisor()) {
            const Wide shared = common_divisor(a.step, k);
            return fitting(a.from, a.period * (k / shared), a.step / shared);
        }
        const Tail b = of(atom.b);
        return a.step == 0 && b.step == 0 ? sum(a, b) : fail();
    }

    Tail of_piecewise(const Atom& atom) {
        const Tail a = of(atom.a);
        const Tail b = of(atom.b);
        const bool is_select = atom.kind == Atom::Kind::select;
        const Dim difference = is_select ? Dim(0) : atom.a - atom.b;
        const Tail test = is_select ? of(*atom.condition.formula()) : of_literal(difference, {0, 0});
        if (failed_) return {least_};
        if (test.period == 1) {
            const bool first = is_select ? tabulate(atom.condition, test.from, 1)[0] != 0
                                         : (one_period(difference, test)[0] < 0) == (atom.kind == Atom::Kind::min);
            return sum(test, first ? a : b);
        }
        if (Wide{a.step} * b.period != Wide{b.step} * a.period) return fail();
        return sum(sum(test, a), {b.from, b.period, 0});
    }

    Int least_;
    Int most_points_;
    bool failed_ = false;
    bool has_threshold_ = false;
    std::unordered_map<const void*, Tail> tails_;
};

/// Whether each of `count` values from `first` on is a member. They lie in the set's domain.
std::vector<char> members_from(const PeriodicSet& set, Int first, Int count) {
    const auto listed = std::ssize(set.members);
    Wide place = Wide{first} - set.domain.lo;
    if (place >= listed) place = listed - set.period + ((place - listed) % set.period);
    std::vector<char> members(static_cast<std::size_t>(count));
    const Int head = std::min(count, listed - static_cast<Int>(place));
    std::copy_n(set.members.begin() + static_cast<Int>(place), head, members.begin());
    const Int once = std::min(count - head, set.period);
    std::copy_n(set.members.end() - set.period, once, members.begin() + head);
    for (Int done = once; head + done < count; done *= 2)
        std::copy_n(members.begin() + head, std::min(done, count - head - done), members.begin() + head + done);
    return members;
}

/// The place of the first member from `start` on, or the count of places.
Int next_member(const std::vector<char>& members, Int start) {
    const std::size_t place = std::string_view(members.data(), members.size()).find(1, static_cast<std::size_t>(start));
    return static_cast<Int>(std::min(place, members.size()));
}

/// From here on the set only repeats. For one that is listed to its end, that is past the end.
Wide start_of_period(const PeriodicSet& set) { return Wide{set.domain.lo} + std::ssize(set.members) - set.period; }

}  // namespace

std::optional<PeriodicSet> intersect(const PeriodicSet& a, const PeriodicSet& b, Int most_points) {
    const Interval domain = intersect(a.domain, b.domain);
    if (domain.empty()) return PeriodicSet{domain, {}, 0};
    const Wide size = high_end(domain) - domain.lo + 1;
    const Int period = std::lcm(a.period, b.period);
    const Wide points = std::max<Wide>({start_of_period(a), start_of_period(b), domain.lo}) - domain.lo + period;
    const bool repeats = period != 0 && points < size;
    const Wide count = repeats ? points : size;
    if (count > most_points) return std::nullopt;
    PeriodicSet both{domain, members_from(a, domain.lo, static_cast<Int>(count)), repeats ? period : 0};
    const std::vector<char> others = members_from(b, domain.lo, static_cast<Int>(count));
    // In blocks of a fixed size, which compilers turn into vector instructions.
    constexpr std::size_t block = 16;
    std::size_t done = 0;
    for (std::array<char, block> kept{}; done + block <= others.size(); done += block) {
        for (std::size_t i = 0; i < block; ++i) kept[i] = static_cast<char>(both.members[done + i] & others[done + i]);
        std::memcpy(&both.members[done], kept.data(), block);
    }
    for (; done < others.size(); ++done) both.members[done] = static_cast<char>(both.members[done] & others[done]);
    return both;
}

bool PeriodicSet::contains(Int value) const {
    if (!domain.contains(value)) return false;
    const auto size = static_cast<Int>(members.size());
    Wide index = Wide{value} - domain.lo;
    if (index >= size) index = size - period + ((index - size) % period);
    return members[static_cast<std::size_t>(index)] != 0;
}

Interval PeriodicSet::span() const {
    const Int first = next_member(members, 0);
    if (first == std::ssize(members)) return {1, 0};
    const auto last = static_cast<const char*>(::memrchr(members.data(), 1, members.size())) - members.data();
    Interval result{domain.lo + first, domain.lo + last};
    if (std::ssize(members) - 1 - last < period) {
        result.hi = domain.hi;
        while (domain.has_hi() && !contains(result.hi)) --result.hi;
    }
    return result;
}

Congruence PeriodicSet::congruence() const {
    const Interval ends = span();
    const auto size = static_cast<Int>(members.size());
    Wide modulus = Wide{ends.hi} - domain.lo >= size ? period : 0;
    for (Int i = ends.lo - domain.lo; i < size && modulus != 1; i = next_member(members, i + 1))
        modulus = common_divisor(modulus, domain.lo + i - ends.lo);
    return modulus == 0 ? Congruence{}
                        : Congruence{static_cast<Int>(modulus), residue_of(ends.lo, static_cast<Int>(modulus))};
}

bool PeriodicSet::is_progression() const {
    const Interval ends = span();
    const Int step = congruence().modulus;
    const Wide last = std::min<Wide>(ends.hi, Wide{domain.lo} + members.size() + period);
    for (Wide value = ends.lo; value <= last; value += step) {
        if (!contains(static_cast<Int>(value))) return false;
    }
    return true;
}

std::optional<PeriodicSet> solve_for_symbol(Cond condition, Interval domain, Int most_points) {
    Conds rest;
    for (const Cond part : conjuncts_of(condition)) {
        const Formula* formula = part.formula();
        const Atom* atom =
            formula != nullptr && formula->kind == Formula::Kind::within ? formula->poly->atom() : nullptr;
        if (atom != nullptr && atom->is_symbol()) {
            domain = intersect(domain, formula->interval);
        } else {
            rest.push_back(part);
        }
    }
    if (domain.empty()) return PeriodicSet{domain, {}, 0};
    // Counting on from near an end of int64 could overflow.
    if (magnitude(domain.lo) > int_max / 2) return std::nullopt;
    try {
        condition = all_of(rest);
        const Wide size = high_end(domain) - domain.lo + 1;
        TailFinder finder(domain.lo, most_points);
        const Tail tail = condition.formula() != nullptr ? finder.of(*condition.formula()) : Tail{domain.lo};
        const Int points = tail.from - domain.lo + tail.period;
        if (!finder.failed() && points < size)
            return PeriodicSet{domain, tabulate(condition, domain.lo, points), tail.period};
        if (size > most_points) return std::nullopt;
        return PeriodicSet{domain, tabulate(condition, domain.lo, static_cast<Int>(size)), 0};
    } catch (const Undecided&) {
        return std::nullopt;
    }
}

std::optional<PeriodicSet> solve_if_periodic(Cond condition, Int most_points) {
    if (condition.formula() == nullptr) return PeriodicSet{{0, int_max}, tabulate(condition, 0, 1), 1};
    try {
        TailFinder finder(0, most_points);
        const Int period = finder.of(*condition.formula()).period;
        if (finder.failed() || finder.has_threshold()) return std::nullopt;
        return PeriodicSet{{0, int_max}, tabulate(condition, 0, period), period};
    } catch (const Undecided&) {
        return std::nullopt;
    }
}

// The quotient of `x - least + period - r` by the period rises by 1 wherever `x - least` reaches r in a period.
std::optional<Dim> as_staircase(Dim dim, Int least) {
    constexpr Int longest_period = 64;
    if (magnitude(least) > INT32_MAX) return std::nullopt;
    TailFinder finder(least, longest_period);
    const Tail tail = finder.of(dim);
    if (finder.failed() || tail.from != least) return std::nullopt;
    const Dim symbol = dim.poly()->summary.sole_symbol->self;
    const Ints values = tabulate(dim, symbol, least, tail.period + 1);
    Shape stairs{values[0]};
    for (Int r = 1; r <= tail.period; ++r) {
        if (values[r] != values[r - 1])
            stairs.push_back((Dim(values[r]) - values[r - 1]) *
                             floor_div(symbol + (tail.period - r - least), tail.period));
    }
    return sum(stairs);
}

}  // namespace shapeproof::core
