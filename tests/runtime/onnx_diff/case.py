"""One random test case: what a generator draws from, builds on and marks."""

import random

import numpy as np

from .builder import Builder
from .sizes import Size, as_size

# The newest opsets that the reference runtime loads.
RUNTIME_OPSETS = {"": 26, "ai.onnx.ml": 5}


class Case(Builder):
    def __init__(self, seed, op="", domain="", opsets=(18,)):
        self.seed = seed
        self.rng = random.Random(seed)
        self.op = op
        self.domain = domain
        self.opset = self.rng.choice(opsets)
        super().__init__(18)
        self.opsets[domain] = self.opset
        self._constant_share = self.pick(0, 0, 0.2, 0.2, 0.5, 1)
        self.expectations = []
        self.data_may_fail = False
        self.uses_reference = False

    # Drawing.

    def chance(self, probability):
        return self.rng.random() < probability

    def rarely(self):
        """For the choices that make a case invalid."""
        return self.chance(0.06)

    def pick(self, *choices):
        return self.rng.choice(choices)

    def between(self, least, greatest):
        return self.rng.randint(least, greatest)

    def maybe(self, value, probability=0.5):
        """The value or None, which omits an input or an attribute."""
        return value if self.chance(probability) else None

    def size(self, value=None, greatest=6):
        """A new symbol, or sometimes a constant, with that drawn value. By default any from 0 to `greatest`."""
        if value is None:
            value = 0 if self.chance(0.07) else 1 if self.chance(0.12) else self.between(1, greatest)
        value = max(int(value), 0)
        return Size(value) if self.chance(self._constant_share) else self.symbol(value)

    def dims(self, least_rank, greatest_rank=None, greatest=6):
        return [self.size(greatest=greatest) for _ in range(self.between(least_rank, greatest_rank or least_rank))]

    def like(self, size):
        """For a size (or each of a list) that should equal another: itself, an equal one, or rarely a wrong one."""
        if isinstance(size, list):
            return [self.like(item) for item in size]
        size = as_size(size)
        if self.chance(0.04):
            return self.size(self.pick(0, 1, size.value - 1, size.value + 1, size.value + 1))
        return size if self.chance(0.4) else self.size(size.value)

    def misranked(self, dims):
        """The dims, rarely with one more or one fewer."""
        if not self.rarely():
            return dims
        return dims[:-1] if dims and self.chance(0.5) else [*dims, self.size(self.pick(1, 2))]

    def axis(self, rank, negative=True):
        """Rarely out of range."""
        if self.rarely() or rank == 0:
            return self.pick(rank, -rank - 1)
        return self.between(-rank if negative else 0, rank - 1)

    # Building.

    def ints(self, values, type="i64", shape=None, symbolic=0.3):
        """An integer operand. With probability `symbolic`, some of its plain ints come from new symbols."""
        if self.chance(symbolic):
            values = [self._lifted(value) if self.chance(0.6) else value for value in values]
        return self.computed(values, type, shape)

    def scalar(self, value, type="i64", symbolic=0.3):
        return self.ints([value], type, [], symbolic)

    def _lifted(self, value):
        if isinstance(value, Size) or abs(value) > 64:
            return value
        offset = max(-value, 0) + self.pick(0, 0, 1, 2)
        return self.symbol(value + offset) - offset if offset else self.symbol(value)

    def data(self, values, type="i64"):
        """A graph input with these contents, which shapeproof can't see. A listed data condition excuses a failure."""
        self.data_may_fail = True
        return self.input(np.shape(values), type, np.array(values))

    def apply(self, inputs, outputs=1, **attributes):
        """Adds the op under test."""
        return self.node(self.op, inputs, outputs, self.domain, **attributes)

    # Where the runtime is no authority. Each function takes a `Point`; the first whose `when` holds decides.

    def expect(self, shapes, when=lambda point: True):
        """Takes the spec's word: `shapes(point)` is None if invalid, else {result: shape or (type, shape)}."""
        self.expectations.append((when, shapes))

    def invalid_when(self, when):
        """The spec forbids these sizes, and the kernel doesn't check."""
        self.expect(lambda point: None, when)

    def skip_when(self, when):
        """Nothing says what should happen at these sizes."""
        self.expectations.append((when, None))

    def use_reference(self):
        """Runs onnx's reference evaluator in place of the runtime. It checks little: add `invalid_when`."""
        self.uses_reference = True
