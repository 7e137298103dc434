// The file's guards, and the assertions in its graph.

#include "rules/shape/checks.h"

#include <string>

#include "rules/aten/families.h"
#include "rules/aten/guard.h"
#include "rules/aten/layout.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

void guard(Op& op) {
    const Cond holds = guard_condition(op, op.text("condition"), all_operands(op));
    const std::string words = "the program checks that " + std::string(op.text("shown", op.text("condition")));
    op.require(holds, words.c_str());
}

void assert_scalar(Op& op) {
    const std::string words = "an assertion must hold: " + std::string(op.text("assert_msg", "it has no message"));
    op.require(number(op, "self") != 0, words.c_str());
}

void assert_async(Op& op) {
    const Tensor x = tensor(op, "self");
    const Dim count = product(x.shape());
    op.require(count == 1, "an assertion must be of one element, but is of {}", count);
    if (is_float(x.type) || (!x.elements && x.origin != Origin::data))
        return op.require_of_contents(x, "an asserted tensor is true");
    op.require(op.elements_of(x)[0] != 0, "an asserted tensor must be true");
}

void constrain_range(Op& op) {
    const Dim value = number(op, "size");
    const bool is_size = base_name(op).ends_with("for_size");
    if (is_size || has_argument(op, "min")) {
        const Dim least = number(op, "min", 0);
        op.require(value >= least, "a number must be at least {}, but is {}", least, value);
    }
    const Dim greatest = number(op, "max", value);
    op.require(value <= greatest, "a number must be at most {}, but is {}", greatest, value);
    if (is_size && has_argument(op, "max")) op.require(greatest > 2, "the greatest size must be more than 2");
}

void assert_metadata(Op& op) {
    if (has_argument(op, "size"))
        require_dims(op, shape(op, "a"), numbers(op, "size"), "axis {} is asserted to be {}, but is {}");
    if (has_argument(op, "stride")) op.inexact("the rule doesn't check asserted strides", true);
    if (op.text("device", "cpu") != "cpu") op.take_for_granted("the program is moved to the CPU");
}

void strided(Op& op) {
    Tensor x = tensor(op, "self");
    Shape strides = numbers(op, op.has("order") ? "order" : "strides");
    // The user has given the input another rank.
    if (strides.count() != x.rank()) return give(op, 0, std::move(x));
    if (op.has("order")) strides = strides_in_order(x.dims, distinct_axes(op, op.constants(strides), x.rank()));
    // Kernels go by the strides of axes of 1 too, so this is not taken for row-major.
    give(op, 0, std::move(x), std::make_shared<const MemoryLayout>(MemoryLayout{{strides}}));
}

}  // namespace

void register_checks(Ops& ops) {
    ops.add_in("pt2", "guard", guard).pure().gate(Gate::guard);
    ops.add_in("pt2", "range", guard).pure().gate(Gate::range);
    ops.add_in("pt2", "input_check", guard).pure().gate(Gate::assertion);
    ops.add_in("pt2", "strided", strided).pure();
    ops.add("_assert_scalar", assert_scalar).pure().gate(Gate::assertion);
    ops.add("_assert_async _assert_async.msg", assert_async).pure();
    ops.add("sym_constrain_range sym_constrain_range_for_size", constrain_range).pure().gate(Gate::assertion);
    ops.add("_assert_tensor_metadata", assert_metadata).pure();
}

}  // namespace shapeproof::core::aten
