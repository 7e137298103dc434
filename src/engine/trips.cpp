#include <algorithm>

#include "dim/polynomial.h"
#include "dim/rewrite.h"
#include "engine/constraint_log.h"

namespace shapeproof::core {
namespace {

enum class Trend : std::uint8_t { flat, rising, falling, mixed };

Trend combined(Trend a, Trend b) {
    if (a == Trend::flat || b == Trend::flat) return a == Trend::flat ? b : a;
    return a == b ? a : Trend::mixed;
}

Trend trend_of(Dim dim, const Atom& trip, int depth = 0) {
    if (!mentions(dim, trip)) return Trend::flat;
    if (const auto [slope, rest] = split_by(dim, trip); !mentions(slope, trip) && !mentions(rest, trip)) {
        if ((slope >= 0).is_true()) return Trend::rising;
        if ((slope <= 0).is_true()) return Trend::falling;
    }
    constexpr int deepest = 6;
    Trend total = Trend::flat;
    for (const Addend& addend : dim.poly()->addends) {
        if (!mentions(dim_of(addend), trip)) continue;
        const Atom* atom = addend.monomial->linear();
        if (atom == nullptr || depth > deepest) return Trend::mixed;
        Trend term = atom == &trip ? Trend::rising : Trend::mixed;
        if (atom->constant_divisor() != 0 || atom->kind == Atom::Kind::min || atom->kind == Atom::Kind::max) {
            term = combined(trend_of(atom->a, trip, depth + 1), trend_of(atom->b, trip, depth + 1));
        }
        if (addend.coefficient < 0 && term != Trend::mixed)
            term = term == Trend::rising ? Trend::falling : Trend::rising;
        total = combined(total, term);
    }
    return total;
}

/// Whether a condition that holds on two trips holds on all between them.
bool is_convex(const Formula& formula, const Atom& trip) {
    const auto varies = [&](const Formula* operand) { return mentions(Cond(operand), trip); };
    if (!varies(&formula)) return true;
    if (formula.kind == Formula::Kind::outside) return false;
    if (formula.is_literal()) {
        const auto [slope, rest] = split_by(formula.dim(), trip);
        return (!mentions(slope, trip) && !mentions(rest, trip)) || trend_of(formula.dim(), trip) != Trend::mixed;
    }
    const auto operands = formula.operands;
    if (formula.kind == Formula::Kind::any && std::count_if(operands.begin(), operands.end(), varies) > 1) return false;
    return std::all_of(operands.begin(), operands.end(),
                       [&](const Formula* operand) { return is_convex(*operand, trip); });
}

/// Whether it names a number that the body made, which is another on each trip.
bool is_local(Cond condition, const Atom& trip) {
    const Symbols symbols = symbols_in({condition});
    return std::any_of(symbols.begin(), symbols.end(), [&](const Atom* symbol) {
        return symbol->index > trip.index && symbol->symbol_kind != SymbolKind::input;
    });
}

}  // namespace

std::vector<Constraint> on_every_trip(Constraint constraint, const Atom& trip, Dim trips) {
    const bool varies = mentions(constraint.condition, trip);
    const bool local = varies && is_local(constraint.condition, trip);
    const auto on = [&](Dim number) {
        Constraint instance = constraint;
        const Cond there = substitute(constraint.condition, trip.self, number);
        // Two trips must not share one symbol for their two numbers.
        instance.condition = trips <= 0 || (local && is_local(there, trip) ? Cond(true) : there);
        for (Dim& dim : instance.shown) dim = substitute(dim, trip.self, number);
        return instance;
    };
    std::vector<Constraint> result{on(0)};
    if (!varies) return result;
    constexpr Int most_listed = 64;
    const bool convex = is_convex(*constraint.condition.formula(), trip);
    const bool listed = !convex && trips.range().hi <= most_listed;
    for (Int number = 1; listed && number < trips.range().hi - 1; ++number) {
        result.push_back(on(number));
        result.back().condition = trips <= number || result.back().condition;
    }
    result.push_back(on(trips - 1));
    if (local || (!convex && !listed)) result.push_back(std::move(constraint));
    return result;
}

}  // namespace shapeproof::core
