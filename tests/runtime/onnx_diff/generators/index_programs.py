"""Chains of ops that compute indices from sizes and end in a lookup, to test the bounds on indices."""

import math

from ..builder import TYPES
from ..catalog import generator


def positions(c):
    """A rising or falling range, and its length."""
    length, first, step = c.size(c.between(1, 5)), c.pick(0, 0, 0, 1, -2, c.size()), c.pick(1, 1, 1, 2, -1)
    return c.node("Range", [c.scalar(first), c.scalar(first + length * step), c.constant(step)])


def number(c, least=-3, greatest=6):
    return c.scalar(c.between(least, greatest))


def arithmetic(c, x, rank):
    op = c.pick("Add", "Sub", "Mul", "Min", "Max", "Div", "Mod")
    operands = [x, number(c, 1, 4) if op in ("Div", "Mod") else number(c)]
    if op not in ("Div", "Mod"):
        c.rng.shuffle(operands)
    return c.node(op, operands), rank


def unary(c, x, rank):
    return c.node(c.pick("Abs", "Neg", "Sign"), [x]), rank


def clip(c, x, rank):
    return c.node("Clip", [x, c.maybe(number(c), 0.8), c.maybe(number(c), 0.8)]), rank


def outer(c, x, rank):
    column = c.node("Unsqueeze", [x, c.constant([-1])])
    return c.node(c.pick("Add", "Sub", "Sub", "Mul", "Min", "Max"), [column, positions(c)]), rank + 1


def aligned(c, x, rank):
    return c.node(c.pick("Add", "Sub", "Mul", "Max"), [x, c.pick(x, positions(c))]), rank


def slice_axis(c, x, rank):
    start, end, step = c.pick((0, 3, 1), (1, 99, 1), (0, -1, 2), (-1, -99, -1), (-2, 99, 1))
    operands = [c.ints([start]), c.ints([end]), c.constant([c.between(0, rank - 1)]), c.constant([step])]
    return c.node("Slice", [x, *operands]), rank


def rearrange(c, x, rank):
    if c.chance(0.5):
        return c.node("Transpose", [x]), rank
    return c.node("Reshape", [x, c.constant([-1])]), 1


def repeat(c, x, rank):
    if c.chance(0.5):
        return c.node("Tile", [x, c.ints([c.between(1, 2) for _ in range(rank)])]), rank
    return c.node("Expand", [x, c.computed([c.size(), *[1] * (rank - 1), c.pick(1, c.size(1))])]), rank + 1


def join(c, x, rank):
    flat = c.node("Reshape", [x, c.constant([-1])])
    if c.chance(0.3):
        return c.node("Pad", [flat, c.constant([1, c.pick(0, -1)]), number(c)]), 1
    return c.node("Concat", [flat, positions(c)], axis=0), 1


def look_up(c, x, rank):
    table = positions(c) if c.chance(0.5) else c.constant([c.pick(i, i, i, 3) for i in range(c.pick(6, 300))])
    return c.node("Gather", [table, x]), rank


def choose(c, x, rank):
    test = c.node(c.pick("Less", "LessOrEqual", "Greater", "GreaterOrEqual", "Equal"), [x, number(c)])
    branches = [c.pick(arithmetic, unary, through_floats)(c, x, rank)[0], c.pick(x, number(c))]
    c.rng.shuffle(branches)
    return c.node("Where", [test, *branches]), rank


def through_floats(c, x, rank):
    y = c.node("Cast", [x], to=TYPES[c.pick("i32", "u8", "bool") if c.chance(0.3) else "f32"])
    y = c.node("Cast", [y], to=TYPES["f32"])
    if c.chance(0.7):
        y = c.node(c.pick("Mul", "Div", "Add"), [y, c.constant(c.pick(0.5, 0.7, -1.5, 3), "f32")])
        y = c.node(c.pick("Floor", "Ceil", "Round", "Abs", "Relu"), [y])
    return c.node("Cast", [y], to=TYPES["i64"]), rank


def buckets(c, x, rank):
    """Exact for short distances and logarithmic for long ones, as in T5."""
    exact = c.between(1, 3)
    distance = c.node("Abs", [x])
    scaled = c.node("Div", [c.node("Cast", [distance], to=TYPES["f32"]), c.constant(exact, "f32")])
    scaled = c.node("Div", [c.node("Log", [scaled]), c.constant(math.log(2), "f32")])
    far = c.node("Add", [c.node("Cast", [scaled], to=TYPES["i64"]), c.constant(exact)])
    far = c.node("Min", [far, c.constant(2 * exact)])
    return c.node("Where", [c.node("Less", [distance, c.constant(exact)]), distance, far]), rank


STEPS = (
    arithmetic,
    arithmetic,
    unary,
    clip,
    outer,
    outer,
    aligned,
    slice_axis,
    rearrange,
    repeat,
    join,
    look_up,
    choose,
    through_floats,
    buckets,
)


@generator("IndexProgram", opsets=(18,), unknown=0.6)
def index_program(c):
    x, rank = positions(c), 1
    for _ in range(c.between(1, 4)):
        x, rank = c.pick(*STEPS)(c, x, rank)
    length = c.pick(c.between(1, 12), c.size(greatest=12))
    if c.chance(0.75):
        c.node("Gather", [c.input([length]), x])
        return
    columns = [c.node("Unsqueeze", [column, c.constant([-1])]) for column in (x, arithmetic(c, x, rank)[0])]
    c.node("GatherND", [c.input([length, c.size(greatest=12)]), c.node("Concat", columns, axis=-1)])
