"""Operands that should have a given shape, for ops with many of them."""

import numpy as np

from .sizes import as_size

MICROSOFT = "com.microsoft"


class Operand(str):
    """A value's name, with the dims that it was given."""

    dims: list

    def __new__(cls, name, dims):
        self = super().__new__(cls, name)
        self.dims = dims
        return self


def exactly(c, dims, type="f32", fill=None):
    dims = [c.size(dim.value) if dim.op else dim for dim in map(as_size, dims)]
    return Operand(c.input(dims, type, fill), dims)


def shaped(c, dims, type="f32", fill=None):
    """Rarely a dim or the rank is wrong."""
    drawn = [c.like(dim) if c.chance(0.6) else dim for dim in dims]
    return exactly(c, c.misranked(drawn) if c.chance(0.4) else drawn, type, fill)


def unchecked(c, dims, type="f32", fill=None):
    """The same where the kernel trusts the shape, or there is no kernel: any other one is invalid."""
    operand = shaped(c, dims, type, fill)
    c.invalid_when(lambda at: at(operand.dims) != at(dims))
    return operand


def optional(c, draw, dims, type="f32", fill=None):
    return draw(c, dims, type, fill) if c.chance(0.5) else None


def weight(c, dims, type="f32"):
    """A constant, for the ops that want an operand's dims known when the model loads."""
    values = [int(dim) + c.chance(0.02) for dim in dims]
    return Operand(c.constant(np.ones(values), type), [as_size(v) for v in values])


def single(c, type="f32"):
    """A scale or zero point for a whole tensor."""
    return shaped(c, c.pick([], [], [1]), type)


def lenient_single(c, type="f32"):
    """The same where the kernel reads the first element of anything."""
    operand = single(c, type)
    c.invalid_when(lambda at: at(operand.dims) not in ([], [1]))
    return operand


def head_count(c, *usual):
    return 0 if c.chance(0.02) else c.pick(*usual)
