"""RNN, GRU and LSTM, and the layers that carry a state between calls."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, head_count, optional, shaped, unchecked

GATES = {"RNN": 1, "GRU": 3, "LSTM": 4, "DynamicQuantizeLSTM": 4}


def lstm_weights(c, leading, features, hidden):
    taken = int(features) + c.pick(0, 0, 0, 1, 2)
    sides, gated = c.like(leading)
    c.invalid_when(lambda at: at([sides, gated]) != leading)
    if c.domain:
        return [c.input([sides, taken, gated], "u8"), unchecked(c, [leading[0], hidden, leading[1]], "u8")]
    return [c.input([sides, gated, taken]), unchecked(c, [*leading, hidden])]


@generator("DynamicQuantizeLSTM", domain=MICROSOFT)
@generator("RNN", "GRU", "LSTM")
def recurrent(c):
    gates, quantized = GATES[c.op], c.domain == MICROSOFT
    batch_first = c.opset >= 14 and c.chance(0.2)
    direction = c.pick(None, "reverse", "bidirectional")
    sides, hidden = 1 + (direction == "bidirectional"), c.between(1, 3)
    # An LSTM's verdict is unknown if the input may have more features than the weight.
    x = exactly(c, [*c.dims(2), c.between(0, 5) if gates == 4 else c.size()])
    steps, batch, features = x.dims
    if batch_first:
        steps, batch = batch, steps
    state = [batch, sides, hidden] if batch_first else [sides, batch, hidden]
    draw = unchecked if batch_first else shaped
    gated = gates * hidden
    if gates == 4 and not batch_first:
        weights = lstm_weights(c, [sides, gated], features, hidden)
    else:
        weights = [draw(c, [sides, gated, n]) for n in (features, hidden)]
    inputs = [
        x,
        *weights,
        optional(c, draw, [sides, 2 * gated]),
        optional(c, draw, [batch], "i32", lambda rng, shape, at: at(steps)),
        optional(c, draw, state),
    ]
    if gates == 4:
        inputs += [optional(c, draw, state), optional(c, draw, [sides, 3 * hidden])]
    if quantized:
        # The kernel reads both zero points with the shape of the first.
        dims = c.like(c.pick([sides], [sides, gated]))
        inputs += [exactly(c, dims, type) for type in ("f32", "u8") * 2]
    y, *states = c.apply(
        inputs,
        3 if gates == 4 else 2,
        hidden_size=hidden,
        direction=direction,
        layout=1 if batch_first else None,
    )
    if batch_first:
        c.expect(lambda at: {y: at([batch, steps, sides, hidden])} | dict.fromkeys(states, at(state)))


def linear_attention(c):
    standard = not c.domain
    key_heads = c.pick(1, 2)
    query_heads = key_heads * c.pick(1, 2) + c.rarely()
    wider = query_heads == key_heads and c.opset != 27 and c.chance(0.5)
    state_heads = key_heads * (1 + wider)
    rule = c.pick("linear", "gated", "delta", "gated_delta")
    draw = unchecked if standard else shaped
    query = exactly(c, [*c.dims(2), query_heads * c.between(1, 3)])
    batch, length, width = query.dims
    key_size = width // query_heads
    value = exactly(c, [*c.like([batch, length]), state_heads * c.between(1, 3)])
    value_size = value.dims[2] // state_heads
    state = [batch, state_heads, key_size, value_size]
    inputs = [query, draw(c, [batch, length, key_heads * key_size]), value]
    inputs.append(optional(c, draw, state))
    for part, other in (("gated", state_heads * key_size), ("delta", 1)):
        gate = None
        if part in rule:
            gate_width = c.pick(state_heads, other) + c.rarely()
            gate = exactly(c, [*c.like([batch, length]), gate_width])
            allowed = [[batch, length, state_heads], [batch, length, other]]
            if standard:
                c.invalid_when(lambda at, g=gate, a=allowed: at(g.dims) not in at(a))
        inputs.append(gate)
    c.apply(
        inputs,
        3 if c.opset >= 29 else 2,
        q_num_heads=query_heads if standard else head_count(c, query_heads),
        kv_num_heads=key_heads if standard else state_heads,
        v_num_heads=state_heads if wider and standard else None,
        update_rule=rule,
    )
    if standard:
        c.invalid_when(lambda at: at(width) % query_heads or at(value.dims[2]) % state_heads)
        c.skip_when(lambda at: 0 in at([width, value.dims[2]]))
        c.use_reference()


generator("LinearAttention")(linear_attention)
generator("LinearAttention", domain=MICROSOFT)(linear_attention)


@generator("CausalConvWithState", domain=MICROSOFT)
@generator("CausalConvWithState")
def causal_conv_with_state(c):
    draw = shaped if c.domain else unchecked
    dilation = c.pick(None, 2, 3) if c.opset >= 29 else None
    x = exactly(c, c.dims(3))
    batch, channels, _ = x.dims
    kernel = c.size()
    weight = exactly(c, [*c.like([channels, 1]), kernel])
    state = [batch, channels, (kernel - 1) * (dilation or 1)]
    c.invalid_when(lambda at: at(kernel) == 0)
    inputs = [x, weight, optional(c, draw, [channels]), optional(c, draw, state)]
    y, present = c.apply(inputs, 2, dilation=dilation)
    if not c.domain:
        c.invalid_when(lambda at: at(weight.dims[:2]) != at([channels, 1]))
        c.expect(lambda at: {y: at(x.dims), present: at(state)})
