#include "rules/flow/control_flow.h"

#include "dim/nodes.h"
#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/tensor/sequence.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

void cond(Op& op) {
    const Tensor predicate = tensor(op, "pred");
    // All nodes that test one value agree on its truth, unless it has been written to in between.
    const bool is_first_input = op.has_input(0) && !op.has("pred") && !is_overwritten(op, 0);
    const Cond taken = is_first_input ? truth_of_input(op, 0) : core::truth_of(op, predicate);
    const BlockId block = op.block(op.branch(taken) ? "true_branch" : "false_branch");
    output_all(op, op.flow().run(block, tensors(op, "arguments")));
}

/// A region of `no_grad` or `autocast`.
void region(Op& op) {
    const List<Tensor> arguments = all_operands(op);
    if (op.flow().block_input_count(op.block("body")) != arguments.count())
        op.give_up("the region takes constants, which the rule doesn't follow");
    output_all(op, op.flow().run(op.block("body"), arguments));
}

/// What every trip gets.
List<Tensor> lasting_arguments(Op& op, std::string_view name) {
    List<Tensor> arguments = tensors(op, name);
    if (op.has(writes_arguments)) op.give_up("the loop's body writes to its arguments");
    return arguments;
}

struct WhileLoop final : Loop {
    using Loop::Loop;

    List<Tensor> arguments(Op& /*op*/, Dim /*trip*/, List<Tensor> values) const override {
        for (Tensor& value : values) value.layout = layout;
        return joined(std::move(values), lasting);
    }

    List<Tensor> lasting;
    Layout layout;
};

void while_loop(Op& op) {
    WhileLoop loop(op.block("body"), tensors(op, "carried"));
    loop.lasting = lasting_arguments(op, "arguments");
    loop.enters = core::truth_of(op, op.flow().run(op.block("condition"), joined(loop.carried, loop.lasting))[0]);
    // Whether a body keeps its values row-major depends on no size or contents.
    List<Tensor> any_trip = loop.carried;
    for (Tensor& value : any_trip) value = outline_of(value);
    const std::optional<List<Tensor>> next = op.flow().try_out(loop.body, joined(any_trip, loop.lasting));
    loop.layout = next ? row_major_if_all_are(joined(loop.carried, *next)) : unknown_layout();
    List<Tensor> results = run_loop(op, loop).carried;
    for (Tensor& result : results) result.layout = loop.layout;
    output_all(op, std::move(results));
}

void map(Op& op) {
    List<Tensor> rows = lasting_arguments(op, "mapped");
    op.require(!rows.empty() && rows[0].rank() >= 1, "there must be an axis to map over");
    const Dim count = rows[0].dims[0];
    op.require(count >= 1, "there must be a row to map over");
    for (Tensor& row : rows) {
        op.require(row.rank() >= 1 && row.dims[0] == count, "the mapped tensors must all have {} rows", count);
        Tensor one = with_some_of(row, Tensor(row.type, row.dims.from(1)));
        one.origin = row.origin;
        List<Shape> strides = possible_strides(op, row);
        for (Shape& option : strides) option.erase_at(0);
        one.layout = layout_with(one.dims, std::move(strides), doubt_of(row));
        row = std::move(one);
    }
    const List<Tensor> results = op.flow().run(op.block("body"), joined(rows, tensors(op, "arguments")));
    for (Int i = 0; i < results.count(); ++i) {
        for (const Dim dim : results[i].shape()) {
            if (!summary_of(dim).inputs_only()) op.inexact("the rows' results may differ in shape", count != 1);
        }
        give(op, i, Tensor(results[i].type, joined({count}, results[i].dims)), row_major_if_all_are({results[i]}));
    }
}

}  // namespace

void register_control_flow(Ops& ops) {
    ops.add_in("higher_order", "cond", cond).pure();
    ops.add_in("higher_order", "while_loop", while_loop).pure();
    ops.add_in("higher_order", "map_impl", map).pure();
    ops.add_in("higher_order", "wrap_with_set_grad_enabled wrap_with_autocast", region).pure();
}

}  // namespace shapeproof::core::aten
