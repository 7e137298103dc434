"""Sizes that pass through floats, powers and remainders, at the values where rounding and overflow matter."""

import math

from ..builder import TYPES
from ..catalog import generator

TELLING_SIZES = (255, 4095, 4096, 8192, 65519, 65520, 208065, 2**21 + 1, 4095**2 - 1, 4095**2)


def telling_size(c):
    """The size of an axis of an empty input, so that it costs no memory."""
    size = c.symbol(c.pick(*TELLING_SIZES) if c.chance(0.3) else c.pick(0, 1, 1, 2, 4, 9, 16, c.between(1, 99)))
    c.input([0, size])
    return size


def real(c, size, type):
    return c.node("Cast", [c.computed([size])], to=TYPES[type])


def float_step(c, x, size, type):
    number = c.constant([c.pick(1, 2, 63, 0.5, -3, 1e19 if type != "f16" else 999)], type)
    kind = c.pick("arithmetic", "arithmetic", "pole", "pole", "root", "root", "log", "power of two", "rounding")
    if kind == "arithmetic":
        return c.node(c.pick("Add", "Sub", "Mul", "Div", "Min", "Max"), [x, number])
    if kind == "pole":
        divisor = c.node("Sub", [real(c, c.pick(size, size, telling_size(c)), type), c.constant([1], type)])
        return c.node("Div", [c.pick(x, number, divisor), divisor])
    if kind == "root":
        return c.node("Sqrt", [x]) if c.chance(0.7) else c.node("Pow", [x, c.constant([0.5], type)])
    if kind == "rounding":
        return c.node(c.pick("Floor", "Ceil"), [x])
    bits = c.node("Div", [c.node("Log", [x]), c.constant([math.log(2)], type)])
    return bits if kind == "log" else c.node("Pow", [c.constant([2], type), c.node(c.pick("Floor", "Ceil"), [bits])])


def use_as_size(c, number):
    """Where the number is negative, the first use fails and the others run."""
    use = c.pick("size", "size", "clipped", "end")
    if use == "end":
        c.node("Slice", [c.input([9]), c.constant([0]), number])
        return
    if use == "clipped":
        number = c.node("Max", [c.node("Min", [number, c.constant([50])]), c.constant([1])])
    c.node("ConstantOfShape", [c.node("Concat", [c.constant([0]), number], axis=0)])


@generator("FloatProgram", opsets=(18,), unknown=0.5)
def float_program(c):
    size, type = telling_size(c), c.pick("f32", "f32", "f32", "f64", "f16")
    x = real(c, c.pick(size, size, size, size + 1, size * 2), type)
    for _ in range(c.pick(1, 1, 2, 3)):
        x = float_step(c, x, size, type)
    number = c.node("Cast", [x], to=TYPES["i64"])
    use_as_size(c, c.node(c.pick("Add", "Sub"), [number, c.constant([1])]) if c.chance(0.2) else number)


@generator("PowerProgram", opsets=(18,), unknown=0.6)
def power_program(c):
    size = c.computed([telling_size(c)])
    kind = c.pick("base", "base", "exponent", "product")
    if kind == "product":
        number = c.node("Add", [c.node("Mul", [size, c.constant([2**31])]), c.constant([c.pick(1, 2**53 + 1)])])
    else:
        constant = c.constant([c.between(2, 4)])
        number = c.node("Pow", [size, constant] if kind == "base" else [constant, size])
    use_as_size(c, c.node("Mod", [number, c.constant([c.pick(2, 7)])], fmod=c.pick(0, 1)))


@generator("FloatIndices", opsets=(18,), unknown=0.45)
def float_indices(c):
    """Nearest-neighbour sampling, written out."""
    count = c.size(greatest=40) + c.pick(0, 1, 1, 1)
    rows, type = c.pick(c.between(1, 20), c.size(greatest=20)), c.pick("f32", "f32", "f64")

    def scalar(size):
        return c.node("Cast", [c.scalar(size, symbolic=0)], to=TYPES[type])

    if c.chance(0.5):
        x = c.node("Range", [c.constant(0, type), scalar(count), c.constant(1, type)])
    else:
        x = c.node("Cast", [c.node("Range", [c.constant(0), c.scalar(count), c.constant(1)])], to=TYPES[type])
    if c.chance(0.3):
        x = c.node("Add", [x, c.constant(c.pick(0.5, 1), type)])
    scale = c.pick(c.node("Div", [scalar(rows), scalar(count)]), c.constant(c.pick(0.5, 0.7, 2, -1.5), type))
    x = c.node("Mul", [x, scale])
    if c.chance(0.7):
        x = c.node(c.pick("Floor", "Floor", "Ceil", "Neg"), [x])
    c.node("Gather", [c.input([rows]), c.node("Cast", [x], to=TYPES["i64"])])
