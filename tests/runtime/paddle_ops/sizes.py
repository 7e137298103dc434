"""Sizes that are drawn anew for each run of a program."""

import operator


class Size:
    """A function of one run's draws. Arithmetic on sizes gives sizes."""

    def __init__(self, compute):
        self.compute = compute


class Draws:
    """The values of all sizes in one run."""

    def __init__(self, rng):
        self.rng = rng
        self.values = {}

    def __call__(self, size):
        if not isinstance(size, Size):
            return size
        if size not in self.values:
            self.values[size] = size.compute(self)
        return self.values[size]


def derived(function, *sizes):
    """`function` of the sizes' values; a plain number if they all are."""
    if not any(isinstance(size, Size) for size in sizes):
        return function(*sizes)
    return Size(lambda draws: function(*map(draws, sizes)))


def _add_operator(name):
    function = getattr(operator, name)
    setattr(Size, f"__{name}__", lambda a, b: derived(function, a, b))
    setattr(Size, f"__r{name}__", lambda a, b: derived(function, b, a))


for _name in ("add", "sub", "mul", "floordiv", "mod"):
    _add_operator(_name)
