"""ONNX Runtime's own attention ops."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, head_count, optional, shaped, single


def key_mask(c, batch, queries, keys):
    forms = [batch], [2 * batch], [3 * batch + 2], [batch, queries, keys]
    dims = c.pick(*forms, [batch, keys], [batch, keys], [c.pick(1, batch), 1])
    return exactly(c, c.like(dims), "i32") if c.chance(0.6) else None


def attention_bias(c, batch, heads, queries, keys):
    return optional(c, shaped, [c.pick(1, batch), c.pick(1, heads), queries, keys])


@generator("Attention", "QAttention", domain=MICROSOFT, unknown=0.2)
def projected_attention(c):
    quantized = c.op == "QAttention"
    batch, length, features, past = c.dims(4, greatest=4)
    heads, size = c.pick(1, 2), c.between(1, 3)
    value_size = size if quantized or c.chance(0.7) else c.between(1, 3)
    sizes = [heads * size, heads * size, heads * value_size]
    type = "u8" if quantized else "f32"
    x = shaped(c, [batch, length, features], type)
    weight = exactly(c, c.like([features, sum(sizes)]), type)
    width = weight.dims[1]
    cache = shaped(c, [2, batch, heads, past, size]) if c.chance(0.4) else None
    keys = length + past if cache else length
    mask = key_mask(c, batch, length, keys)
    inputs = [x, weight, shaped(c, [width])]
    if quantized:
        scale = exactly(c, c.like(c.pick([], [width])))
        zero = exactly(c, c.like(c.pick([], [width])), "u8")
        for each in (scale, zero):
            c.invalid_when(lambda at, e=each: at(e.dims) not in ([], [1], at([width])))
        inputs += [single(c), scale, mask, c.maybe(single(c, "u8")), zero, cache]
    else:
        biased = not cache or c.rarely()
        bias = attention_bias(c, batch, heads, length, keys) if biased else None
        inputs += [mask, cache, bias]
    stated = not quantized and (value_size != size or c.chance(0.2))
    c.apply(
        inputs,
        2 if cache and not c.rarely() else c.pick(1, 2),
        num_heads=head_count(c, heads),
        qkv_hidden_sizes=sizes if stated else None,
        unidirectional=c.pick(None, 1),
    )


@generator("MultiHeadAttention", domain=MICROSOFT, unknown=0.2)
def multi_head_attention(c):
    batch, past = c.dims(2, greatest=4)
    # A query or key that may be empty makes the verdict unknown.
    queries, keys = (c.size() if c.chance(0.1) else c.between(1, 4) for _ in range(2))
    heads, size = c.pick(1, 2), c.between(1, 3)
    cached, has_past = c.chance(0.25), c.chance(0.4)
    value_size = size if cached or has_past else c.between(1, 3)
    q = exactly(c, [c.like(batch), queries, c.like(heads * size)])
    k, v = (
        exactly(
            c, [*c.like([batch, heads]), length, c.like(n)] if cached else [c.like(batch), length, c.like(heads * n)]
        )
        for length, n in ((keys, size), (c.like(keys), value_size))
    )
    shares_buffer = has_past and not cached and c.chance(0.2)
    c.invalid_when(lambda at: shares_buffer and at(past) < at(keys))
    total = past if shares_buffer else keys + past if has_past else keys
    cache = [shaped(c, [batch, heads, past, size]) for _ in range(2 * has_past)]
    if has_past and not cached:
        c.invalid_when(lambda at: at(v.dims[2]) != at(q.dims[2]))
    c.apply(
        [
            q,
            k,
            v,
            optional(c, shaped, [heads * (2 * size + value_size)]),
            key_mask(c, batch, queries, total),
            attention_bias(c, batch, heads, queries, total),
            *cache,
            c.ints([past - keys], "i32") if shares_buffer else None,
        ],
        c.pick(1, 3, 3),
        num_heads=head_count(c, heads),
        unidirectional=c.pick(None, 1),
    )


@generator("GroupQueryAttention", domain=MICROSOFT)
def group_query_attention(c):
    batch, length, past = c.size(c.pick(1, 1, 2)), c.size(greatest=3), c.size()
    key_heads = c.pick(1, 2)
    heads = key_heads * c.pick(1, 2) + c.rarely()
    size = 12 if c.rarely() else c.pick(8, 16, 16, 32)
    packed, has_past = c.chance(0.4), c.chance(0.6)
    width = (heads + 2 * key_heads if packed else heads) * size
    inputs = [exactly(c, [batch, length, c.like(width)])]
    inputs += [None if packed else shaped(c, [batch, length, key_heads * size]) for _ in "kv"]
    inputs += [exactly(c, [c.like(batch), c.like(key_heads), past, c.like(size)]) if has_past else None for _ in "kv"]
    total = past + length if has_past and c.chance(0.7) else length
    last = exactly(c, [c.like(batch), *c.pick([], [1])], "i32", lambda rng, shape, at: at(total) - 1)
    if c.chance(0.2):
        # A length that doesn't follow from the past's. The kernel reads as much of the past as it is told.
        total = c.size(total.value + c.pick(0, 0, 1))
        last = c.node("Expand", [c.computed([total - 1], "i32"), c.computed([batch])])
        c.invalid_when(lambda at: at(total) > at(length) + has_past * at(past))
    inputs += [last, c.computed([total], "i32", c.pick([], [1]))]
    rotates = size != 8 and c.chance(0.5)
    table = [c.size(total.value + c.pick(-1, 0, 0, 3)), c.pick(8, size // 2)]
    inputs += [exactly(c, c.like(table)) if rotates else None for _ in range(2)]
    inputs.append(exactly(c, c.like([batch, length]), "i64") if c.chance(0.3) else None)
    bias = [c.pick(1, batch), c.pick(1, heads), length, total]
    inputs.append(exactly(c, c.like(bias)) if c.chance(0.3) else None)
    inputs.append(optional(c, shaped, [heads]))
    scores = c.chance(0.2)
    c.apply(
        inputs,
        3 + scores,
        num_heads=heads,
        kv_num_heads=head_count(c, key_heads),
        do_rotary=1 if rotates or c.chance(0.02) else None,
        qk_output=1 if scores != c.chance(0.02) else None,
    )
