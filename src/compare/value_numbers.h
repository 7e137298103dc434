#pragma once

#include <unordered_map>
#include <unordered_set>

#include "query/prover.h"
#include "op/traits.h"

namespace shapeproof::core {

using ComputationOf = std::function<Computation(const Operator&, const Node&)>;

/// Numbers the values of two graphs that get the same inputs, so that values with the same number have the same shape
/// and contents wherever the first graph runs and the second gets as far. That pairs sizes which depend on contents.
class ValueNumbers {
public:
    using Number = std::size_t;

    struct Numbered {
        /// By value.
        std::vector<Number> values;
        /// By top-level position: the first graph has this very computation or look-up, so it can't fail.
        std::vector<char> shared;
        /// A constant whose contents weren't read was taken to equal its namesake.
        bool trusts_names = false;
    };

    /// `prover` is the first graph's.
    ValueNumbers(Prover& prover, ComputationOf computation_of)
        : prover_(prover), computation_of_(std::move(computation_of)) {}

    /// A number that no other value has.
    Number unique() { return ++count_; }
    /// The first graph, and then the second.
    Numbered number(const Graph& graph, Engine& engine, const std::vector<Number>& inputs);

private:
    class Pass;
    struct Seen {
        std::vector<Number> results;
        bool in_first = false;
    };

    Prover& prover_;
    ComputationOf computation_of_;
    std::unordered_map<std::string, Number> numbers_;
    std::unordered_map<std::string, Seen> nodes_;
    /// The first graph's, each with its table's shape in place of the table.
    std::unordered_set<std::string> look_ups_;
    Number count_ = 0;
    bool is_first_ = true;
};

}  // namespace shapeproof::core
