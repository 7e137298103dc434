import paddle

from ..operands import broadcastable, input_of_any_rank
from ..program import ops
from . import generates


@generates("nonzero")
def nonzero(p):
    return ops.nonzero(p.input(p.shape(0, 3), "bool"))


@generates("masked_select")
def masked_select(p):
    shape = p.shape(0, 3)
    return ops.masked_select(p.input(broadcastable(p, shape)), p.input(broadcastable(p, shape), "bool"))


@generates("searchsorted")
def searchsorted(p):
    batch = p.shape(0, 2)
    values = [*batch, p.size()] if batch else p.shape(0, 2)
    return ops.searchsorted(input_of_any_rank(p, [*batch, p.size()]), input_of_any_rank(p, values), p.chance(), False)


@generates("unique", "unique_consecutive")
def unique(p):
    shape = p.shape(0, 3)
    axis = [p.axis(len(shape))] if shape and p.chance() else []
    if axis and axis[0] < 0 and p.op_name == "unique":
        p.relies_on(lambda: False)
    wanted = [p.chance() for _ in range(3 if p.op_name == "unique" else 2)]
    results = p.op(p.input(shape), *wanted, axis, p.pick(paddle.int32, paddle.int64), *[True] * (len(wanted) - 2))
    return [result for result, is_wanted in zip(results, [True, *wanted], strict=True) if is_wanted]


@generates("bincount")
def bincount(p):
    count = p.size()
    x = input_of_any_rank(p, [count], p.pick("int32", "int64")) if p.chance() else p.number(p.size(), least=-1)
    weights = p.input([p.one_of(count, 1)], p.pick("float32", "float64", "int32")) if p.chance() else None
    return ops.bincount(x, weights, p.number(p.size(0, 6), least=-1))
