"""The generators: every module in generators/ is imported, and `@generator` lists its functions here."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import onnx

from .case import RUNTIME_OPSETS, Case
from .graphs import random_graph, small_graph

OLDEST_OPSET = 7


@dataclass(frozen=True)
class Generator:
    op: str
    domain: str
    draw: Callable
    opsets: tuple
    unknown: float

    @property
    def name(self):
        return f"{self.domain}.{self.op}" if self.domain else self.op

    def case(self, number):
        case = Case(f"{self.name}:{number}", self.op, self.domain, self.opsets)
        self.draw(case)
        return case


@dataclass(frozen=True)
class Graphs:
    """Whole random graphs, in a generator's place."""

    name: str
    case: Callable
    unknown: float = 0.05


GRAPHS = {"graph": Graphs("graph", random_graph), "small-graph": Graphs("small-graph", small_graph)}
_generators = {}


def generator(*ops, domain="", opsets=None, unknown=0.05):
    """Registers `draw(case)` for each op. `unknown` is the share of cases that may get an unknown verdict.

    By default the opset is drawn from the op's versions that the runtime loads (if there is none, from all).
    """

    def register(draw):
        for op in ops:
            entry = Generator(op, domain, draw, tuple(opsets or versions_of(op, domain)), unknown)
            if _generators.setdefault(entry.name, entry) is not entry:
                raise ValueError(f"{entry.name} has two generators")
        return draw

    return register


@cache
def _schemas():
    history = {}
    for schema in onnx.defs.get_all_schemas_with_history():
        history.setdefault((schema.domain, schema.name), []).append(schema)
    return history


def versions_of(op, domain):
    oldest = OLDEST_OPSET if domain == "" else 1
    schemas = _schemas().get((domain, op), ())
    versions = sorted({max(schema.since_version, oldest) for schema in schemas if not schema.deprecated})
    return [version for version in versions if version <= RUNTIME_OPSETS.get(domain, 1)] or versions or [1]


def standard_ops():
    """(domain, op) for all of ai.onnx, whose domain is empty, and ai.onnx.ml."""
    return sorted(key for key in _schemas() if key[0] in RUNTIME_OPSETS)


def all_generators():
    package = importlib.import_module(f"{__package__}.generators")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return dict(sorted(_generators.items()))
