#include <string>
#include "rules/flow/control_flow.h"
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

void data(Op& op) {
    const Ints declared = op.integers("shape");
    Shape shape;
    for (Int axis = 0; axis < declared.count(); ++axis) {
        if (declared[axis] >= 0) {
            shape.emplace_back(declared[axis]);
        } else {
            shape.push_back(op.symbols().input_symbol(std::string(op.text("name")) + "_" + std::to_string(axis)));
        }
    }
    op.output(0, data_tensor(dtype(op, "dtype", ElementType::f32), std::move(shape)));
}

// A file gives a weight's shape as its type alone, and the reader makes no node for it. The builder has attributes.
void parameter(Op& op) {
    op.output(0, data_tensor(dtype(op, "dtype", ElementType::f32), require_sizes(op, as_dims(op.integers("shape")))));
}

void combine(Op& op) {
    List<Tensor> items;
    for (Int i = 0; i < op.input_count(); ++i) items.push_back(op.input(i));
    op.output(0, listed_sequence(std::move(items)));
}

void unpack(Op& op) {
    const List<Tensor>& items = tensor_list(op, 0);
    op.require(items.count() == op.output_count(), "the list has {} items, but there are {} results", items.count(),
               op.output_count());
    output_all(op, items);
}

void pick_item(Op& op) {
    const List<Tensor>& items = tensor_list(op, 0);
    const Int index = op.integer("index");
    op.require(index >= 0 && index < items.count(), "there is no item {} in a list of {}", index, items.count());
    op.output(0, items[index]);
}

void identity(Op& op) { op.output(0, op.input(0)); }

void unassigned(Op& op) { op.give_up("the variable may be read before it is assigned"); }

void no_results(Op& /*op*/) {}

void assert_true(Op& op) {
    require_one_element(op, 0);
    op.require_within(op.input(0), 1, 1, "the assertion must hold");
}

void if_else(Op& op) {
    List<Tensor> results = op.flow().run(op.block(op.branch(truth_of_input(op, 0)) ? "then" : "else"), {});
    for (const Tensor& result : results) note_empty_is_lost(op, result);
    output_all(op, std::move(results));
}

void while_loop(Op& op) {
    List<Tensor> carried;
    for (Int i = 1; i < op.input_count(); ++i) carried.push_back(op.input(i));
    Loop loop(op.block("body"), std::move(carried));
    loop.compares_items = true;
    loop.enters = truth_of_input(op, 0);
    LoopResults results = run_loop(op, loop);
    for (const Tensor& result : results.carried) note_empty_is_lost(op, result, results.trips > 0);
    output_all(op, std::move(results.carried));
}

}  // namespace

void register_structure_ops(Registry& registry) {
    registry.add("builtin", "parameter", 1, parameter).pure();
    registry.add("builtin", "combine", 1, combine).pure();
    registry.add("builtin", "split", 1, unpack).pure();
    registry.add("builtin", "slice", 1, pick_item).pure();
    registry.add("pd_op", "assign_out_", 1, identity).pure();
    registry.add("builtin", {"shadow_output", "set_parameter"}, 1, no_results).pure();
    registry.add("pd_legacy", "unassigned", 1, unassigned);
    add_ops(registry, {"assert"}, assert_true).pure();

    add_ops(registry, {"data"}, data).pure();
    add_ops(registry, {"fetch", "assign_", "share_data_", "memcpy", "memcpy_d2h", "memcpy_h2d", "print"}, identity)
        .pure()
        .may_copy();
    add_ops(registry, {"if"}, if_else).pure();
    add_ops(registry, {"while"}, while_loop).pure();
}

}  // namespace shapeproof::core::paddle
