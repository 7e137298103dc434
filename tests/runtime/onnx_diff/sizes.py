"""Integer expressions over input symbols, which remember their value at the drawn sizes."""

import operator
from dataclasses import dataclass


def truncating_division(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul, "Div": truncating_division}


@dataclass(frozen=True)
class Size:
    """A symbol, a constant, or an ONNX op over two of these. `//` truncates, as Div does."""

    value: int
    symbol: str = ""
    op: str = ""
    operands: tuple = ()

    def at(self, sizes):
        if self.op:
            return ARITHMETIC[self.op](*(operand.at(sizes) for operand in self.operands))
        return sizes[self.symbol] if self.symbol else self.value

    @property
    def is_constant(self):
        return not self.symbol and not self.op

    def __int__(self):
        return self.value

    def __add__(self, other):
        return _combine("Add", self, other)

    def __sub__(self, other):
        return _combine("Sub", self, other)

    def __rsub__(self, other):
        return _combine("Sub", other, self)

    def __mul__(self, other):
        return _combine("Mul", self, other)

    def __floordiv__(self, other):
        return _combine("Div", self, other)

    def __neg__(self):
        return 0 - self

    __radd__ = __add__
    __rmul__ = __mul__


def as_size(number):
    return number if isinstance(number, Size) else Size(int(number))


def _combine(op, a, b):
    a, b = as_size(a), as_size(b)
    value = ARITHMETIC[op](a.value, b.value)
    return Size(value) if a.is_constant and b.is_constant else Size(value, op=op, operands=(a, b))


class Point(dict):
    """A value for each symbol. Calling it evaluates a size, or a list of them."""

    def __call__(self, sizes):
        if isinstance(sizes, (list, tuple)):
            return [self(size) for size in sizes]
        return as_size(sizes).at(self)
