#pragma once

#include <unordered_map>

#include "engine/constraint_log.h"
#include "engine/symbol_table.h"

namespace shapeproof::core {

/// All that the nodes so far have left for later ones, but for their results. The log lists each change to it.
struct PassState {
    explicit PassState(Simplification simplification, std::uint64_t first_epoch = 1)
        : log(simplification, first_epoch) {}

    ConstraintLog log;
    /// By op.
    std::vector<Departure> departures;
    std::unordered_map<std::string, Dim> unknown_numbers;
    std::vector<Assumption> granted;

    [[nodiscard]] const std::vector<Effect>& effects() const { return log.effects(); }
    /// Has the next effect of a state that has had the same ones so far.
    void follow(const PassState& other);
    /// Undoes all but the first `count` effects.
    void rewind(std::size_t count);
    /// Whether the effect at `index` did the same in both, whatever its node and its words.
    [[nodiscard]] bool agrees_with(const PassState& other, std::size_t index) const;
};

}  // namespace shapeproof::core
