#pragma once

#include <unordered_map>

#include "dim/evaluate.h"
#include "dim/rewrite.h"

namespace shapeproof::core {

/// A simplification or decision of the native code: wherever `premises` hold, the operation gives the result.
struct Step {
    enum class Kind : std::uint8_t {
        // These give `dim`.
        sum,
        product,
        quotient,
        exact_quotient,  // only where the division is exact
        remainder,
        min,
        max,
        select,  // by `tests[0]`
        // These give `cond`.
        within,  // lo <= operands[0] <= hi
        conjunction,
        negation,
        divides,       // operands[1] divides operands[0]
        same_product,  // of the first `lo` operands and of the rest
    };

    Kind kind = Kind::sum;
    Shape operands;
    Conds tests;
    Dim dim;
    Cond cond;
    Wide lo = 0;
    Wide hi = 0;
    Conds premises;

    [[nodiscard]] bool gives_dim() const { return kind < Kind::within; }
    /// With those of their bounds.
    [[nodiscard]] Symbols symbols() const;
    /// Whether evaluation shows it wrong at the evaluator's point.
    [[nodiscard]] bool fails_at(Evaluator& at) const;
    [[nodiscard]] std::string text() const;
};

/// The distinct steps of one analysis, for an audit.
class AuditLog {
public:
    void add(Step step);
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

private:
    std::vector<Step> steps_;
    std::unordered_multimap<std::size_t, std::size_t> by_hash_;
};

}  // namespace shapeproof::core
