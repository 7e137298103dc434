#pragma once

#include <map>

#include "compare/pairing.h"
#include "query/analysis_context.h"

namespace shapeproof::core {

/// What an input's declaration asks of the tensor that it gets.
struct InputCheck {
    enum class Subject : std::uint8_t { kind, rank, axis };

    Cond condition;
    /// Among the second graph's.
    std::size_t input = 0;
    Subject subject = Subject::kind;
    Int axis = 0;
    /// The rank or the size.
    Int wanted = 0;
};

/// The second graph of a comparison, analysed on the first one's inputs, and so over the same symbols. It knows the
/// assumptions, and none of the first graph's requirements.
class SecondGraph {
public:
    /// Throws `Error` for an input that the first graph lacks.
    SecondGraph(AnalysisContext& first, const Graph& graph);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Engine& engine() { return engine_; }
    /// For each input, its place among the first graph's.
    [[nodiscard]] const std::vector<std::size_t>& partners() const { return partners_; }
    [[nodiscard]] const std::vector<InputCheck>& input_checks() const { return input_checks_; }
    /// Whether it is a copy of the first, and so does all that the first does, known or not.
    [[nodiscard]] bool is_same_model() const { return is_same_model_; }

private:
    void check_declaration(std::size_t input, const DeclaredType& declared, const Tensor& given);

    const Graph& graph_;
    bool is_same_model_;
    Engine engine_;
    std::vector<std::size_t> partners_;
    std::vector<InputCheck> input_checks_;
};

}  // namespace shapeproof::core
