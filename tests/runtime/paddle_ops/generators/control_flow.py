import paddle

from ..operands import constant, replaced
from ..program import ops
from . import generates


def counter():
    return constant(0, "int64")


@generates("if")
def if_else(p):
    p.never_empty()  # an empty result leaves whatever an earlier run gave
    rows, columns = p.shape(2, 2)
    x, y = p.input([rows, columns]), p.input([p.one_of(rows, p.size()), columns])
    is_small = ops.less_than(p.number(p.size()), constant(3, "int64"))
    if p.chance(0.3):  # a branch overwrites a value from outside
        count = counter()
        paddle.static.nn.cond(is_small, lambda: ops.increment_(count, 2.0), lambda: ops.assign(count))
        return p.as_shape(count)
    return paddle.static.nn.cond(is_small, lambda: ops.add(x, y), lambda: ops.concat([x, y], 0))


@generates("assert")
def assertion(p):
    paddle.static.nn.control_flow.Assert(ops.less_than(p.number(p.size()), constant(4, "int64")))
    return p.input(p.shape(1, 1))


@generates("while")
def while_loop(p):
    p.never_empty()
    rows, columns = p.shape(2, 2)
    x, y = p.input([rows, columns]), p.input([p.size(), columns])
    trips = p.number(p.size(0, 4), least=-1)
    step = p.pick(
        lambda i, value: ops.concat([value, y], 0),
        lambda i, value: ops.concat([value, ops.index_select(y, i, 0)], 0),
        lambda i, value: ops.tanh(value),
    )
    return paddle.static.nn.while_loop(
        lambda i, value: ops.less_than(i, trips), lambda i, value: [i + 1, step(i, value)], [counter(), x]
    )


@generates("increment_")
def overwritten_value(p):
    count = p.number(p.size())
    before = p.as_shape(ops.assign(count))
    ops.increment_(ops.increment_(count, 1.0), 2.0)
    return before, p.as_shape(count)


def array_of(p, tensors):
    p.never_empty()  # an empty item leaves whatever an earlier run wrote
    array = ops.create_array(paddle.float32)
    for position, tensor in enumerate(tensors):
        ops.array_write_(array, tensor, constant(position, "int64"))
    return array


@generates("create_array", "array_length", "array_read", "slice_array_dense")
def array_item(p):
    shape = p.shape(1, 2)
    array = array_of(p, [p.input(replaced(shape, 0, p.size())) for _ in range(p.integer(1, 3))])
    position = p.number(p.size(0, 2), least=-2)
    item = ops.slice_array_dense(array, position) if "slice" in p.op_name else ops.array_read(array, position)
    return item, p.as_shape(ops.array_length(array))


@generates("array_pop")
def array_pop(p):
    array = array_of(p, [p.input(p.shape(1, 1)) for _ in range(p.integer(1, 3))])
    return ops.array_pop(array, p.integer(-3, 2)), p.as_shape(ops.array_length(array))


@generates("array_to_tensor")
def array_to_tensor(p):
    shape = p.shape(1, 3)
    array = array_of(p, [p.input(shape) for _ in range(p.integer(1, 3))])
    return ops.array_to_tensor(array, p.integer(0, len(shape) - 1), p.chance())


@generates("array_write_")
def filled_in_a_loop(p):
    """As paddle.nn.RNN is exported: the loop carries nothing, and overwrites its counter, condition and arrays."""
    steps, batch = p.shape(2, 2)
    x, state = p.input([steps, batch]), p.input([batch])
    trips = ops.slice(ops.shape64(x), [0], [0], [1], [1], [])
    i, states, outputs = counter(), array_of(p, [state]), array_of(p, [])
    goes_on = ops.less_than(i, trips)
    with paddle.static.nn.control_flow.While(goes_on).block():
        ops.array_write_(
            outputs, ops.concat([ops.array_read(states, i), ops.flatten(ops.index_select(x, i, 0), 0, 1)], 0), i
        )
        ops.increment_(i, 1.0)
        ops.array_write_(states, state, i)
        ops.assign_out_(ops.less_than(i, trips), goes_on)
    return ops.array_to_tensor(outputs, 0, True)[0], ops.array_to_tensor(states, 0, True)[0]
