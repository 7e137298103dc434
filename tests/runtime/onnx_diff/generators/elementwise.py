"""Elementwise ops: their shapes, and their values on tracked elements."""

from ..builder import TYPES
from ..catalog import generator
from ..tensor_operands import broadcastable, reveal, tracked

ACTIVATIONS = """Acos Acosh Asin Asinh Atan Atanh Celu Cos Cosh Elu Erf Exp HardSigmoid HardSwish Identity IsInf IsNaN
LeakyRelu Log Mish Selu Shrink Sigmoid Sin Sinh Softplus Softsign Swish Tan Tanh ThresholdedRelu"""
BINARY = """Add And BitShift BitwiseAnd BitwiseOr BitwiseXor Div Equal Greater GreaterOrEqual Less LessOrEqual Max Mean
Min Mod Mul Or Pow PRelu Sub Sum Xor"""
LOGIC = ("And", "Or", "Xor", "Not")


def small_shapes(c, how_many):
    shape = [c.between(1, 3) for _ in range(c.between(0, 2))]
    return [[c.pick(1, dim, dim) for dim in shape[c.between(0, len(shape)) :]] for _ in range(how_many)]


def operand_type(c):
    if c.op in LOGIC:
        return "bool"
    if c.op == "BitShift":
        return c.pick("u8", "u32", "u64")
    if c.op.startswith("Bitwise") or c.op == "Equal":
        return c.pick("i64", "i32")
    if c.opset < 12 or c.op in ("Sum", "Mean", "PRelu"):
        return "f32"
    if c.op in ("Add", "Sub", "Mul", "Div") and c.opset >= 14:
        return c.pick("f32", "i64", "i64", "i32", "i8", "u8")
    return c.pick("f32", "i64", "i64", "i32")


@generator(*ACTIVATIONS.split())
def activation(c):
    c.apply([c.input(c.dims(0, 4))])


@generator("Gelu")
def gelu(c):
    c.apply([c.input(c.dims(0, 3))], approximate="fast" if c.rarely() else c.pick(None, "none", "tanh"))


@generator("Expm1", "Log1p", "SwiGLU", "GeGLU")
def newer_than_the_runtime(c):
    dims = c.dims(0, 3)
    other = c.misranked(c.like(dims)) if c.op.endswith("GLU") else None
    y = c.apply([c.input(dims), None if other is None else c.input(other)])
    c.expect(lambda at: {y: ("f32", at(dims))} if other is None or at(other) == at(dims) else None)


@generator("Abs", "Neg", "Sign", "Relu", "Not", "BitwiseNot", unknown=0.1)
def unary(c):
    type = c.pick("f32", "i32") if c.op == "Relu" and c.opset >= 14 else "f32" if c.op == "Relu" else operand_type(c)
    if c.chance(0.5):
        c.apply([c.input(c.dims(0, 3), type)])
    else:
        reveal(c, c.apply([tracked(c, *small_shapes(c, 1), type)]))


@generator("Floor", "Ceil", "Round", "Sqrt", "Reciprocal", unknown=0.1)
def rounding(c):
    if c.chance(0.4):
        c.apply([c.input(c.dims(0, 3))])
    else:
        x = c.node("Add", [tracked(c, [1], "f32", 4, 30), c.constant(3, "f32")])
        reveal(c, c.apply([c.node("Div", [x, c.constant(c.pick(2, 4), "f32")])]))


@generator(*BINARY.split(), unknown=0.3)
def binary(c):
    type = operand_type(c)
    how_many = c.between(1, 3) if c.op in ("Sum", "Mean", "Min", "Max") else 2
    attributes = {}
    if c.op == "Mod":
        attributes["fmod"] = c.between(0, 2) if c.chance(0.3) else int(type == "f32")
    if c.op == "BitShift":
        attributes["direction"] = "UP" if c.rarely() else c.pick("LEFT", "RIGHT")
    if c.chance(0.6) or c.op in ("Mean", "PRelu"):
        dims = c.dims(0, 4)
        shapes = [c.like(dims) if c.chance(0.4) else broadcastable(c, dims) for _ in range(how_many)]
        c.apply([c.input(shape, type, 1) for shape in shapes], **attributes)
        return
    operands = [tracked(c, shape, type) for shape in small_shapes(c, how_many)]
    if c.op in ("Pow", "BitShift") or (type == "f32" and c.op in ("Div", "Mod")):
        operands[1] = c.constant(c.between(1, 2), type)
    reveal(c, c.apply(operands, **attributes))


@generator("Where")
def where(c):
    if c.chance(0.6):
        dims = c.dims(0, 3)
        c.apply([c.input(broadcastable(c, dims), type) for type in ("bool", "f32", "f32")])
    else:
        type = c.pick("i64", "i64", "f32")
        test, then, otherwise = small_shapes(c, 3)
        reveal(c, c.apply([tracked(c, test, "bool", 0, 1), tracked(c, then, type), tracked(c, otherwise, type)]))


@generator("Clip")
def clip(c):
    if c.opset < 11:
        c.apply([c.input(c.dims(0, 3))], min=c.pick(None, 0.0, 2.0), max=c.pick(None, 1.0, 6.0))
    elif c.opset >= 12 and c.chance(0.4):
        bounds = [c.maybe(tracked(c, c.pick([], [1])), 0.7) for _ in range(2)]
        reveal(c, c.apply([tracked(c, *small_shapes(c, 1)), *bounds]))
    else:
        bounds = [c.maybe(c.input(c.misranked(c.pick([], [c.like(1)])))) for _ in range(2)]
        c.apply([c.input(c.dims(0, 3)), *bounds])


@generator("Dropout")
def dropout(c):
    operands = [c.input(c.dims(0, 3))]
    if c.opset >= 12:
        ratio = c.pick(None, c.constant(1.5 if c.rarely() else 0.25, "f32"), c.input(c.misranked([]), fill=0.5))
        operands += [ratio, c.maybe(c.input(c.misranked([]), "bool"))]
    c.apply(operands, c.between(1, 2))


@generator("Cast", "CastLike")
def cast(c):
    to = c.pick("i64", "i32", "i16", "i8", "u8", "u16", "bool", "f32", "f64")
    x = c.input(c.dims(0, 3), c.pick("f32", "i64", "bool"))
    is_tracked = c.chance(0.5)
    if is_tracked:
        x = tracked(c, *small_shapes(c, 1), c.pick("i64", "i32", "bool"), -4 if to != "u16" else 0, c.pick(9, 300))
    y = c.apply([x], to=TYPES[to]) if c.op == "Cast" else c.apply([x, c.input(c.dims(0, 1), to)])
    if is_tracked:
        reveal(c, y)


@generator("BitCast")
def bit_cast(c):
    source, to = c.pick(("f32", "i32"), ("i64", "f64"), ("u8", "i8"), ("f16", "u16"), ("f32", "i64"))
    c.apply([c.input(c.dims(0, 3), source)], to=TYPES[to])
