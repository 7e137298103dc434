#pragma once

#include <variant>

#include "op/dialect.h"
#include "shapeproof/confirm.h"

// Talks to a dialect's runner. docs/architecture.md describes what the two send each other.
namespace shapeproof::core {

/// One input of one trial.
struct Feed {
    using Number = std::variant<Int, double>;

    std::string name;
    ValueKind kind = ValueKind::tensor;
    ElementType type = ElementType::unknown;
    /// Of the tensor, or of each item. Absent where it isn't known.
    std::optional<std::vector<Int>> shape;
    /// The items of a sequence or an optional.
    Int length = 0;
    /// None for any contents, one for all elements, or one for each.
    std::vector<Number> numbers;
    /// The two numbers are the least and the greatest element.
    bool is_range = false;
};

struct TrialPlan {
    std::vector<Feed> feeds;
    /// A failure may be due to the floats that were fed, so other floats are tried before it counts.
    bool tries_other_floats = false;
};

/// Fills in the runtime's version, and the result of each of the confirmation's trials, which has a plan each.
void run_trials(const Runner& runner, const std::string& file, const std::vector<TrialPlan>& plans,
                const TrialLimits& limits, Confirmation& confirmation);

}  // namespace shapeproof::core
