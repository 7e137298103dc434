#include "solver/audit.h"

#include <algorithm>
#include <array>
#include <random>

#include "solver/solver.h"

namespace shapeproof::core {
namespace {

constexpr int evaluations = 400;

/// Tries points around one that meets the premises, and small ones.
bool fails_somewhere(const Step& step, Solver& solver) {
    const Symbols symbols = step.symbols();
    const Evaluator start(solver.any(step.premises, Effort::quick).point);
    // NOLINTNEXTLINE(*-msc32-c,*-msc51-cpp,bugprone-random-generator-seed): the same input gives the same report
    std::mt19937 random(1);
    const auto below = [&](Int limit) { return static_cast<Int>(random() % static_cast<std::uint64_t>(limit)); };
    for (int i = 0; i < evaluations; ++i) {
        Evaluator at;
        bool in_range = true;
        for (const Atom* symbol : symbols) {
            const Wide home = start.get(*symbol);
            const std::array<Wide, 4> choices{home, home + below(4), home * (1 + below(6)),
                                              home + (below(i + 1) * (below(2) == 0 && symbol->range.lo < 0 ? -1 : 1))};
            const Wide lo = std::max<Wide>(symbol->range.lo, at.value(symbol->a).value_or(0));
            const Wide hi = std::min<Wide>(symbol->range.hi, at.value(symbol->b).value_or(-1));
            in_range = in_range && lo <= hi;
            if (in_range)
                at.set(*symbol, static_cast<Int>(std::clamp(choices.at(static_cast<std::size_t>(below(4))), lo, hi)));
        }
        if (in_range && step.fails_at(at)) return true;
    }
    return false;
}

}  // namespace

AuditReport audit(const std::vector<Step>& steps, const Budget& budget) {
    AuditReport report;
    Z3Backend z3;
    Solver solver(budget);
    for (const Step& step : steps) {
        const Status refutation = z3.refute(step, budget);
        if (refutation == Status::unsatisfiable) {
            ++report.proved;
        } else if (refutation == Status::satisfiable || fails_somewhere(step, solver)) {
            report.disagreements.push_back(step.text());
        } else {
            ++report.evaluated;
        }
    }
    return report;
}

}  // namespace shapeproof::core
