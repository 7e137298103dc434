#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

/// Whether the second model runs at sizes that the first refuses.
enum class Widening : std::uint8_t { no, yes, unknown };

/// An input or output whose element type differs between the two models.
struct TypeChange {
    bool is_input = false;
    /// As the first model calls it.
    std::string name;
    std::string before;
    std::string after;
};

struct Comparison {
    /// Of the claim that the second model runs wherever the first does, with the same output shapes.
    Outcome outcome = Outcome::unknown;
    /// For `refuted`: sizes at which the first runs, and what the second does there.
    std::optional<Counterexample> counterexample;
    /// For `unknown` and `vacuous`.
    std::string reason;

    Widening widening = Widening::unknown;
    /// For `yes`: sizes at which the second runs, and why the first doesn't.
    std::optional<Counterexample> newly_accepted;

    std::vector<Symbol> symbols;
    /// All else that the answer takes for granted.
    std::vector<std::string> assumptions;

    /// Every cause for which the runtime refuses to load the second model.
    std::vector<Refusal> refusals;
    /// These leave the outcome alone, since a conversion may mean to make them.
    std::vector<TypeChange> type_changes;
};

/// Checks a transformation. Inputs and outputs are paired by name, or else by position. The options are in terms of
/// `before`'s symbols, and hold for both. Throws `Error` if `after` has an input that `before` lacks.
[[nodiscard]] Comparison compare(const Model& before, const Model& after, const Options& options = {});

}  // namespace shapeproof
