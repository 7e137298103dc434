import paddle

from ..operands import CPU, constant, dtype_named, input_exported_static, input_of_any_rank, signed_number
from ..program import ops
from . import generates


def any_dtype(p):
    return dtype_named(p.pick("float32", "float64", "int32", "int64"))


def dims_operand(p):
    return p.int_list([p.number(p.size(), least=-2) if p.chance(0.7) else 2 for _ in range(p.integer(1, 3))])


def spoiled_dims(p):
    dims = [p.integer(0, 4) for _ in range(p.integer(0, 3))]
    if dims and p.chance(0.3):
        p.spoil(shape=[*dims[:-1], p.pick(-1, -2)])
    return dims


@generates("data")
def data(p):
    return p.input([p.pick(dim, 3) for dim in p.shape()], p.pick("float32", "int64", "bool"))


@generates("full")
def full(p):
    if p.chance(0.3):
        return p.as_shape(ops.full([2], p.pick(0.0, 3.0, 2.5), any_dtype(p), CPU))
    return ops.full(spoiled_dims(p), 1.0, any_dtype(p), CPU)


@generates("full_int_array")
def full_int_array(p):
    numbers = ops.full_int_array([p.integer(0, 4) for _ in range(p.integer(0, 3))], paddle.int64, CPU)
    return numbers, p.as_shape(numbers)


@generates("assign_value", "assign_value_")
def assign_value(p):
    dims = [p.integer(1, 2) for _ in range(p.integer(0, 2))]
    dtype = any_dtype(p)
    values = [float(p.integer(0, 3)) for _ in range(2 ** dims.count(2))]
    target = [ops.full(dims, 0.0, dtype, CPU)] if p.op_name.endswith("_") else []
    numbers = p.op(*target, dims, dtype, values, CPU)
    return numbers, p.as_shape(numbers)


@generates("assign_out_")
def assign_out(p):
    return ops.assign_out_(p.input(p.shape()), p.input(p.shape()))


@generates("full_with_tensor")
def full_with_tensor(p):
    if p.chance(0.2):
        return p.as_shape(ops.full_with_tensor(p.number(p.size()), [2], any_dtype(p)))
    return ops.full_with_tensor(p.input([p.one_of(1)]), dims_operand(p), any_dtype(p))


@generates("full_like")
def full_like(p):
    return ops.full_like(p.input(p.shape()), p.input([p.one_of(1)]) if p.chance() else 1.0, any_dtype(p), CPU)


@generates("empty_like")
def empty_like(p):
    return ops.empty_like(p.input(p.shape()), any_dtype(p), CPU)


@generates("full_batch_size_like")
def full_batch_size_like(p):
    shape = p.shape(1, 3)
    if p.chance(0.3):
        p.spoil(**{p.pick("input_dim_idx", "output_dim_idx"): p.pick(-1, 3)})
    return p.op(p.input(shape), [2, 3], any_dtype(p), 1.0, p.integer(0, len(shape) - 1), p.integer(0, 1), CPU)


@generates("empty", "uniform", "gaussian", "randint")
def from_dims(p):
    arguments = {
        "empty": (any_dtype(p),),
        "uniform": (paddle.float32, 0.0, 1.0, 0),
        "gaussian": (0.0, 1.0, 0, paddle.float64),
    }
    if p.op_name != "randint":
        return p.op(dims_operand(p), *arguments[p.op_name], CPU)
    if p.chance(0.15):
        p.spoil(high=0)
    return ops.randint(0, 3, dims_operand(p), paddle.int32, CPU)


@generates("truncated_gaussian_random")
def truncated_gaussian_random(p):
    return p.op(spoiled_dims(p), 0.0, 1.0, 0, -2.0, 2.0, paddle.float32, CPU)


@generates("randperm")
def randperm(p):
    if p.chance(0.3):
        p.spoil(n=p.pick(0, -1))
    return ops.randperm(p.integer(1, 5), any_dtype(p), CPU)


@generates("dirichlet")
def dirichlet(p):
    return ops.dirichlet(input_of_any_rank(p, p.shape(1, 3)))


@generates("multinomial")
def multinomial(p):
    return ops.multinomial(input_of_any_rank(p, p.shape(1, 2)), p.number(p.size(1, 3), least=-1), p.chance())


@generates("arange")
def arange(p):
    name = p.pick("int64", "int32", "float32")
    step = p.pick(1, 2, -1, -3, None)
    bounds = [signed_number(p), signed_number(p), signed_number(p, p.size(-2, 2)) if step is None else p.number(step)]
    return ops.arange(*(ops.cast(bound, dtype_named(name)) for bound in bounds), dtype_named(name), CPU)


@generates("linspace", "logspace")
def spaced(p):
    count = ops.cast(p.number(p.size(), least=-2), paddle.int32)
    base = [input_exported_static(p, [1], [p.one_of(1)])] if p.op_name == "logspace" else []
    return p.op(input_exported_static(p, [1], [p.one_of(1)]), constant(2.0), count, *base, any_dtype(p), CPU)


@generates("eye")
def eye(p):
    return ops.eye(p.number(p.size(), least=-2), p.number(p.size(), least=-2), any_dtype(p), CPU)


@generates("tril_indices", "triu_indices")
def triangle_indices(p):
    return p.op(p.integer(1, 5), p.integer(1, 5), p.integer(-6, 6), paddle.int64, CPU)


@generates("shape", "shape64", "numel", "is_empty")
def measure(p):
    numbers = p.op(p.input(p.shape(0, 3)))
    return numbers, p.as_shape(numbers)


@generates("one_hot")
def one_hot(p):
    x = p.input(p.shape(0, 2), "int64") if p.chance() else p.number(p.size(0, 3), least=-1)
    return ops.one_hot(x, p.number(p.size(), least=-2))


@generates("sequence_mask")
def sequence_mask(p):
    x = p.input(p.shape(0, 2), "int64") if p.chance() else p.number(p.size(0, 3))
    return ops.sequence_mask(x, p.number(p.one_of(p.size(), -1), least=-2), any_dtype(p))
