"""Ops that move, view or pass on a tensor, and the forms of ops for selected rows and for arrays."""

import paddle

from ..operands import broadcastable, by_example, constant, dtype_named, with_all_results
from ..placeholder_kernel import compare_statically
from ..program import ops
from . import generates
from .control_flow import array_of


@generates("depend", "npu_identity", "enable_check_model_nan_inf", "disable_check_model_nan_inf")
def pass_on(p):
    x = p.input(p.shape())
    if p.op_name == "depend":
        p.static_only()
    return p.op(x, [p.input(p.shape())] if p.op_name == "depend" else -1 if p.op_name == "npu_identity" else 0)


@generates("shadow_feed")
def shadow_feed(p):
    return p.write_op([p.input(p.shape())], ["float32"], dst_place_type=0)


@generates("all_reduce", "c_allreduce_sum", "mp_allreduce_sum", "c_identity", "c_concat")
@by_example
def collective(p):
    compare_statically(p)
    attributes = {"all_reduce": (0, 0), "mp_allreduce_sum": (0,), "c_concat": (0, p.integer(2, 3), 0, True, True)}
    return p.op(p.input(p.shape(2, 3), "float16"), *attributes.get(p.op_name, (0, True, True)))


@generates("trans_layout")
@by_example
def trans_layout(p):
    dims = p.shape(1, 4)
    return p.op(p.input(dims), p.rng.sample(range(len(dims)), len(dims)))


@generates("view_dtype")
@by_example
def view_dtype(p):
    dtype = dtype_named(p.pick("int32", "uint8", "float64"))
    p.eager_only(lambda x: paddle._C_ops.view_dtype(x, dtype))
    return p.op(p.input(p.shape(1, 3)), dtype)


@generates("index_select_strided")
@by_example
def index_select_strided(p):
    dims = p.shape(1, 3)
    index, axis = p.integer(-2, 2), p.axis(len(dims))
    p.eager_only(lambda x: paddle._C_ops.index_select_strided(x, index, axis))
    x = p.input(dims)
    p.relies_on_agreement(x)
    p.relies_on(lambda shape: -shape[axis] <= index < shape[axis], x)
    return p.op(x, index, axis)


@generates("shape_broadcast")
def shape_broadcast(p):
    p.never_empty()
    dims = p.shape(1, 3)
    x, y = (p.input([*broadcastable(p, dims[:-1]), p.one_of(dims[-1], 1)]) for _ in range(2))
    p.relies_on(lambda x, y: all(a == b or 1 in (a, b) for a, b in zip(x[::-1], y[::-1], strict=False)), x, y)
    return p.write_op([ops.shape64(x), ops.shape64(y)], ["int64"])


@generates("add_n_")
@by_example
def add_n_in_place(p):
    p.rename("add_n", "add_n_")
    dims = p.shape(1, 3)
    return ops.add_n([p.input(dims) for _ in range(p.integer(1, 3))])


@generates("coalesce_tensor", "coalesce_tensor_")
@by_example
def coalesce_tensor(p):
    tensors = [p.input(p.shape(1, 3)) for _ in range(p.integer(1, 3))]
    return p.op(tensors, paddle.float32, p.chance(), False, False, 0.0, p.chance(), -1, -1, [], [])[0]


@generates("dropout_")
@by_example
def dropout_in_place(p):
    return with_all_results(p.op(p.input(p.shape()), None, 0.5, p.chance(), "upscale_in_train", 0, False), 1)


def selected_rows(p):
    """The gradient of a sparse embedding."""
    p.never_empty()
    ids, table = p.input(p.shape(1, 2), "int64"), p.input([7, 3])
    rows = ops.embedding_grad(ids, table, ops.embedding(ids, table, -1, True), -1, True)
    rows.set_type(paddle.base.libpaddle.pir.create_selected_rows_type_by_dense_tensor(rows.type()))
    p.rename("embedding_grad", "embedding_sparse_grad")
    return rows


@generates("get_tensor_from_selected_rows", "merge_selected_rows", "clip_by_norm_sr", "sqrt_sr", "square_sr")
def of_selected_rows(p):
    rows, name = selected_rows(p), p.op_name.removesuffix("_sr")
    if name != "get_tensor_from_selected_rows":
        rows = getattr(ops, name)(rows, *([1.0] if name == "clip_by_norm" else []))
    return ops.get_tensor_from_selected_rows(rows)


@generates("sqrt_sr_", "square_sr_")
def of_selected_rows_in_place(p):
    return ops.get_tensor_from_selected_rows(getattr(ops, p.op_name.replace("_sr", ""))(selected_rows(p)))


@generates("isfinite_sr", "isinf_sr", "isnan_sr")
def classify_selected_rows(p):
    return ops.shape64(getattr(ops, p.op_name.removesuffix("_sr"))(selected_rows(p)))


@generates("sparse_weight_embedding")
def sparse_weight_embedding(p):
    return ops.embedding(p.input(p.shape(1, 2), "int64"), selected_rows(p), -1, False)


@generates("assign_array", "assign_array_", "create_array_like", "slice_array")
def of_array(p):
    array = array_of(p, [p.input([p.size(), 2]) for _ in range(p.integer(1, 3))])
    if p.op_name == "slice_array":
        array = p.op(array, [p.integer(-3, 1)], [p.integer(-1, 4)])
    elif p.op_name == "create_array_like":
        array = p.op(array, 0.0)
    else:
        p.rename("assign_array", p.op_name)
        array = ops.assign(array)
    return ops.array_read(array, constant(0, "int64")), p.as_shape(ops.array_length(array))
