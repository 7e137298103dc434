#include "rules/computation.h"

#include <algorithm>

#include "graph/build.h"
#include "rules/builtin.h"

namespace shapeproof::core {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) { return std::find(words.begin(), words.end(), word) != words.end(); }

bool has_part(std::string_view word, Words parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return word.find(part) != word.npos; });
}

bool is_in_test_mode(const Node& node) {
    return std::any_of(node.attributes.begin(), node.attributes.end(), [](const Attribute& attribute) {
        return attribute.name == "is_test" && attribute.kind == Attribute::Kind::integers && attribute.count == 1 &&
               attribute.as<Int>()[0] != 0;
    });
}

/// Or leaves its result uninitialised.
bool draws_numbers(const Operator& op, const Node& node) {
    if (!is_paddle_dialect(op.domain)) {
        const bool may_train = op.type.ends_with("Dropout") && node.inputs.size() > 2;
        return may_train || has_part(op.type, {"Random", "Bernoulli", "Multinomial", "Sampling"});
    }
    const auto is_about_chance = [](const Attribute& attribute) {
        return has_part(attribute.name, {"seed", "dropout"});
    };
    const bool has_modes =
        op.type == "rrelu" || std::any_of(node.attributes.begin(), node.attributes.end(), is_about_chance);
    return (has_modes && !is_in_test_mode(node)) || op.type.starts_with("empty") ||
           has_part(op.type, {"rand", "uniform", "gaussian", "bernoulli", "nomial", "poisson", "dirichlet", "gumbel",
                              "exponential", "standard_gamma"});
}

}  // namespace

Computation computation_of(const Operator& op, const Node& node) {
    if (op.version == function_call) return {.repeatable = true};
    if (builtin_rules().find(op) == nullptr || draws_numbers(op, node)) return {};
    if (op.domain == "pd_op") {
        if (op.type == "embedding") return {.repeatable = true, .table_operand = 1};
        if (is_among(op.type, {"gather", "gather_nd", "index_select"})) return {.repeatable = true, .table_operand = 0};
        return {true, is_among(op.type, {"assign", "cast", "expand", "flatten", "reshape", "slice", "squeeze", "tile",
                                         "unsqueeze"})};
    }
    if (op.domain != canonical_domain({})) return {.repeatable = true};
    if (op.type.starts_with("Gather")) return {.repeatable = true, .table_operand = 0};
    constexpr std::size_t steps_of_slice = 4;
    if (op.type == "Slice") return {true, true, steps_of_slice};
    return {true, is_among(op.type, {"Cast", "Concat", "Dropout", "Expand", "Flatten", "Identity", "Reshape", "Squeeze",
                                     "Tile", "Unsqueeze"})};
}

}  // namespace shapeproof::core
