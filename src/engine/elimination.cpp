#include "engine/elimination.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "dim/rewrite.h"
#include "dim/undecided.h"

namespace shapeproof::core {
namespace {

constexpr Int longest_data_period = 32;
constexpr std::size_t most_linear_pieces = 64;
constexpr Int most_test_points = 128;
constexpr int deepest_eliminated = 24;

/// Puts one of its operands in the place of a minimum, maximum or conditional.
class OneCase final : public Rewriter {
public:
    OneCase(const Atom& piecewise, Dim operand) : piecewise_(piecewise), operand_(operand) {}

private:
    Dim of_atom(const Atom& atom) override { return &atom == &piecewise_ ? operand_ : Rewriter::of_atom(atom); }
    const Atom& piecewise_;
    Dim operand_;
};

/// Collects the values of one symbol at which a condition may turn true.
class TestPoints {
public:
    /// Without a lower bound, the last value before the condition turns false is needed too.
    TestPoints(const Atom& symbol, bool has_least) : symbol_(symbol), has_least_(has_least) {}

    [[nodiscard]] bool is_exact() const { return is_exact_; }
    [[nodiscard]] Int period() const { return period_; }

    /// Takes in the condition's literals, and returns it with true for each that can't be solved.
    Cond read(Cond condition) {
        if (!mentions(condition, symbol_)) return condition;
        const Formula& formula = *condition.formula();
        if (formula.is_literal()) {
            const std::size_t before = edges_.size();
            const Int period = period_;
            if (add_literal(formula, !has_least_)) return condition;
            edges_.resize(before);
            period_ = period;
            is_exact_ = false;
            return true;
        }
        Conds parts;
        for (const Formula* operand : formula.operands) parts.push_back(read(Cond(operand)));
        return formula.kind == Formula::Kind::all ? all_of(parts) : any_of(parts);
    }

    /// Within one residue class of the period, every piece is linear.
    [[nodiscard]] Shape from(Dim start) const {
        Shape points;
        for (Int residue = 0; residue < period_; ++residue) {
            const auto add = [&](Dim step) {
                const Dim point = step * period_ + residue;
                if (std::ranges::none_of(points, [&](Dim known) { return known.is(point); })) points.push_back(point);
            };
            add(ceil_div(start - residue, period_));
            for (const Dim edge : edges_) {
                const Dim base = substitute(edge, symbol_.self, residue);
                const Dim slope = substitute(edge, symbol_.self, residue + period_) - base;
                // The least and the greatest step at which `base + slope * step >= 0`.
                if (slope.range().hi > 0) add(ceil_div(-base, slope));
                if (slope.range().lo < 0 && !has_least_) add(floor_div(base, -slope));
            }
        }
        return points;
    }

private:
    bool add_literal(const Formula& literal, bool both_ways) {
        const bool is_within = literal.kind == Formula::Kind::within;
        const Interval ends = literal.interval;
        const auto add_end = [&](Dim inside) {
            // `inside >= 0` is on the interval's side of that end.
            return ((!is_within && !both_ways) || add_edge(inside)) &&
                   ((is_within && !both_ways) || add_edge(-inside - 1));
        };
        return (!ends.has_lo() || add_end(literal.dim() - ends.lo)) &&
               (!ends.has_hi() || add_end(ends.hi - literal.dim()));
    }

    bool add_changes_of(Cond condition) {
        if (!mentions(condition, symbol_)) return true;
        const Formula& formula = *condition.formula();
        if (formula.is_literal()) return add_literal(formula, true);
        return std::ranges::all_of(formula.operands, [&](const Formula* part) { return add_changes_of(Cond(part)); });
    }

    bool add_edge(Dim dim) {
        if (!mentions(dim, symbol_)) return true;
        if (++pieces_ > most_linear_pieces) return false;
        if (const Atom* atom = piecewise_in(dim)) {
            return add_changes_of(atom->kind == Atom::Kind::select ? atom->condition : atom->a <= atom->b) &&
                   add_edge(OneCase(*atom, atom->a)(dim)) && add_edge(OneCase(*atom, atom->b)(dim));
        }
        const Int period = period_of(dim);
        if (period == 0 || std::lcm(period_, period) > longest_data_period) return false;
        period_ = std::lcm(period_, period);
        edges_.push_back(dim);
        return true;
    }

    /// An outermost one that mentions the symbol, or null.
    [[nodiscard]] const Atom* piecewise_in(Dim dim) const {
        if (!mentions(dim, symbol_)) return nullptr;
        for (const Addend& addend : dim.poly()->addends) {
            for (const Atom* atom : addend.monomial->atoms) {
                if (atom->is_symbol() || !mentions(atom->self, symbol_)) continue;
                if (const Atom* found = atom->is_piecewise() ? atom : piecewise_in(atom->a)) return found;
            }
        }
        return nullptr;
    }

    /// Adding this to the symbol always adds the same to the dim. 0 if no short one is found.
    [[nodiscard]] Int period_of(Dim dim) const {
        Int period = 1;
        for (const Addend& addend : dim.poly()->addends) {
            int factors = 0;
            for (const Atom* atom : addend.monomial->atoms) {
                if (!mentions(atom->self, symbol_)) continue;
                const Int divisor = atom->is_symbol() ? 1 : atom->constant_divisor();
                if (++factors > 1 || divisor == 0 || divisor > longest_data_period) return 0;
                period = std::lcm(period, atom->is_symbol() ? 1 : divisor * period_of(atom->a));
                if (period == 0 || period > longest_data_period) return 0;
            }
        }
        return period;
    }

    const Atom& symbol_;
    bool has_least_;
    /// Each stands for `dim >= 0`.
    Shape edges_;
    Int period_ = 1;
    std::size_t pieces_ = 0;
    bool is_exact_ = true;
};

class Eliminator {
public:
    explicit Eliminator(Facts& facts) : facts_(facts) {}

    [[nodiscard]] bool is_exact() const { return is_exact_; }

    Cond without(const Atom& symbol, Cond condition) {
        Conds rest = conjuncts_of(condition);
        const auto own = std::ranges::stable_partition(rest, [&](Cond part) { return !mentions(part, symbol); });
        if (own.empty()) return condition;
        const Cond on_symbol = all_of({own.begin(), own.end()});
        rest.erase(own.begin(), own.end());
        try {
            rest.push_back(for_some(symbol, on_symbol));
        } catch (const Undecided&) {
            is_exact_ = false;
        }
        return all_of(rest);
    }

private:
    Cond for_some(const Atom& symbol, Cond condition) {
        const Dim least = usable(symbol.a) ? symbol.a : Dim(symbol.range.has_lo() ? symbol.range.lo : int_min);
        Dim greatest = usable(symbol.b) ? symbol.b : Dim(symbol.range.has_hi() ? symbol.range.hi : int_max);
        const bool has_least = !is_end(least);
        const bool has_greatest = !is_end(greatest);
        // The bounds may cross at sizes where an earlier node fails.
        if (has_least && has_greatest && !facts_.simplify(least <= greatest).is_true()) greatest = max(least, greatest);
        const auto at = [&](Dim point) {
            Cond there = has_least ? least <= point : Cond(true);
            if (has_greatest) there = there && point <= greatest;
            if (!there.is_false()) there = there && substitute(condition, symbol.self, point);
            return summary_of(there).inputs_only() ? facts_.simplify(there) : there;
        };

        const Dim start = has_least ? least : (has_greatest ? min(greatest, 0) : Dim(0));
        if (at(start).is_true()) return true;
        Shape points;
        constexpr Int most_listed = 8;
        if (symbol.range.has_lo() && symbol.range.has_hi() && Wide{symbol.range.hi} - symbol.range.lo < most_listed) {
            for (Int value = symbol.range.lo; value <= symbol.range.hi; ++value) points.push_back(value);
        } else {
            if (summary_of(condition).depth > deepest_eliminated) throw_undecided(too_large_reason);
            TestPoints tests(symbol, has_least);
            const Cond solvable = tests.read(condition);
            if (!tests.is_exact() && has_greatest && at(greatest).is_true()) return true;
            is_exact_ = is_exact_ && tests.is_exact();
            condition = solvable;
            points = tests.from(start);
            // With no lower bound, the greatest value may be the only one to try in its residue class.
            if (!has_least && has_greatest) points.append(tests.from(greatest - tests.period() + 1));
        }
        if (points.count() > most_test_points) throw_undecided(too_large_reason);
        Conds instances;
        for (const Dim point : points) {
            if (instances.emplace_back(at(point)).is_true()) return true;
        }
        return any_of(instances);
    }

    bool usable(Dim bound) {
        const bool is_usable = is_on_sizes_and_data(summary_of(bound));
        is_exact_ = is_exact_ && is_usable;
        return is_usable;
    }

    Facts& facts_;
    bool is_exact_ = true;
};

}  // namespace

Symbols data_symbols_in(Cond condition) {
    Symbols symbols = symbols_in({condition}, true);
    std::erase_if(symbols, [](const Atom* symbol) { return symbol->symbol_kind != SymbolKind::data; });
    return symbols;
}

Elimination for_some_contents(Cond condition, Facts& facts) {
    Eliminator eliminator(facts);
    // A symbol's bounds mention only earlier ones.
    const Symbols symbols = data_symbols_in(condition);
    for (const Atom* symbol : std::views::reverse(symbols)) condition = eliminator.without(*symbol, condition);
    return {facts.simplify(condition), eliminator.is_exact()};
}

bool can_always_be_met(Cond condition, const Symbols& symbols, Facts& facts) {
    Eliminator eliminator(facts);
    for (const Atom* symbol : std::views::reverse(symbols)) condition = eliminator.without(*symbol, condition);
    return condition.is_true() && eliminator.is_exact();
}

}  // namespace shapeproof::core
