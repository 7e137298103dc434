#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shapeproof/expression.h"
#include "shapeproof/limit.h"
#include "shapeproof/refusal_kind.h"

namespace shapeproof {

/// Names for long shared subexpressions, each after those that it uses.
using Definitions = std::vector<std::pair<std::string, std::string>>;

struct Symbol {
    std::string name;
    std::int64_t least = 1;
    std::int64_t greatest = 2147483647;
};

/// A node. All is empty where the subject is an assumption.
struct Place {
    std::string node;
    std::string op;
    /// The exporter's module path or source line.
    std::string source;
    /// For `Model::node`: this node, or the top-level one whose subgraph holds it.
    std::optional<std::size_t> index;
};

struct Requirement {
    Place place;
    std::string message;
    /// Over the symbols; empty where no expression states it.
    std::string condition;
    /// Of the node's inputs, such as `[batch, 64, height // 2]`. Numbers, where the requirement is a failure.
    std::vector<std::string> input_shapes;
};

struct Counterexample {
    Sizes sizes;
    /// The first requirement that fails at those sizes.
    Requirement failure;
};

/// One of the conditions whose conjunction is `valid_when`.
struct Clause {
    std::string condition;
    std::vector<Place> needed_by;
};

/// Inputs on which the graph fails, although these sizes are valid.
struct BreakingInputs {
    Sizes sizes;
    /// Some inputs, each with the number that all its elements have. It doesn't matter what the others hold.
    Sizes contents;
};

struct DataCondition {
    Requirement requirement;
    /// Sizes and data-dependent counts that break it, where it is about a count. No contents need give those counts.
    Sizes broken_at;
    /// One of the result's `branch_limits` says the same.
    bool is_branch_limit = false;
    /// What it asks, in terms of the graph's inputs where that can be said.
    std::string summary;
    /// The inputs whose contents it may depend on.
    std::vector<std::string> inputs;
    /// Absent if the condition is not decided: it is neither proved to hold nor known to break.
    std::optional<BreakingInputs> broken_by;
    /// Further requirements that repeat this one, or that are not decided for the same reason.
    std::vector<Requirement> same_cause;
};

/// What the sizes must meet, beyond `valid_when`, where tensor contents choose a certain branch.
struct BranchLimit {
    /// Such as `use_cache` or `sr == 16000`. A condition that can't be traced to an input is named after its value.
    std::string when;
    /// `False` if the branch runs at no valid size.
    std::string condition;
    std::vector<Place> needed_by;
    /// Valid sizes that break it, where some were found beside others that don't.
    Sizes broken_at;
};

struct Unknown {
    Place place;
    std::string reason;
};

/// A cause for which the runtime refuses to load the model, whatever the sizes.
struct Refusal {
    RefusalKind kind = RefusalKind::structure;
    /// Empty for a fault of the whole model.
    Place place;
    std::string message;
    /// What to do about it.
    std::string fix;
};

/// A shape that the file declares, and that the value doesn't have in every run.
struct AnnotationFault {
    std::string value;
    /// The node that makes the value. Empty for an input.
    Place place;
    std::string message;
    std::string fix;
};

enum class Verdict : std::uint8_t { always, conditional, never, unknown };

struct CheckResult {
    Verdict verdict = Verdict::unknown;
    /// Exactly the sizes in range that run; for `unknown`, what is known to be necessary.
    std::string valid_when;
    std::vector<Clause> clauses;
    Definitions definitions;
    std::optional<Sizes> witness;
    std::optional<Counterexample> counterexample;
    /// Independent conflicts, each minimal and in graph order. If there are `refusals`, the first one lists them all.
    std::vector<std::vector<Requirement>> conflicts;
    std::vector<DataCondition> data_conditions;
    std::vector<Unknown> unknown;
    std::vector<Symbol> symbols;
    /// All else that the answer takes for granted.
    std::vector<std::string> assumptions;
    /// For `unknown`, where a limit is among the reasons.
    Limit limit = Limit::none;
    /// Every cause for which the runtime refuses to load the model. If there is one, the verdict is `never`.
    std::vector<Refusal> refusals;
    /// Set if there are `refusals`: the answer about sizes, which would apply once the model loads.
    std::shared_ptr<const CheckResult> once_loaded;
    std::vector<BranchLimit> branch_limits;
    /// For `unknown`, where false annotations are the only reason: the sizes that run all the same. Else empty.
    std::string certain_when;
    /// Every false annotation, if some may break a run or the loading.
    std::vector<AnnotationFault> annotations;
    /// The ranges that the file says it was exported for, where they are only notes that no runtime enforces.
    std::vector<Symbol> exported_ranges;
};

/// Every top-level tensor. Values of the same type and shape share an entry of `types`.
struct Inference {
    struct Type {
        std::string element;
        /// Each dim is a decimal number or an expression. Absent where the rank is unknown.
        std::optional<std::vector<std::string>> shape;
    };
    struct Value {
        std::string name;
        std::size_t type = 0;
    };

    std::vector<Type> types;
    std::vector<Value> values;
    Definitions definitions;
    std::vector<Unknown> unknown;
    std::vector<Symbol> symbols;
    std::vector<std::string> assumptions;
    /// The time limit of the analysis, or of its calls if that is less. `write_with_shapes` heeds it.
    std::optional<double> timeout_seconds;
};

/// `vacuous`: no valid run exists, so nothing is proved.
enum class Outcome : std::uint8_t { proved, refuted, unknown, vacuous };

struct Answer {
    Outcome outcome = Outcome::unknown;
    /// For `refuted`: sizes at which the graph runs and the claim is false.
    Sizes counterexample;
    /// For `unknown` and `vacuous`.
    std::string reason;
    /// For `unknown`, where a limit is the reason.
    Limit limit = Limit::none;

    [[nodiscard]] bool proved() const { return outcome == Outcome::proved; }
};

}  // namespace shapeproof
