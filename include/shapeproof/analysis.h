#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/expression.h"
#include "shapeproof/model.h"
#include "shapeproof/results.h"

namespace shapeproof {

struct Options {
    /// Ranges of input symbols, where they are not the default.
    std::vector<Symbol> ranges;
    /// Replacements for the declared shapes of inputs.
    std::map<std::string, Shape> shapes;
    /// Facts about the input symbols.
    std::vector<Condition> assumptions;
    /// Also require that the model stays where the spec and the runtime agree.
    bool portable = false;
    /// For all work from construction on; what is left over is unknown.
    std::optional<double> timeout_seconds;
};

/// What follows from a model's shape requirements. One thread at a time may use it.
/// Any call throws `Error` for a name that the model lacks, and for assumptions that contradict each other.
class Analysis {
public:
    explicit Analysis(const Model& model = {}, const Options& options = {});
    Analysis(Analysis&&) noexcept;
    Analysis& operator=(Analysis&&) noexcept;
    ~Analysis();

    [[nodiscard]] std::vector<Symbol> symbols();
    void assume(const Condition& fact);

    /// For which input sizes does the graph run?
    [[nodiscard]] CheckResult check();
    [[nodiscard]] Inference infer();
    /// The value's dims in every run that succeeds, simplified. Absent where the rank is unknown.
    [[nodiscard]] std::optional<Shape> shape(const std::string& value);
    /// The dims that an input is declared with, or that the options give it. It runs no rule.
    [[nodiscard]] std::optional<Shape> input_shape(const std::string& input);
    /// Does the claim hold in every run that succeeds?
    [[nodiscard]] Answer prove(const Condition& claim);

private:
    friend struct core::Access;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace shapeproof
