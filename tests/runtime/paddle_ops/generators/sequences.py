"""Recurrent layers, attention and Fourier transforms."""

from ..operands import with_all_results
from ..placeholder_kernel import compare_statically
from . import generates

GATES = {"LSTM": 4, "GRU": 3, "RNN_TANH": 1, "RNN_RELU": 1}


@generates("rnn")
def rnn(p):
    mode, layers, directions, hidden = (p.pick(*GATES), p.integer(1, 2), p.integer(1, 2), p.integer(1, 3))
    batch, features, cells, rows = (p.size(), p.size(), layers * directions, GATES[mode] * hidden)
    x = p.input([p.size(), batch, features])
    states = [p.input([p.one_of(cells), batch, p.one_of(hidden)]) for _ in range(2 if mode == "LSTM" else 1)]
    weights = []
    for cell in range(cells):
        weights.append(p.input([rows, features if cell < directions else directions * hidden]))
        weights.append(p.input([rows, hidden]))
    weights += [p.input([rows]) for _ in range(2 * cells)]
    for state in states:
        p.relies_on(lambda x, state: state == [cells, x[1], hidden], x, state)
    lengths = p.input([batch], "int32", lambda shape, actual: 1) if p.chance() else None
    dropout_state = p.input([1], "uint8")
    result, _, final_states = p.op(
        x, states, weights, lengths, dropout_state, 0.0, directions == 2, 1, hidden, layers, mode, 0, p.chance(0.7)
    )[:3]
    return [result, *final_states]


@generates("flash_attn", "memory_efficient_attention")
def attention(p):
    compare_statically(p)
    p.never_empty()
    batch, keys, heads, size = p.shape(4, 4)
    flash = p.op_name == "flash_attn"
    query = p.input([batch, p.size(), heads * (p.integer(1, 2) if flash else 1), size], "float16")
    key = p.input([batch, keys, heads, size], "float16")
    value = p.input([batch, keys, heads, p.size()], "float16")
    if not flash:
        return with_all_results(p.op(query, key, value, *[None] * 5, -1, -1, False, 0.0, 1.0, True), 1)
    p.relies_on(lambda q, k, v: (q[0], q[3]) == (k[0], k[3]) and k[:3] == v[:3] and q[2] % k[2] == 0, query, key, value)
    return with_all_results(p.op(query, key, value, None, None, 0.0, p.chance(), False, True, ""), 1)


@generates("fused_softmax_mask")
def fused_softmax_mask(p):
    batch, heads, queries, keys = p.shape(4, 4)
    return p.op(p.input([batch, heads, queries, keys]), p.input([batch, p.one_of(1), queries, keys]))


@generates("fused_softmax_mask_upper_triangle")
def fused_softmax_mask_upper_triangle(p):
    compare_statically(p)
    length = p.size()
    x = p.input([*p.shape(2, 2), length, length], "float16")
    p.relies_on(lambda shape: shape[2] == shape[3], x)
    return with_all_results(p.op(x), 1)


@generates("fft_c2c", "fft_r2c", "fft_c2r")
def fft(p):
    dims = p.shape(1, 3)
    axes = p.rng.sample(range(len(dims)), p.integer(1, len(dims)))
    if p.chance(0.3):
        p.never_empty()  # an empty input hides a wrong axis from Paddle
        p.spoil(axes=p.pick([len(dims)], [*axes, -1]))
    if p.op_name == "fft_r2c":
        return p.op(p.input(dims), axes, "backward", True, p.chance())
    x = p.input(dims, "complex64")
    if p.op_name == "fft_c2c":
        return p.op(x, axes, "backward", p.chance())
    points = p.pick(0, p.integer(1, 5))
    p.relies_on(lambda shape: points == 0 or points // 2 < shape[axes[-1]], x)
    return p.op(x, axes, "backward", False, points)
