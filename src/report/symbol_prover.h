#pragma once

#include <optional>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof::report {

/// Proves things about symbols from their ranges and some facts, without a graph.
class SymbolProver {
public:
    SymbolProver(const std::vector<Symbol>& symbols, std::optional<double> seconds)
        : analysis_({}, {.timeout_seconds = seconds}) {
        for (const Symbol& symbol : symbols) static_cast<void>(analysis_.add_symbol(symbol));
    }

    void assume(const Condition& fact) { analysis_.assume(fact); }

    bool implies(const Condition& premise, const Condition& claim) {
        return outcome(premise, claim) == Outcome::proved;
    }
    // Where the solver gives up, neither of these two is true.
    bool can_hold(const Condition& condition) { return refutation_of(condition) == Outcome::refuted; }
    bool never_holds(const Condition& condition) { return refutation_of(condition) == Outcome::proved; }

private:
    Outcome refutation_of(const Condition& condition) { return analysis_.prove(!condition).outcome; }

    Outcome outcome(const Condition& premise, const Condition& claim) {
        const AssumptionScope scope(analysis_, premise, IfContradictory::vacuous);
        return analysis_.prove(claim).outcome;
    }

    Analysis analysis_;
};

}  // namespace shapeproof::report
