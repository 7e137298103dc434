#include <algorithm>
#include <array>
#include <cctype>

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

/// Each letter stands for an operand: `p` is like the parameter, `s` is a single number, and `t` is two numbers.
/// A capital may be omitted.
struct Optimiser {
    std::string_view type;
    std::string_view operands;
    /// For each result, the position of the operand that it replaces.
    std::string_view results;
};

constexpr std::array<Optimiser, 13> optimisers{{
    {"sgd_", "pspP", "03"},
    {"momentum_", "pppsP", "024"},
    {"adam_", "ppsppPssPSSSS", "0345678"},
    {"adamw_", "ppsppPssPSSSS", "0345678"},
    {"adamax_", "ppsppsP", "0346"},
    {"adagrad_", "pppsP", "024"},
    {"adadelta_", "ppppsP", "0235"},
    {"rmsprop_", "ppppsPP", "03156"},
    {"lamb_", "ppsppssPS", "034567"},
    {"nadam_", "ppspppppP", "0345678"},
    {"radam_", "ppspppppP", "0345678"},
    {"asgd_", "ppsppsP", "0346"},
    {"rprop_", "ppppPtt", "0234"},
}};

void require_role(Op& op, int role, Int index) {
    const Shape& parameter = op.shape(0);
    if (role != 'p') {
        require_count(op, index, role == 's' ? 1 : 2);
    } else if (op.input(index).rank() == parameter.count()) {
        require_operand(op, index, parameter);
    } else {
        op.inexact("an operand of the optimiser doesn't have the parameter's rank", true);
    }
}

void optimise(Op& op) {
    const Optimiser& optimiser = *std::ranges::find(optimisers, op.type(), &Optimiser::type);
    Int index = 0;
    for (const char role : optimiser.operands) {
        op.require(op.has_input(index) || std::isupper(role) != 0, "input {} can't be omitted", index);
        if (op.has_input(index)) require_role(op, std::tolower(role), index);
        ++index;
    }
    index = 0;
    for (const char position : optimiser.results) {
        op.output(index++,
                  op.has_input(position - '0') ? with_new_contents(op.input(position - '0')) : scratch_tensor());
    }
}

/// Both ops of loss scaling rewrite a list of gradients, and take single numbers after it.
void scale_loss(Op& op) {
    op.output(0, with_new_contents(listed_sequence(tensor_list(op, 0))));
    for (Int index = 1; index < op.input_count(); ++index) require_count(op, index, 1);
    const bool updates = op.type() == "update_loss_scaling_";
    op.output(1, data_tensor(updates ? op.input(2).type : ElementType::boolean, {1}));
    for (const Int index : {2, 3}) op.output(index, data_tensor(ElementType::i32, {1}));
}

}  // namespace

void register_optimisers(Registry& registry) {
    for (const Optimiser& optimiser : optimisers) registry.add("pd_op", optimiser.type, 1, unless_empty<optimise>);
    registry.add("pd_op", {"check_finite_and_unscale_", "update_loss_scaling_"}, 1, unless_empty<scale_loss>);
}

}  // namespace shapeproof::core::paddle
