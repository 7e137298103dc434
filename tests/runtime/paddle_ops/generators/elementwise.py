import paddle

from ..operands import broadcastable, constant, dtype_named, input_exported_static, input_of_any_rank, signed_number
from ..program import ops
from . import generates

PLAIN = """abs acos acosh angle asin asinh assign atan atanh bernoulli ceil conj cos cosh digamma erf erfinv exp expm1
floor gammaln hardswish i0 i0e i1 i1e isfinite isinf isnan lgamma log log10 log1p log2 logsigmoid poisson reciprocal
relu relu6 rint rsqrt share_data sigmoid sign silu sin sinh softsign sqrt square standard_gamma swish tan tanh
tanh_shrink trunc abs_ exp_ relu_ rsqrt_"""
WITH_ATTRIBUTES = {
    **dict.fromkeys(PLAIN.split(), ()),
    **dict.fromkeys(
        ["celu", "elu", "exponential_", "hardshrink", "leaky_relu", "logit", "mish", "softshrink"], (0.25,)
    ),
    **dict.fromkeys(["hardsigmoid", "hardtanh", "selu", "softplus", "stanh", "thresholded_relu"], (1.5, 2.0)),
    "gelu": (True,),
    "pow": (2.0,),
    "pow_": (2.0,),
    "polygamma": (1,),
    "round": (0,),
    "fill": (1.0,),
    "gaussian_inplace": (0.0, 1.0, 0),
    "uniform_inplace": (0.0, 1.0, 0, 0, 0, 1.0),
}
ARITHMETIC = """add subtract multiply divide elementwise_pow floor_divide trunc_divide remainder maximum minimum fmax
fmin heaviside copysign nextafter atan2 complex equal not_equal less_than less_equal greater_than greater_equal
logical_and logical_or logical_xor add_ subtract_ multiply_ divide_"""
BITWISE = ["bitwise_and", "bitwise_or", "bitwise_xor", "bitwise_left_shift", "bitwise_right_shift"]
ON_SIZES = """add subtract multiply divide elementwise_pow floor_divide trunc_divide remainder maximum minimum equal
not_equal less_than less_equal greater_than greater_equal logical_and logical_or logical_xor"""


def shown(p, numbers):
    return p.as_shape(ops.scale(ops.cast(numbers, paddle.int64), 1.0, 30.0, True))


@generates(*WITH_ATTRIBUTES)
def same_shape(p):
    if p.op_name in ("abs", "sign", "assign", "square") and p.chance(0.3):
        return shown(p, p.op(signed_number(p)))
    if p.op_name in ("floor", "ceil", "round", "rint", "trunc") and p.chance(0.3):
        quarters = ops.scale(ops.cast(signed_number(p), paddle.float32), 0.25, 0.0, True)
        return shown(p, p.op(quarters, *WITH_ATTRIBUTES[p.op_name]))
    is_complex = p.op_name in ("abs", "angle", "conj") and p.chance(0.3)
    x = p.input(p.shape(), "complex64" if is_complex else p.pick("float32", "float64"))
    if p.op_name in ("exp", "log", "sqrt", "sin", "tanh", "sigmoid", "rsqrt", "expm1", "floor") and p.chance(0.2):
        x = ops.cast(x, paddle.int32)
    return p.op(x, *WITH_ATTRIBUTES[p.op_name])


@generates("logical_not", "bitwise_not")
def negation(p):
    return shown(p, p.op(signed_number(p))) if p.chance(0.3) else p.op(p.input(p.shape(), p.pick("bool", "int32")))


@generates("real", "imag", "as_real")
def from_complex(p):
    return p.op(p.input(p.shape(), p.pick("complex64", "complex128")))


@generates("as_complex")
def as_complex(p):
    return ops.as_complex(input_exported_static(p, [2], [*p.shape(0, 2), p.one_of(2)] if p.chance(0.9) else []))


@generates("cast", "cast_")
def cast(p):
    dtype = dtype_named(p.pick("bool", "int32", "int64", "float32", "float64"))
    return shown(p, p.op(signed_number(p), dtype)) if p.chance() else p.op(p.input(p.shape()), dtype)


@generates("scale", "scale_")
def scale(p):
    if p.chance():
        x = ops.cast(signed_number(p), dtype_named(p.pick("int64", "int32", "float32")))
        return shown(p, p.op(x, p.pick(2.0, -1.0, 0.5, 1.5), p.pick(0.0, 1.0, -2.5), p.chance()))
    return p.op(p.input(p.shape()), p.input([p.one_of(1)]), 1.0, True)


@generates("increment")
def increment(p):
    if p.chance():
        return shown(p, ops.increment(signed_number(p), p.pick(1.0, -2.0, 1.5)))
    return ops.increment(input_exported_static(p, [1], [p.one_of(1) for _ in range(p.integer(0, 2))]), 1.0)


@generates("clip")
def clip(p):
    if p.chance():
        return shown(p, ops.clip(signed_number(p), signed_number(p, p.size(-7, 2)), signed_number(p, p.size(-2, 7))))
    bounds = [p.input([p.one_of(1)], fill=lambda *_, v=value: v) if p.chance() else value for value in (0.0, 1.0)]
    if all(isinstance(bound, float) for bound in bounds):
        bounds = bounds[:: p.pick(1, 1, -1)]
    else:
        bounds = [constant(bound) if isinstance(bound, float) else bound for bound in bounds]
    return ops.clip(p.input(p.shape()), *bounds)


@generates(*ARITHMETIC.split(), *BITWISE)
def broadcasting(p):
    extra = [True] if p.op_name.endswith("shift") else []
    if p.op_name in ON_SIZES.split() and p.chance(0.25):
        is_power = p.op_name == "elementwise_pow"
        a, b = (p.number(p.size(0, 3)), constant(2, "int64")) if is_power else (signed_number(p), signed_number(p))
        return shown(p, ops.maximum(ops.cast(p.op(a, b), paddle.int64), constant(-30, "int64")))
    integral = p.op_name in BITWISE or (p.op_name in ON_SIZES.split() and p.chance(0.25))
    dtype = "int32" if integral else p.pick("float32", "float64")
    shape = p.shape(1, 4)
    x, y = (p.input(broadcastable(p, shape), dtype, lambda *_: 1) for _ in range(2))
    if p.op_name == "atan2":
        p.relies_on(lambda x, y: x == y or (len(x) == len(y) and 0 in x + y), x, y)
    return p.op(x, y, *extra)


@generates("lerp")
def lerp(p):
    shape = p.shape(1, 3)
    return ops.lerp(*(p.input(broadcastable(p, shape)) for _ in range(3)))


@generates("where")
def where(p):
    if p.chance(0.2):
        a, b = signed_number(p), signed_number(p)
        return shown(p, ops.where(ops.less_than(a, b), a, b))
    shape = p.shape(0, 3)
    return ops.where(p.input(shape, "bool"), input_of_any_rank(p, shape), p.input(shape))


@generates("masked_fill")
def masked_fill(p):
    shape = p.shape(1, 3)
    value = p.input(p.pick([], [p.one_of(1)], broadcastable(p, shape)))
    return ops.masked_fill(p.input(broadcastable(p, shape)), p.input(broadcastable(p, shape), "bool"), value)


@generates("isclose", "allclose", "equal_all", "gammaincc", "binomial")
def equal_shapes(p):
    shape = p.shape(0, 3)
    extra = (1e-5, 1e-8, False) if p.op_name.endswith("close") else ()
    return p.op(p.input(shape), input_of_any_rank(p, shape), *extra)


@generates("add_n")
def add_n(p):
    shape = p.shape(0, 3)
    return ops.add_n([p.input(shape) for _ in range(p.integer(1, 3))])


@generates("swiglu")
def swiglu(p):
    shape = p.shape(1, 3)
    if p.chance():
        return ops.swiglu(input_of_any_rank(p, [*shape[:-1], shape[-1] * 2]), None)
    return ops.swiglu(p.input(shape), input_of_any_rank(p, shape))
