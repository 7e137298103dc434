#pragma once

#include <optional>
#include <set>
#include <variant>

#include "compare/second_graph.h"
#include "query/prover.h"

// Translation validation for shapes: a refinement check that proves each demand of the second graph from the
// requirements of the first.
//
// Invariant: the second graph is analysed without the first one's requirements, and no demand helps to prove itself.
// Example: adding a Reshape of [n, 4] to [3, 4] demands `n == 3`, which is refuted at n = 1.
namespace shapeproof::core {

/// One of the first graph's outputs, and its value in each graph. `after` is null if the second graph lacks it.
struct OutputPair {
    std::size_t output = 0;
    const ValueInfo* before = nullptr;
    const ValueInfo* after = nullptr;
};

/// What the second graph must meet: an input's declaration, a node's constraint, or an output's shape.
using Demand = std::variant<const InputCheck*, const Constraint*, OutputPair>;

/// Whether the second graph runs wherever the first does, with the same output shapes.
struct Preservation {
    Outcome outcome = Outcome::unknown;
    /// The one that is refuted, or else the first that is left open.
    std::optional<Demand> demand;
    /// What came of it. Absent where no condition states it.
    std::optional<Proof> proof;
    /// The proof takes weights of the same name and shape to be equal.
    bool trusts_names = false;
    /// The first graph's inputs whose elements the proof takes not to be negative. Each holds indices, and its bounds
    /// have symbols.
    std::set<std::size_t> nonnegative_inputs;
};

Preservation check_preservation(Prover& first, SecondGraph& second);

}  // namespace shapeproof::core
