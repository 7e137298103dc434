"""Fused attention and fused layers. Most have no CPU kernel."""

import paddle

from ..operands import by_example, optional, with_all_results
from ..placeholder_kernel import compare_statically
from ..program import ops
from . import generates

NO_DROPOUT = (0.0, False, False, True, "")


def half(p, *dims):
    return p.input(list(dims), "float16")


def as_half(results):
    """For a shape check that leaves the type unset."""
    return [ops.cast(result, paddle.float16) for result in results]


@generates("flash_attn_qkvpacked")
@by_example
def packed_attention(p):
    compare_statically(p)
    x = half(p, *p.shape(2, 2), p.size(3, 5), *p.shape(2, 2))
    p.relies_on(lambda shape: len(shape) == 5 and shape[2] >= 3, x)
    return with_all_results(p.op(x, None, None, *NO_DROPOUT), 1)


@generates("flash_attn_varlen_qkvpacked")
@by_example
def unpadded_packed_attention(p):
    compare_statically(p)
    x, count = half(p, p.size(), p.size(3, 5), *p.shape(2, 2)), p.size()
    starts = [p.input([count], "int32") for _ in range(2)]
    p.relies_on_agreement(x, *starts)
    p.relies_on(lambda shape: shape[1] >= 3, x)
    return with_all_results(p.op(x, *starts, None, None, 4, 4, 1.0, *NO_DROPOUT, True), 1)


@generates("flash_attn_unpadded")
@by_example
def unpadded_attention(p):
    compare_statically(p)
    keys, heads, size, count = p.shape(4, 4)
    operands = [half(p, p.size(), 2 * heads, size), half(p, keys, heads, size), half(p, keys, heads, size)]
    operands += [p.input([count], "int32") for _ in range(2)]
    p.relies_on_agreement(*operands)
    p.relies_on(lambda query, key: query[1] % key[1] == 0, *operands[:2])
    return with_all_results(p.op(*operands, None, None, 4, 4, 1.0, *NO_DROPOUT), 1)


@generates("flashmask_attention")
@by_example
def flashmask_attention(p):
    compare_statically(p)
    batch, keys, size = p.shape(3, 3)
    operands = [half(p, batch, p.size(), 4, size), half(p, batch, keys, 2, size), half(p, batch, keys, 2, p.size())]
    operands.append(p.input([batch, 1, keys, 2], "int32"))
    p.relies_on_agreement(*operands)
    return with_all_results(p.op(*operands, None, *NO_DROPOUT), 1)


@generates("sparse_attention")
@by_example
def sparse_attention(p):
    compare_statically(p)
    dims = p.shape(4, 4)
    operands = [half(p, *dims) for _ in range(3)]
    operands += [p.input([*dims[:2], length], "int32") for length in (dims[2] + 1, p.size())]
    p.relies_on_agreement(*operands)
    p.relies_on(lambda query, offsets: offsets[2] == query[2] + 1, operands[0], operands[3])
    return as_half(with_all_results(p.op(*operands, None, None), 3))


@generates("fused_attention")
@by_example
def fused_attention(p):
    compare_statically(p)
    batch, size, transposed = p.size(), p.size(), p.chance()
    width = 2 * size
    x, projection = half(p, batch, p.size(), width), half(p, width, width)
    weight = half(p, width, 3 * width) if transposed else half(p, 3, 2, size, width)
    cache = half(p, 2, batch, 2, p.size(), size) if p.chance() else None
    p.relies_on_agreement(x, projection)
    dropout = ("upscale_in_train", 0.0, False, 0, "upscale_in_train")
    attributes = (2, transposed, p.chance(), 1e-5, 0.0, True, False, 0, *dropout, 1e-5, True, -1)
    results = p.op(x, None, None, weight, None, cache, None, projection, None, None, None, *attributes)
    return as_half(with_all_results(results, 20)[19 if cache is None else 18 :])


@generates("masked_multihead_attention_")
@by_example
def masked_attention(p):
    compare_statically(p)
    batch, heads, size = p.shape(3, 3)
    x, cache = half(p, batch, p.integer(3, 4) * heads * size), half(p, p.one_of(2), batch, heads, p.size(), size)
    p.relies_on(lambda x, cache: len(x) == 2 and len(cache) == 5 and x[1] % (cache[2] * cache[4]) == 0, x, cache)
    p.relies_on(lambda x, cache: len(x) == 2 and len(cache) == 5 and x[1] >= 3 * cache[2] * cache[4], x, cache)
    return p.op(x, cache, *[None] * 9, 1, 0, False, "default", -1.0, 1, 127.0, -127.0)[:2]


@generates("fused_feedforward")
@by_example
def fused_feedforward(p):
    compare_statically(p)
    width, inner = p.shape(2, 2)
    x, first, second = half(p, *p.shape(2, 2), width), half(p, width, inner), half(p, inner, width)
    p.relies_on_agreement(x, first, second)
    dropout = (0.0, 0.0, "upscale_in_train", "upscale_in_train", True, False, False, 0, 0)
    operands = (x, None, None, first, None, second, *[None] * 5)
    return with_all_results(p.op(*operands, p.chance(), 1e-5, 1e-5, "relu", *dropout, True, -1), 1)


@generates("fused_gemm_epilogue")
@by_example
def fused_gemm_epilogue(p):
    compare_statically(p)
    inner, columns, transposed = p.size(), p.size(), p.chance()
    x, y = half(p, *p.shape(1, 2), inner), half(p, *([columns, inner] if transposed else [inner, columns]))
    return with_all_results(p.op(x, y, half(p, columns), False, transposed, "none"), 1)


@generates("fused_batch_norm_act", "fused_bn_add_activation")
@by_example
def fused_batch_norm(p):
    compare_statically(p)
    dims = p.shape(2, 4)
    images = [half(p, *dims) for _ in range(1 + ("add" in p.op_name))]
    parameters = [p.input(dims[-1:]) for _ in range(4)]
    p.relies_on_agreement(*images, *parameters[2:])
    return with_all_results(p.op(*images, *parameters, 0.9, 1e-5, "relu"), 5)


@generates("fused_rms_norm_quant")
@by_example
def fused_rms_norm(p):
    dims = p.shape(2, 3)
    x, residual = p.input(dims), optional(p, dims)
    bias, shift = optional(p, dims[-1:]), optional(p, dims[-1:])
    weight = p.input(dims[-1:])
    p.relies_on_agreement(x, residual, bias, weight, shift)
    results = p.op(x, bias, residual, weight, shift, 1e-5, len(dims) - 1, -1.0, 0, 0.0, 0.0)
    return with_all_results(results, 1 if residual is None else 2)


@generates("depthwise_conv2d_bias", "depthwise_conv3d_bias")
@by_example
def depthwise_convolution_with_bias(p):
    compare_statically(p)
    axes, channels = int(p.op_name[14]), 2
    x = half(p, p.size(), channels, *(p.size(2, 6) for _ in range(axes)))
    weight, bias = half(p, channels, 1, *[2] * axes), half(p, channels)
    p.relies_on_agreement(x, weight, bias)
    layout = "NCHW" if axes == 2 else "NCDHW"
    return p.op(x, weight, bias, [p.integer(1, 2)] * axes, [0] * axes, "EXPLICIT", 2, [1] * axes, layout)


@generates("soft_relu")
@by_example
def soft_relu(p):
    return p.write_op([p.input(p.shape())], ["float32"], threshold=40.0)
