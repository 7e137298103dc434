"""One module a family. A generator takes a `Program`, adds inputs and ops to it, and returns the results to compare."""

import importlib
import pkgutil

_generators = {}


def generates(*names):
    """Registers a generator under each op name. `program.op` is the op that a call is for."""

    def register(generator):
        for name in names:
            assert name not in _generators, f"{name} has two generators"
            _generators[name] = generator
        return generator

    return register


def generator_of(name):
    return _generators[name]


def all_generators():
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return dict(sorted(_generators.items()))
