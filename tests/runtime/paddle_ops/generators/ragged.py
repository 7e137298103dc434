"""The old recurrent and sequence ops, most of which take level-of-detail tensors."""

from ..operands import by_example, optional
from ..placeholder_kernel import compare_statically
from . import generates


@generates("gru_unit")
@by_example
def gru_unit(p):
    batch, hidden = p.shape(2, 2)
    x, state = p.input([batch, 3 * hidden]), p.input([batch, hidden])
    p.relies_on(lambda x, state: x[:1] == state[:1] and len(state) == 2, x, state)
    weight = p.input([hidden, 3 * hidden])
    p.relies_on_agreement(weight)
    return p.op(x, state, weight, optional(p, [1, 3 * hidden]), 2, 1, False)


@generates("gru")
@by_example
def gru(p):
    hidden = p.size()
    x, state, weight = p.sequence([p.size(), 3 * hidden]), optional(p, [1, hidden]), p.input([hidden, 3 * hidden])
    bias = optional(p, [1, 3 * hidden])
    p.relies_on_agreement(bias)
    result = p.op(x, state, weight, bias, "tanh", "sigmoid", p.chance(), False, p.chance())
    return result[-1] if isinstance(result, list | tuple) else result


@generates("lstm")
@by_example
def lstm(p):
    hidden, peepholes = p.size(), p.chance()
    x = p.sequence([p.size(), 4 * hidden])
    states = [p.input([1, hidden]) for _ in range(2)] if p.chance() else [None, None]
    weight, bias = p.input([hidden, 4 * hidden]), p.input([1, (7 if peepholes else 4) * hidden])
    return p.op(x, *states, weight, bias, peepholes, p.chance(), p.chance(), "sigmoid", "tanh", "tanh")[:2]


@generates("cudnn_lstm")
@by_example
def cudnn_lstm(p):
    compare_statically(p)
    batch, directions = p.size(), p.integer(1, 2)
    x, state = p.input([p.size(), batch, p.size()]), [p.one_of(directions), batch, p.one_of(3)]
    states = p.input(state), p.input(state)
    return p.op(x, *states, p.input([8]), None, None, 0.0, directions == 2, 3, 1, True, 0)[:3]


@generates("sequence_conv")
@by_example
def sequence_conv(p):
    width, context, start, pads = p.size(), p.integer(1, 3), p.integer(-2, 0), p.chance()
    x, weight = p.sequence([p.size(), width]), p.input([context * width, p.size()])
    padding = p.input([p.one_of(max(1, -start + max(0, start + context - 1))), width]) if pads else None
    return p.op(x, padding, weight, context, pads, start, 1)


@generates("sequence_pool")
@by_example
def sequence_pool(p):
    result = p.op(p.sequence(p.shape(1, 3)), p.chance(), p.pick("AVERAGE", "SUM", "MAX", "LAST"), 0.0)
    return result[0] if isinstance(result, list | tuple) else result
