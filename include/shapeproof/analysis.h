#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/expression.h"
#include "shapeproof/input_value.h"
#include "shapeproof/model.h"
#include "shapeproof/queries.h"
#include "shapeproof/results.h"
#include "shapeproof/rules.h"

namespace shapeproof {

namespace core {
class AnalysisSession;
}

/// Who decides whether conditions can hold together.
enum class SolverChoice : std::uint8_t {
    automatic,  // a native search, and Z3 for what that leaves open
    z3,         // Z3 alone, which is slower
};

struct Options {
    /// Ranges of input symbols, where they are not the default.
    std::vector<Symbol> ranges;
    /// Replacements for the declared shapes of inputs.
    std::map<std::string, Shape> shapes;
    /// Facts about the input symbols, or about sizes that depend on tensor contents.
    std::vector<Condition> assumptions;
    /// Also require that the model stays where the spec and the runtime agree.
    bool portable = false;
    /// For all work from construction on; what is left over is unknown.
    std::optional<double> timeout_seconds;
    /// For ops without a built-in rule, or in place of one.
    Rules rules;
    SolverChoice solver = SolverChoice::automatic;
    /// Whether `check` and `compare` leave out that the runtime must load the model. If it is not set, they check the
    /// loading of a model from a file, edited or not, but not of one that was built, or only extended by `add_` calls.
    std::optional<bool> shapes_only;
    /// What inputs hold, by their names.
    std::map<std::string, InputValue> values;
};

/// Bounds each call on its own. A call that is cut short answers unknown, or less simply, and may be repeated.
/// Calls that return shapes or elements first run the rules of any new nodes to the end.
struct QueryLimits {
    std::optional<double> seconds;
    /// Any thread may set it. Calls are cut short for as long as it is true.
    std::shared_ptr<const std::atomic<bool>> cancelled;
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
    /// What the answers take for granted, beside the ranges of the symbols.
    [[nodiscard]] std::vector<std::string> assumptions();
    /// A new input symbol, for claims and for inputs that the model is yet to get. Its name may be any string, and its
    /// range any part of int64.
    Dim add_symbol(const Symbol& symbol);
    /// For good, even within an `AssumptionScope`.
    void assume(const Condition& fact);
    void limit_queries(const QueryLimits& limits);

    /// For which input sizes does the graph run?
    [[nodiscard]] CheckResult check();
    [[nodiscard]] Inference infer();
    /// The value's dims in every run that succeeds, simplified. Absent where the rank is unknown.
    [[nodiscard]] std::optional<Shape> shape(const std::string& value);
    /// The dims that an input is declared with, or that the options give it. It runs no rule.
    [[nodiscard]] std::optional<Shape> input_shape(const std::string& input);
    /// Does the claim hold in every run that succeeds?
    [[nodiscard]] Answer prove(const Condition& claim);

    /// `Dim::of` each of the value's axes. Unlike those of `shape`, these still name the value, as `grounds` needs.
    [[nodiscard]] std::optional<Shape> axes(const std::string& value);
    /// The row-major contents of a small integer or boolean tensor, simplified. Absent where they are not tracked.
    [[nodiscard]] std::optional<Shape> elements(const std::string& value);
    /// Equal to `dim` in every run that succeeds.
    [[nodiscard]] Dim simplify(const Dim& dim);
    [[nodiscard]] Bounds bounds(const Dim& dim);
    /// Every axis of every top-level tensor of known rank, each in one class.
    [[nodiscard]] std::vector<DimClass> equal_dims();

    /// The answer of `prove`, and the requirements that a proof relies on. What `shape`, `elements` and `simplify`
    /// return has used requirements already, and those are not listed: name the value in the claim instead.
    [[nodiscard]] Grounds grounds(const Condition& claim);
    /// The same for the claim that the value's contents are what `elements` returns.
    [[nodiscard]] Grounds grounds_of_elements(const std::string& value);
    /// What code that has no other checks must check.
    [[nodiscard]] Guards guards();

private:
    friend struct core::Access;
    struct State;
    /// Each use first takes in the model's edits.
    struct CurrentState {
        std::unique_ptr<core::AnalysisSession> session;
        State* operator->() const;
    };

    /// Told all that `other` was told.
    Analysis(const Analysis& other, const Model& model);

    CurrentState state_;
};

/// What it means if the fact of a scope contradicts the other assumptions.
enum class IfContradictory : std::uint8_t {
    error,    // a mistake: calls throw `Error`
    vacuous,  // the scope is dead code: every claim in it is `vacuous`
};

/// A fact that an analysis assumes for as long as this lives. Nodes that are added meanwhile don't keep it.
/// It must not outlive the analysis.
class [[nodiscard]] AssumptionScope {
public:
    AssumptionScope(Analysis& analysis, const Condition& fact,
                    IfContradictory if_contradictory = IfContradictory::error);
    AssumptionScope(const AssumptionScope&) = delete;
    AssumptionScope& operator=(const AssumptionScope&) = delete;
    ~AssumptionScope();

private:
    core::AnalysisSession* session_;
    std::size_t id_;
};

}  // namespace shapeproof
