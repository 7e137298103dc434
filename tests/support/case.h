#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/element_type.h"
#include "shapeproof/shapeproof.h"

// The rows of tests/rules/**/*.cases. docs/rule-cases.md describes their syntax.
namespace shapeproof::testing {

/// `TYPE[dims]{contents}` with any part left out, or a name, or `_`.
struct TensorText {
    bool omitted = false;
    std::string name;
    core::ElementType type = core::ElementType::unknown;
    std::optional<std::vector<std::string>> dims;
    std::optional<std::vector<std::string>> contents;
};

struct Step {
    std::string op;
    std::vector<TensorText> operands;
    Attributes attributes;
    /// Empty for an omitted result.
    std::vector<std::string> results;
};

/// What the `opset` and `domain` lines above a row say.
struct Dialect {
    std::map<std::string, int> opsets;
    std::string domain;
};

struct Case {
    Dialect dialect;
    bool portable = false;
    SolverChoice solver = SolverChoice::automatic;
    std::vector<Step> steps;
    /// One for each result of the last step.
    std::vector<TensorText> expected;
    std::string when = "True";
    /// Where the row has that word: the words that the message must contain, if any.
    std::optional<std::string> fails;
    std::optional<std::string> unknown;
    std::optional<std::string> data;
};

/// Absent for a line that is blank, a comment or a directive; the last changes `dialect`. Throws `Error`.
std::optional<Case> parse_case(std::string_view line, Dialect& dialect);

struct CaseModel {
    Model model;
    Options options;
    /// Those of the operands that are graph inputs.
    std::vector<Shape> input_shapes;
};

CaseModel build_model(const Case& row);
/// An integer expression, or a truth value as 0 or 1.
Dim parse_element(const std::string& text);

/// How the analysis differs from what the row expects, one line each. `prepare` gets it before any rule has run.
std::vector<std::string> problems_of(const Case& row, const std::function<void(Analysis&)>& prepare = {});

/// The paths of all .cases files, sorted.
std::vector<std::string> case_files();

}  // namespace shapeproof::testing
