"""Answers the questions of any number of ShapeEnvs, and counts them."""

import math
import threading
import time
import weakref
from dataclasses import dataclass, field

import sympy

from shapeproof import Error
from shapeproof.torch._counts import Counts
from shapeproof.torch._facts import Facts
from shapeproof.torch._shape_env import Grounds, Reader, ShapeEnv
from shapeproof.torch._translation import Expr, is_condition


@dataclass
class _Record:
    """What is kept for one ShapeEnv. It must not refer to it, so that the ShapeEnv can be freed."""

    reader: Reader = field(default_factory=Reader)
    facts: dict[Grounds, Facts] = field(default_factory=dict)
    asked: set[Expr] = field(default_factory=set)
    settled: set[Expr] = field(default_factory=set)
    lemmas: dict[Expr, None] = field(default_factory=dict)


class Prover:
    def __init__(self, query_timeout: float) -> None:
        if not 0 < query_timeout < math.inf:
            raise Error(f"query_timeout must be a positive number of seconds, not {query_timeout}")
        self.query_timeout = query_timeout
        self.counts = Counts()
        self._records: weakref.WeakKeyDictionary[ShapeEnv, _Record] = weakref.WeakKeyDictionary()
        self._lock = threading.RLock()

    def answer(self, env: ShapeEnv, question: Expr, *, from_ranges_alone: bool) -> Expr | None:
        """The value that `question` is proved to have, if any."""
        with self._lock:
            start = time.perf_counter()
            record = self._record_of(env)
            question = env.replace(question)
            grounds = record.reader.grounds_for(env, question, from_ranges_alone=from_ranges_alone)
            value = self._facts(env, grounds, question).value(question, lambda: record.reader.example(env, question))

            if question not in record.asked:
                record.asked.add(question)
                self.counts.asked += 1
            if value is not None and question not in record.settled:
                record.settled.add(question)
                self.counts.settled += 1
                if grounds is Grounds.GUARDS and env.guards and not record.reader.is_export:
                    record.lemmas[_statement(question, value)] = None
            self.counts.seconds += time.perf_counter() - start
            return value

    def drop_implied_guards(self, env: ShapeEnv) -> None:
        """Leaves guards that admit the same sizes.

        PyTorch may keep only the guards on some symbols, so a guard gives way only to guards on its own symbols.
        """
        with self._lock:
            start = time.perf_counter()
            # Guards narrow the ranges, but an exported program may check the declared ones.
            facts = self._facts(env, Grounds.SIGNS if self._record_of(env).reader.is_export else Grounds.RANGES)
            # The range of a symbol that was replaced is not checked.
            candidates = {
                index: (guard.expr, symbols)
                for index, guard in enumerate(env.guards)
                if (symbols := guard.expr.free_symbols).isdisjoint(env.replacements)
                and symbols <= env.backed_var_to_val.keys()
            }
            dropped = set()
            for index, (condition, symbols) in list(candidates.items()):
                others = [other for at, (other, theirs) in candidates.items() if at != index and theirs <= symbols]
                if facts.follows(condition, others):
                    dropped.add(index)
                    del candidates[index]
            env.guards[:] = [guard for index, guard in enumerate(env.guards) if index not in dropped]
            self.counts.dropped_guards += len(dropped)
            self.counts.seconds += time.perf_counter() - start

    def lemmas(self) -> dict[ShapeEnv, list[Expr]]:
        """For each ShapeEnv that compiles, the conditions that may have been proved from its guards."""
        with self._lock:
            return {env: list(record.lemmas) for env, record in self._records.items() if record.lemmas}

    def _record_of(self, env: ShapeEnv) -> _Record:
        if env not in self._records:
            self._records[env] = _Record()
        self._records[env].reader.look_at(env)
        return self._records[env]

    def _facts(self, env: ShapeEnv, grounds: Grounds, about: Expr = sympy.true) -> Facts:
        record = self._records[env]
        knowledge = record.reader.knowledge(env, grounds, about)
        if grounds not in record.facts:
            record.facts[grounds] = Facts(knowledge, self.query_timeout)
        record.facts[grounds].catch_up(knowledge)
        return record.facts[grounds]


def _statement(question: Expr, value: Expr) -> Expr:
    if is_condition(question):
        return question if value is sympy.true else sympy.Not(question)
    return sympy.Eq(question, value, evaluate=False)
