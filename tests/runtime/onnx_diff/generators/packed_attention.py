"""Packed, paged and sparse attention. Only the last has a CPU kernel, so the others are held to their documentation."""

import numpy as np

from ..catalog import generator
from ..operands import MICROSOFT, exactly, optional, unchecked


def packing(c, tokens, heads):
    batch, length = c.size(c.between(2, 3)), c.size(c.between(2, 4))
    c.invalid_when(lambda at: at(tokens) > at(batch) * at(length))
    offsets, lengths = exactly(c, [batch, length], "i32"), exactly(c, [c.like(batch + 1)], "i32")
    c.invalid_when(lambda at: at(lengths.dims) != [at(batch) + 1])
    bias = c.maybe(exactly(c, [c.pick(1, batch), c.pick(1, heads), length, c.like(length)]))
    c.invalid_when(lambda at: bias and at(bias.dims[3]) != at(length))
    return [offsets, lengths, bias]


@generator("RemovePadding", domain=MICROSOFT)
def remove_padding(c):
    batch, length, hidden = dims = c.dims(3)
    results = c.apply([c.input(dims), unchecked(c, [batch], "i32")], 4)
    c.expect(lambda at: dict(zip(results, map(at, ([0, hidden], [batch, length], [batch + 1], [1])), strict=True)))


@generator("RestorePadding", domain=MICROSOFT)
def restore_padding(c):
    tokens, batch, length, hidden = c.dims(4)
    y = c.apply([c.input([tokens, hidden]), c.input([batch, length], "i32")])
    c.expect(lambda at: {y: at([batch, length, hidden])} if at(tokens) <= at(batch * length) else None)


@generator("PackedAttention", domain=MICROSOFT)
def packed_attention(c):
    (tokens, features), heads, size = c.dims(2), c.pick(1, 2), c.between(1, 3)
    value_size = c.pick(size, c.between(1, 3))
    sizes = [heads * size, heads * size, heads * value_size]
    weight = exactly(c, [c.like(features), sum(sizes)])
    c.invalid_when(lambda at: at(weight.dims[0]) != at(features))
    inputs = [c.input([tokens, features]), weight, unchecked(c, [sum(sizes)]), *packing(c, tokens, heads)]
    y = c.apply(inputs, num_heads=heads, qkv_hidden_sizes=sizes if value_size != size else None)
    c.expect(lambda at: {y: [at(tokens), sizes[2]]})


@generator("PackedMultiHeadAttention", domain=MICROSOFT)
def packed_multi_head_attention(c):
    tokens, heads, size = c.size(), c.pick(1, 2), c.between(1, 3)
    if c.chance(0.3):
        width, inputs = heads * size, [c.input([tokens, heads, 3, size]), None, None]
    else:
        width = heads * c.between(1, 3)
        value = exactly(c, [c.like(tokens), width])
        c.invalid_when(lambda at: at(value.dims[0]) != at(tokens))
        inputs = [c.input([tokens, heads * size]), unchecked(c, [tokens, heads * size]), value]
    inputs += [optional(c, unchecked, [2 * heads * size + width]), *packing(c, tokens, heads)]
    y = c.apply(inputs, num_heads=heads)
    c.expect(lambda at: {y: [at(tokens), width]})


def grouped(c, leading, draw, type):
    """The query, key and value, the attributes that count their heads, and the size of one."""
    key_heads, size = c.pick(1, 2), c.pick(16, 32)
    heads, packed = key_heads * c.pick(1, 2), c.chance(0.4)
    inputs = [c.input([*leading, (heads + 2 * key_heads * packed) * size], type)]
    inputs += [None if packed else draw(c, [*leading, key_heads * size], type) for _ in "kv"]
    return inputs, {"num_heads": heads, "kv_num_heads": key_heads}, size


@generator("PagedAttention", domain=MICROSOFT)
def paged_attention(c):
    tokens, batch, blocks, pages = c.dims(4)
    inputs, heads, size = grouped(c, [tokens], unchecked, "f16")
    cache = [blocks, 16, heads["kv_num_heads"], size]
    table, rotates = exactly(c, [c.like(batch), pages], "i32"), c.chance(0.5)
    c.invalid_when(lambda at: at(table.dims[0]) != at(batch))
    inputs += [c.input(cache, "f16"), unchecked(c, cache, "f16"), unchecked(c, [batch + 1], "i32")]
    inputs += [c.input([batch], "i32"), table, *[c.input([c.size(), size // 2], "f16") for _ in range(2 * rotates)]]
    y, *caches = c.apply(inputs, 3, do_rotary=int(rotates), **heads)
    c.expect(lambda at: {y: [at(tokens), heads["num_heads"] * size], **dict.fromkeys(caches, at(cache))})


@generator("SparseAttention", domain=MICROSOFT)
def sparse_attention(c):
    batch, length, past = c.size(greatest=2), c.size(greatest=3), c.size(greatest=3)
    inputs, heads, size = grouped(c, [batch, length], exactly, "f32")
    total = c.pick(length, length + past)
    cache = [batch, heads["kv_num_heads"], c.size(total.value + c.pick(-1, 0, 2, 2)), size]
    inputs += [exactly(c, c.like(cache)) for _ in "kv"]
    # Each row of blocks attends to the first block alone.
    layouts, blocks = c.pick(1, 1, 2), c.pick(1, 2, 2, 3)
    inputs += [c.constant(np.tile(np.arange(blocks + 1), (layouts, 1)), "i32")]
    inputs += [c.constant(np.zeros((layouts + c.rarely(), blocks + 9 * c.rarely())), "i32")]
    inputs.append(c.computed([total], "i32", c.pick([], [1])))
    inputs.append(exactly(c, [c.like(batch)], "i32", lambda rng, shape, at: at(total)))
    rotates = c.chance(0.4)
    table = [c.size(total.value + c.pick(-1, 0, 0, 3)), c.pick(8, size // 2)]
    inputs += [exactly(c, c.like(table)) for _ in range(2 * rotates)]
    _, *presents = c.apply(inputs, 3, sparse_block_size=c.pick(2, 4, 16), do_rotary=int(rotates), **heads)
    c.shared_buffers = dict(zip(presents, inputs[3:5], strict=True))
