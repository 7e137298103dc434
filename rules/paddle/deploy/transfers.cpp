#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

void pass_on(Op& op) { op.output(0, op.input(0)); }

/// The contents come from other devices too.
void all_reduce(Op& op) { op.output(0, data_tensor(op.input(0).type, op.shape(0))); }

void concat_across_devices(Op& op) {
    Shape shape = op.shape(0);
    require_rank_at_least(op, shape.count(), 1);
    const Int devices = op.integer("nranks");
    op.require(devices >= 2, "there must be 2 devices at least, not {}", devices);
    shape[-1] *= devices;
    op.output(0, data_tensor(op.input(0).type, shape));
}

void receive(Op& op) {
    if (op.flag("dynamic_shape")) op.give_up("the sender chooses the shape");
    const Shape shape = as_dims(op.integers("out_shape"));
    op.require(!shape.empty() && has_elements(shape), "the shape must have dims, and they must be positive");
    op.output(0, data_tensor(dtype(op, "dtype", ElementType::f32), shape));
}

/// Paddle's executor refuses these ops at every size, though dynamic mode or its in-place pass may run them.
void note_executor_refuses(Op& op) { op.inexact("the executor of Paddle 3.3 can't run this op as it is saved", true); }

void depend(Op& op) {
    note_executor_refuses(op);
    pass_on(op);
}

void view_as_type(Op& op) {
    note_executor_refuses(op);
    Shape shape = op.shape(0);
    const Int from = bit_width(op.input(0).type);
    const Int to = bit_width(dtype(op));
    if (from < 8 || to < 8) op.give_up("the size of an element type is not known");
    if (from != to) {
        require_rank_at_least(op, shape.count(), 1);
        op.require(floor_mod(shape[-1] * from, to) == 0, "the last axis of {} must be a multiple of {}", shape[-1],
                   to / from);
        shape[-1] = exact_div(shape[-1] * from, to);
    }
    op.output(0, shape, dtype(op));
}

void select_strided(Op& op) {
    note_executor_refuses(op);
    Shape shape = op.shape(0);
    const Int axis = op.axis(op.integer("axis", 0), shape.count());
    const Dim index = op.integer("index");
    op.require(index >= -shape[axis] && index < shape[axis], "axis {} of {} has no index {}", axis, shape[axis], index);
    shape.erase_at(axis);
    op.output(0, shape);
}

/// Selected rows have the shape of the whole table. This gives the rows that are there.
void stored_rows(Op& op) {
    Shape shape = op.shape(0);
    require_rank_at_least(op, shape.count(), 1);
    shape[0] = op.symbols().data_dependent(0, int_max);
    op.output(0, shape);
}

/// The op is another form of the one whose name it starts with.
void like_dense_op(Op& op) { follow(op, op.type().substr(0, op.type().find("_sr"))); }

void test_selected_rows(Op& op) {
    note_executor_refuses(op);
    like_dense_op(op);
}

/// The tensors move into one buffer, whose size is up to the device's alignment.
void coalesce(Op& op) {
    op.inexact("the shapes that the attributes give are not followed", !op.integers("concated_ranks", {}).empty());
    op.output(0, with_new_contents(listed_sequence(tensor_list(op, 0))));
    op.output(1, scratch_tensor());
}

void array_like(Op& op) {
    Tensor array = sequence_input(op, 0);
    for (Tensor& item : array.items) item = outline_of(item);
    op.output(0, std::move(array));
}

void slice_array(Op& op) {
    const Tensor& array = sequence_input(op, 0);
    const auto bound = [&](Int index, std::string_view name) {
        const Dim given = int_list(op, index, name)[0];
        return op.simplify(clamp(select(given < 0, given + array.length, given), 0, array.length));
    };
    const Dim start = bound(1, "starts");
    const Dim given_end = bound(2, "ends");
    // Python writes the last item as the slice from -1 to 0.
    const Dim end = op.simplify(select(int_list(op, 1, "starts")[0] == -1 && given_end == 0, array.length, given_end));
    op.require(start < end, "the slice from {} to {} must have an item", start, end);
    const bool listed = !array.uniform && start.is_constant() && end.is_constant();
    Tensor result = listed ? listed_sequence(array.items.slice(start.offset(), end.offset())) : as_uniform(op, array);
    result.length = end - start;
    result.cut.reset();
    op.output(0, std::move(result));
}

}  // namespace

void register_transfers(Registry& registry) {
    add_ops(registry, {"depend"}, depend).pure();
    add_ops(registry,
            {"npu_identity", "shadow_feed", "assign_array_", "enable_check_model_nan_inf",
             "disable_check_model_nan_inf", "merge_selected_rows"},
            pass_on)
        .pure();
    add_ops(registry, {"c_identity_", "copy_to"}, off_cpu<pass_on>).pure();
    add_ops(registry, {"all_reduce_", "c_allreduce_sum_", "mp_allreduce_sum_"}, off_cpu<all_reduce>);
    add_ops(registry, {"c_concat"}, off_cpu<concat_across_devices>);
    add_ops(registry, {"recv_v2"}, off_cpu<receive>);
    add_ops(registry, {"trans_layout"}, [](Op& op) { follow(op, "transpose"); }).pure();
    add_ops(registry, {"view_dtype"}, unless_empty<view_as_type>).pure();
    add_ops(registry, {"index_select_strided"}, unless_empty<select_strided>).pure();
    add_ops(registry, {"get_tensor_from_selected_rows"}, stored_rows).pure();
    add_ops(registry, {"isfinite_sr", "isinf_sr", "isnan_sr"}, test_selected_rows).pure();
    add_ops(registry, {"sqrt_sr_", "square_sr_"}, like_dense_op).pure();
    registry.add("pd_op", "add_n_", 1, [](Op& op) { follow(op, "add_n"); }).pure();
    registry.add("pd_op", "dropout_", 1, [](Op& op) { follow(op, "dropout"); }).pure_if(is_in_test_mode);
    add_ops(registry, {"coalesce_tensor_"}, unless_empty<coalesce>);
    add_ops(registry, {"create_array_like"}, array_like).pure();
    add_ops(registry, {"slice_array"}, slice_array).pure();
}

}  // namespace shapeproof::core::paddle
