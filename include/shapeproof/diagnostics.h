#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

// Answers that help a person to mend a model.
namespace shapeproof {

/// Something that is likely a mistake, although it doesn't change the verdict.
struct Finding {
    enum class Kind : std::uint8_t {
        pinned,             // a dim is declared dynamic, but every run has it at one size
        equal_symbols,      // two symbols are equal in every run
        wrong_declaration,  // the file declares a shape that a value doesn't have
        dead_branch,        // no run takes a branch
        accident,           // some sizes run only because a dim is 1, or a tensor is empty
        advice,             // some sizes need what only some kernels have
        idle_guard,         // one of the file's guards is true at every size
        strict_guard,       // a guard or a range refuses sizes at which every op would run
        missing_guard,      // the guards admit sizes that an op refuses
        mixed_samples,      // the samples of a batch mix, or some are dropped
    };

    Kind kind = Kind::pinned;
    Place place;
    std::string message;
    std::string fix;
    /// The constants at fault, in words.
    std::vector<std::string> causes;
    /// Sizes that show it, which run unless it is about a guard. Empty where it is about every run.
    Sizes example;
    /// For each of `causes`: the value that holds the constant.
    std::vector<std::string> blamed_values;
};

/// In the order of the kinds, and at most 20 of each. Each is proved, or shown at sizes that run; what would take
/// long to prove is left out. `result` is that of `analysis.check()`.
[[nodiscard]] std::vector<Finding> findings(Analysis& analysis, const CheckResult& result);

/// What each data-dependent symbol in the result's data conditions stands for, in words.
[[nodiscard]] Definitions data_symbols(Analysis& analysis, const CheckResult& result);

/// Sizes that run, at the least sum of differences from given ones. Each is absent where none was found.
struct NearestSizes {
    /// With no symbol greater.
    std::optional<Sizes> below;
    /// With no symbol less.
    std::optional<Sizes> above;
    /// Only where there is neither of those.
    std::optional<Sizes> mixed;
};

/// `sizes` has every input symbol, and takes the place of the ranges in `options`.
[[nodiscard]] NearestSizes nearest_sizes(const Model& model, const Options& options, const Sizes& sizes);

/// Where the dims of one value, or of one node's operands, come from.
struct Explanation {
    struct Step {
        enum class Kind : std::uint8_t { input, constant, node };
        enum class Part : std::uint8_t { axis, element, contents };

        Kind kind = Kind::node;
        std::string value;
        Part part = Part::axis;
        /// Of the axis, or of the element in row-major order.
        std::int64_t index = 0;
        /// The dim or element. For contents, those of a small constant, or empty.
        std::string expression;
        /// The node that gives the value, if one does.
        Place place;
        /// The earlier steps that it is made from.
        std::vector<std::size_t> from;
    };
    struct Axis {
        std::int64_t axis = 0;
        std::string dim;
        /// The last one gives the dim. Nodes that only hand a number on are left out.
        std::vector<Step> steps;
        /// It differs between the cases in which a subgraph runs. The steps are those of the last case.
        bool varies = false;
        /// For an operand: it is the axis that was asked for, or else one of the node's requirements is about it.
        bool is_checked = false;
    };
    struct Operand {
        std::string value;
        /// As the node gets them, whether or not it then fails. Absent where the rank is unknown.
        std::optional<std::vector<Axis>> axes;
        /// Those of a short list of integers, such as a target shape. `Axis::axis` is the place in the list.
        std::vector<Axis> elements;
    };
    struct Node {
        Place place;
        /// Those that its operands don't always meet.
        std::vector<Requirement> requirements;
        std::vector<Operand> operands;
    };

    /// Absent where the rank is unknown, and for a node.
    std::optional<std::vector<Axis>> axes;
    Definitions definitions;
    std::optional<Node> node;
};

/// For one axis (a negative one counts from the end) or for all. `value` may also name a value inside a subgraph, or a
/// node, or be the runtime's message about a node. Throws `Error` for a name or axis that isn't there.
[[nodiscard]] Explanation explain(Analysis& analysis, const std::string& value, std::optional<std::int64_t> axis = {});

/// `analysis.infer()`, followed by the tensors inside branches, loops and functions. Those are named with the way to
/// them, as in `pick::then_branch::y`, and their shapes hold whenever a run that succeeds computes them.
[[nodiscard]] Inference infer_nested(Analysis& analysis);

}  // namespace shapeproof
