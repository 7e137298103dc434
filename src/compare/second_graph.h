#pragma once

#include "compare/pairing.h"
#include "compare/value_numbers.h"
#include "shapeproof/compare.h"

namespace shapeproof::core {

/// What an input's declaration asks of the tensor that it gets.
struct InputCheck {
    Cond condition;
    std::string message;
};

/// The second graph of a comparison, analysed on the first one's inputs, and so over the same symbols. It knows the
/// assumptions, and none of the first graph's requirements.
class SecondGraph {
public:
    /// Throws `Error` for an input that the first graph lacks.
    SecondGraph(Session& first, const Graph& graph, const Options& options);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Engine& engine() { return engine_; }
    /// For each input, its place among the first graph's.
    [[nodiscard]] const std::vector<std::size_t>& partners() const { return partners_; }
    [[nodiscard]] const std::vector<InputCheck>& input_checks() const { return input_checks_; }

private:
    void check_declaration(const std::string& input, const DeclaredType& declared, const Tensor& given);

    const Graph& graph_;
    Engine engine_;
    std::vector<std::size_t> partners_;
    std::vector<InputCheck> input_checks_;
};

/// Sets the outcome of a comparison, with its counterexample or reason.
void check_preservation(Prover& first, SecondGraph& second, const ComputationOf& computation_of, Comparison& result);
/// Sets whether the second graph accepts values of the first one's symbols that the first refuses.
void find_widening(Prover& first, SecondGraph& second, Comparison& result);

}  // namespace shapeproof::core
