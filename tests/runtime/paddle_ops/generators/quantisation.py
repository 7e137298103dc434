"""Quantisation."""

from ..operands import by_example, filled, with_all_results
from ..placeholder_kernel import compare_statically
from . import generates


def numbers(p, count):
    return [p.input([p.one_of(1)]) for _ in range(count)]


def bits(p):
    if p.chance(0.1):
        p.spoil(bit_length=p.pick(0, 17))
    return 8


@generates("quantize_linear", "quantize_linear_", "dequantize_linear", "dequantize_linear_")
@by_example
def quantise_linearly(p):
    dims = p.shape(1, 4)
    axis = p.integer(-1, min(len(dims) - 1, 2))
    x = p.input(dims)
    scale, *statistics = numbers(p, 3) if axis < 0 else [p.input([dims[axis]]), *numbers(p, 2)]
    observes, is_test = p.chance(0.2), p.chance(0.7)
    if axis >= 0 and is_test and not observes:
        p.relies_on_agreement(x, scale)
    return p.op(x, scale, p.input([1]), *statistics, axis, 8, -128, 127, 0, is_test, observes)[0]


@generates("fake_quantize_abs_max", "fake_quantize_dequantize_abs_max")
@by_example
def by_greatest(p):
    return p.op(p.input(p.shape()), bits(p), p.integer(0, 1))


@generates("fake_channel_wise_quantize_abs_max", "fake_channel_wise_quantize_dequantize_abs_max")
@by_example
def by_greatest_of_channel(p):
    extra = [] if "dequantize" in p.op_name else [False]
    return p.op(p.input(p.shape(1, 4)), bits(p), 1, p.integer(0, 1), *extra)


@generates(
    *(f"fake_{verb}_moving_average_abs_max{end}" for verb in ("quantize", "quantize_dequantize") for end in ("", "_"))
)
@by_example
def by_moving_average(p):
    is_test = p.chance()
    return p.op(p.input(p.shape()), *numbers(p, 3), 0.9, bits(p), is_test, 1)[: 1 if is_test else 2]


@generates("fake_quantize_range_abs_max", "fake_quantize_range_abs_max_")
@by_example
def by_range(p):
    is_test = p.chance()
    return p.op(p.input(p.shape()), *numbers(p, 1), p.input([1], "int64"), 4, bits(p), is_test, 1)[
        : 1 if is_test else 2
    ]


@generates("moving_average_abs_max_scale", "moving_average_abs_max_scale_")
@by_example
def observe(p):
    is_test = p.chance()
    return p.op(p.input(p.shape()), *numbers(p, 2), 0.9, is_test)[: 1 if is_test else 2]


@generates("dequantize_abs_max", "fake_dequantize_max_abs")
@by_example
def dequantise(p):
    return p.op(p.input(p.shape(), "float32" if "fake" in p.op_name else "int8"), *numbers(p, 1), 127.0)


@generates("dequantize_log")
@by_example
def dequantize_log(p):
    return p.op(p.input(p.shape(), "int8"), p.input([p.one_of(128)]))


@generates("fake_channel_wise_dequantize_max_abs")
@by_example
def dequantise_channels(p):
    dims, axis = p.shape(2, 4), p.integer(0, 1)
    return p.op(p.input(dims), [p.input([dims[axis]])], [8], axis, 1)


@generates("weight_quantize")
@by_example
def weight_quantize(p):
    x = p.input([64 * p.size(1, 3), 16 * p.size(1, 4)], "float16")
    method = p.pick("weight_only_int8", "weight_only_int4", "llm.int8")
    p.relies_on(lambda shape: method == "llm.int8" or shape[0] % 64 == 0, x)
    return p.op(x, method, p.pick(75, 80, 90), -1 if method == "llm.int8" else p.pick(-1, 64, 128))


@generates("weight_dequantize")
@by_example
def weight_dequantize(p):
    compare_statically(p)
    rows, blocks, packed, group = 16 * p.size(), p.size(), p.integer(1, 2), p.pick(-1, 64)
    scales = p.input([rows * packed] if group < 0 else [blocks, rows * packed], "float16")
    return p.op(p.input([rows, 64 * blocks], "int8"), scales, f"weight_only_int{8 // packed}", group)


@generates("weight_only_linear", "llm_int8_linear")
@by_example
def quantised_linear(p):
    compare_statically(p)
    outputs, inputs = 32 * p.size(), 64 * p.size()
    packed = p.integer(1, 2) if p.op_name == "weight_only_linear" else 1
    x, weight = p.input([*p.shape(1, 2), inputs], "float16"), p.input([outputs // packed, inputs], "int8", filled(1))
    bias, scales = p.input([outputs], "float16") if p.chance() else None, p.input([outputs], "float16")
    p.relies_on_agreement(bias, scales)
    p.relies_on(lambda weight, scales: scales == [weight[0] * packed], weight, scales)
    options = [f"int{8 // packed}", 80, -1] if p.op_name == "weight_only_linear" else [6.0]
    return with_all_results(p.op(x, weight, bias, scales, *options), 1)
