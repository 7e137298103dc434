"""Models that run, from the differential test's generators, as a starting point for changes."""

from functools import cache

from ..builder import names_read
from ..catalog import GRAPHS, all_generators
from ..sizes import Point
from .judge import Trial

LARGEST_INPUT = 20_000


@cache
def generators():
    return all_generators() | GRAPHS


def drawn_trial(generator, number):
    """None unless the runtime is the authority on the case, and no symbol is 0."""
    case = generator.case(number)
    point = Point(case.drawn)
    sizes = {name: point[name] for name in case.symbols()}
    is_special = case.uses_reference or any(when(point) for when, _ in case.expectations)
    if is_special or 0 in sizes.values() or case.largest_input(point) > LARGEST_INPUT:
        return None
    return Trial(case.seed, case.model(), case.feeds(point), sizes)


def keep_last_results(graph):
    """Only what no node reads stays an output, as in a real model."""
    read = set().union(*map(names_read, graph.node))
    outputs = [output for output in graph.output if output.name not in read]
    del graph.output[:]
    graph.output.extend(outputs)


def sound_trial(generator, first, sessions, tries=30):
    """The first case from that number on that runs, or None."""
    for number in range(first, first + tries):
        trial = drawn_trial(generator, number)
        if trial and sessions.attempt(trial.model.SerializeToString(), trial.feeds).status == "ran":
            return trial
    return None
