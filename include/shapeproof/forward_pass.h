#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

/// What the nodes need and give, in the order in which they run. Unlike an `Inference`, it also describes runs that
/// fail: at sizes that meet the assumptions, the first false requirement is the first failure, and every value from
/// before that node has the type given here.
struct ForwardPass {
    /// The type that a value has where `when` holds, unless an earlier case does.
    struct Case {
        std::string when;
        std::size_t type = 0;
    };
    struct Type : Inference::Type {
        /// Where the rank depends on sizes or contents.
        std::vector<Case> cases;
        /// The row-major contents of a small integer tensor, where they are tracked and short. Else empty.
        std::vector<std::string> elements;
        /// False for the result of a node that must fail, and of those that use it.
        bool is_reached = true;
    };
    struct Value : Inference::Value {
        /// For `Model::node`. Absent for an input or a constant.
        std::optional<std::size_t> producer;
        /// As `conflicts` have it. It is `type` where there are none.
        std::size_t unsimplified_type = 0;
    };
    struct Operand : Inference::Value {
        /// Among the node's inputs.
        std::size_t position = 0;
        /// Those that the requirement seems to be about. They are a guide for the eye, and nothing is proved of them.
        std::vector<std::size_t> axes;
    };
    /// A requirement on the input sizes. It relies on those before it.
    struct Step {
        Place place;
        std::string condition;
        /// With a `{}` for each of `shown`.
        std::string message;
        std::vector<std::string> shown;
        /// At most eight, with those that it is about among them.
        std::vector<Operand> operands;
    };

    /// Those of the values and of the requirements' operands.
    std::vector<Type> types;
    /// The top-level tensors.
    std::vector<Value> values;
    /// Those that come from the way in which the runtime loads the model are last.
    std::vector<Step> requirements;
    /// Where no size runs: the requirements of each conflict, none of them simplified by another.
    std::vector<std::vector<Step>> conflicts;
    /// All that is taken for granted of the input sizes, as conditions.
    std::vector<std::string> assumptions;
    Definitions definitions;
};

[[nodiscard]] ForwardPass forward_pass(Analysis& analysis);

}  // namespace shapeproof
