"""ONNX Runtime's fused normalisations and activations."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, optional, shaped, single, unchecked, weight


@generator("SimplifiedLayerNormalization", opsets=[14, 18])
def simplified_layer_normalization(c):
    x = exactly(c, c.dims(1, 4))
    axis = c.axis(len(x.dims))
    scale = [1 if c.chance(0.2) else dim for dim in x.dims[c.pick(axis, axis, 0) :]]
    c.apply([x, shaped(c, scale)], c.pick(1, 2), axis=axis)


@generator("SkipLayerNormalization", "SkipSimplifiedLayerNormalization", domain=MICROSOFT, unknown=0.15)
def skip_layer_normalization(c):
    dims = c.dims(2, 3)
    skip = c.pick(dims, dims, dims[-2:], [1, *dims[-2:]])
    biases = 2 if c.op == "SkipLayerNormalization" else 1
    type = "f16" if c.chance(0.15) else "f32"
    vector = weight if c.chance(0.3) else shaped
    inputs = [shaped(c, dims, type), shaped(c, skip, type), vector(c, dims[-1:], type)]
    inputs += [c.maybe(vector(c, dims[-1:], type)) for _ in range(biases)]
    c.apply(inputs, c.pick(1, [True, False, False, True]))


@generator("EmbedLayerNormalization", "QEmbedLayerNormalization", domain=MICROSOFT)
def embed_layer_normalization(c):
    quantized = c.op.startswith("Q")
    type = "u8" if quantized else "f32"
    dims, hidden, segmented = c.dims(2), c.between(1, 4), c.chance(0.6)
    inputs = [
        shaped(c, dims, "i32"),
        shaped(c, dims, "i32") if segmented else None,
        weight(c, [5, hidden], type),
        weight(c, [c.between(1, 6), hidden], type),
        weight(c, [2, hidden], type) if segmented != c.chance(0.02) else None,
        weight(c, [hidden], type),
        weight(c, [hidden], type),
        optional(c, shaped, dims, "i32"),
    ]
    if quantized:
        for kind in ("f32", "u8"):
            inputs += [single(c, kind) if segmented or n != 2 else None for n in range(5)]
    else:
        inputs.append(c.maybe(exactly(c, c.like([c.pick(1, dims[0]), dims[1]]), "i32")))
    c.apply(inputs, 2 if quantized else c.pick(1, 2, 2, 3), mask_index_type=None if quantized else c.pick(None, 0, 1))


@generator("GroupNorm", "SkipGroupNorm", domain=MICROSOFT)
def group_norm(c):
    groups, channels_last = c.pick(1, 2, 3), c.pick(0, 1)
    channels, dims = c.size(groups * c.pick(1, 2) + c.rarely()), c.dims(3)
    dims.insert(3 if channels_last else 1, channels)
    inputs = [exactly(c, dims), unchecked(c, [channels]), unchecked(c, [channels])]
    skips = c.op == "SkipGroupNorm"
    if skips:
        forms = [dims, [dims[0], 1, 1, channels], [dims[0], channels]]
        skip = shaped(c, c.pick(*forms))
        c.invalid_when(lambda at: at(skip.dims) not in at(forms))
        inputs += [skip, optional(c, unchecked, [channels])]
    results = c.apply(inputs, [True, skips], groups=groups, channels_last=channels_last, activation=0)
    c.invalid_when(lambda at: at(channels) % groups)
    c.expect(lambda at: dict.fromkeys(filter(None, results), at(dims)))


@generator("Gelu", "QuickGelu", "FastGelu", "BiasGelu", domain=MICROSOFT)
def gelu(c):
    dims = c.dims(0, 3)
    biased = c.op == "BiasGelu" or (c.op == "FastGelu" and c.chance(0.5))
    c.apply([c.input(dims), shaped(c, dims[-1:]) if biased else None])


@generator("BiasAdd", "BiasSplitGelu", domain=MICROSOFT)
def bias_fusion(c):
    dims = c.dims(3)
    inputs = [exactly(c, dims), unchecked(c, dims[2:])]
    if c.op == "BiasAdd":
        y = c.apply([*inputs, unchecked(c, dims)])
        c.expect(lambda at: {y: at(dims)})
    else:
        y = c.apply(inputs)
        c.invalid_when(lambda at: at(dims[2]) % 2)
        c.expect(lambda at: {y: at([*dims[:2], dims[2] // 2])})
