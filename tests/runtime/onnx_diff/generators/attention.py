"""The standard's attention, and rotary embeddings."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, head_count, shaped


@generator("Attention", unknown=0.2)
def attention(c):
    batch, queries, keys, past, key_size, value_size = c.dims(6, greatest=4)
    key_heads = c.pick(1, 2)
    heads = key_heads * c.pick(1, 2) + c.rarely()
    packed = c.chance(0.5)
    if packed:
        q = exactly(c, [batch, queries, heads * key_size])
        k = exactly(c, [c.like(batch), keys, c.like(key_heads * key_size)])
        v = exactly(c, [*c.like([batch, keys]), key_heads * value_size + c.rarely()])
        c.invalid_when(lambda at: at(k.dims[2]) != at(q.dims[2] // heads * key_heads))
        c.invalid_when(lambda at: at(v.dims[1]) != at(keys))
    else:
        q = shaped(c, [batch, heads, queries, key_size])
        k = shaped(c, [batch, key_heads, keys, key_size])
        v = shaped(c, [batch, key_heads, keys, value_size])
    has_past = c.chance(0.4)
    mask = lengths = None
    if c.chance(0.6):
        leading = [c.pick(1, batch), c.pick(1, heads)][c.between(0, 2) :]
        mask = shaped(c, [*leading, queries, keys + past if has_past else keys])
        if packed and len(mask.dims) >= 2:
            c.invalid_when(lambda at: at(mask.dims[-2]) != at(queries))
    cache = [shaped(c, [batch, key_heads, past, size]) if has_past else None for size in (key_size, value_size)]
    if c.opset >= 24 and c.chance(0.1 if has_past else 0.3):
        lengths = shaped(c, [batch], "i64")
    stated = packed or c.chance(0.2)
    c.apply(
        [q, k, v, mask, *cache, lengths],
        c.pick(3, 4) if has_past and not c.rarely() else c.pick(1, 3, 4),
        q_num_heads=heads if stated else None,
        kv_num_heads=key_heads if stated else None,
        is_causal=c.pick(None, 1),
    )


@generator("FlexAttention", domain="ai.onnx.preview")
def flex_attention(c):
    q = exactly(c, [c.size(), c.size(c.pick(2, 3, 4)), *c.dims(2)])
    batch, heads, queries, size = q.dims
    k = exactly(c, [c.like(batch), c.size(c.pick(1, 2)), c.size(), c.like(size)])
    v = exactly(c, [*c.like(k.dims[:3]), c.size()])
    keeps_shape = not c.rarely()
    with c.subgraph("f32") as modifier:
        scores = c.node("Relu", modifier.inputs)
        modifier.outputs = [scores if keeps_shape else c.node("Flatten", [scores])]
    y = c.apply([q, k, v], **{c.pick("score_mod", "prob_mod"): modifier.proto})
    c.invalid_when(
        lambda at: (
            not keeps_shape
            or at([k.dims[0], k.dims[3]]) != at([batch, size])
            or at(v.dims[:3]) != at(k.dims[:3])
            or at(k.dims[1]) == 0
            or at(heads) % at(k.dims[1])
        )
    )
    c.expect(lambda at: {y: at([batch, heads, queries, v.dims[3]])})


@generator("RotaryEmbedding", domain=MICROSOFT)
@generator("RotaryEmbedding")
def rotary_embedding(c):
    batch, length = c.dims(2, greatest=4)
    heads, size = c.pick(1, 2, 3), c.pick(2, 4, 6) + c.rarely()
    rotated = c.pick(None, None, 2, 4)
    packed = c.chance(0.5)
    x = shaped(c, [batch, length, heads * size] if packed else [batch, heads, length, size])
    pairs = c.size((rotated or size) // 2)
    rows = c.size(length.value + c.pick(-1, 0, 0, 1, 2))
    by_position = bool(c.domain) or c.chance(0.6)
    table = [rows, pairs] if by_position else [batch, length, pairs]
    tables = [shaped(c, table), shaped(c, table)]
    positions = None
    if by_position:
        first_only = c.domain and c.chance(0.4)
        positions = shaped(c, c.pick([], [1]) if first_only else [batch, length], "i64")
    stated = c.chance(0.9 if packed or rotated else 0.3)
    c.apply(
        [x, positions, *tables] if c.domain else [x, *tables, positions],
        num_heads=head_count(c, heads) if stated else None,
        rotary_embedding_dim=rotated,
        interleaved=c.pick(None, 1),
    )
