"""A random graph while it grows: its tensors with their shapes at the drawn sizes, and numbers computed from them."""

from math import prod
from typing import NamedTuple

from onnx import TensorProto

from .sizes import ARITHMETIC

MOST_ELEMENTS = 6000
MOST_AXES = 5


class Value(NamedTuple):
    """A float tensor."""

    name: str
    shape: list

    @property
    def rank(self):
        return len(self.shape)


class Number(NamedTuple):
    """An int64 tensor of shape [1]."""

    name: str
    value: int


class Unsuitable(Exception):
    """The step doesn't fit the graph as it is."""


def need(condition):
    if not condition:
        raise Unsuitable


class Graph:
    def __init__(self, case, symbol_count):
        self.case = case
        self.symbols = [case.symbol(case.pick(1, 2, 3, 4, 4, 5, 6, 6, 7, 8, 9, 12)) for _ in range(symbol_count)]
        self.values = []
        for _ in range(case.between(1, 2)):
            dims = [
                case.pick(*self.symbols) if case.chance(0.7) else case.between(1, 4) for _ in range(case.between(2, 4))
            ]
            self.values.append(Value(case.input(dims), [int(dim) for dim in dims]))

    def attempt(self, step, most_nodes):
        """Takes a step, or leaves the graph as it was."""
        saved = self.case.save()
        try:
            result = step(self, self.case)
            need(len(self.case.nodes) <= most_nodes and result.rank <= MOST_AXES)
            need(min(result.shape, default=1) >= (0 if self.case.chance(0.2) else 1))
            need(prod(max(size, 1) for size in result.shape) <= MOST_ELEMENTS)
            self.values.append(result)
        except Unsuitable:
            self.case.restore(saved)

    def value(self, least_rank=1, greatest_rank=MOST_AXES):
        """Mostly a recent one, so that chains form."""
        fitting = [value for value in self.values if least_rank <= value.rank <= greatest_rank]
        need(fitting)
        return fitting[-1] if self.case.chance(0.55) else self.case.pick(*fitting)

    def value_and_axis(self):
        x = self.value()
        return x, self.case.between(0, x.rank - 1)

    def partner(self, x, suits):
        """Another tensor whose shape `suits`, or a new input of `x`'s shape with dims of its own."""
        others = [value for value in self.values if value is not x and suits(value.shape)]
        return self.case.pick(*others) if others and self.case.chance(0.85) else self.input(x.shape)

    def input(self, shape):
        def dim(size):
            equal = [symbol for symbol in self.symbols if symbol.value == size]
            return self.case.pick(*equal) if equal and self.case.chance(0.8) else size

        return Value(self.case.input([dim(size) for size in shape]), list(shape))

    def weights(self, shape):
        return self.case.input(shape)

    def dim(self, x, axis):
        c = self.case
        if c.chance(0.6):
            return Number(c.node("Shape", [x.name], start=axis, end=axis + 1), x.shape[axis])
        index = axis - x.rank if c.chance(0.3) else axis
        return Number(c.node("Gather", [c.node("Shape", [x.name]), c.constant([index])]), x.shape[axis])

    def literal(self, number):
        return number if isinstance(number, Number) else Number(self.case.constant([number]), number)

    def combine(self, op, a, b):
        a, b = self.literal(a), self.literal(b)
        need(b.value != 0 or op not in ("Div", "Mod"))
        evaluate = {**ARITHMETIC, "Mod": lambda x, y: x % y, "Min": min, "Max": max}[op]
        return Number(self.case.node(op, [a.name, b.name]), evaluate(a.value, b.value))

    def number(self):
        """Some dim, perhaps after a little arithmetic."""
        c = self.case
        number = self.dim(*self.value_and_axis())
        while c.chance(0.4):
            if c.chance(0.15):
                number = self.scaled(number, c.pick(0.5, 1.5, 0.25, 2.0))
                continue
            op = c.pick("Add", "Sub", "Mul", "Div", "Mod", "Min", "Max")
            number = self.combine(op, number, self.dim(*self.value_and_axis()) if c.chance(0.25) else c.between(1, 4))
        return number

    def scaled(self, number, factor):
        c = self.case
        product = c.node("Mul", [c.node("Cast", [number.name], to=TensorProto.FLOAT), c.constant([factor], "f32")])
        return Number(c.node("Cast", [product], to=TensorProto.INT64), int(number.value * factor))

    def list(self, numbers):
        if not any(isinstance(number, Number) for number in numbers):
            return self.case.constant(numbers)
        names = [self.literal(number).name for number in numbers]
        return names[0] if len(names) == 1 else self.case.node("Concat", names, axis=0)

    def scalar(self, number):
        return self.case.node("Squeeze", [number.name]) if isinstance(number, Number) else self.case.constant(number)


def value_of(number):
    return number.value if isinstance(number, Number) else number
