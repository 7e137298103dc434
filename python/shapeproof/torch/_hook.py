"""Replaces five functions of PyTorch, which it may change in any release, and puts them back."""

import contextlib
import functools
import inspect
import threading
from collections.abc import Callable, Iterator
from typing import Any

import sympy
from torch._guards import ShapeGuard, SLoc
from torch.fx.experimental import proxy_tensor, symbolic_shapes

from shapeproof.torch import _advice
from shapeproof.torch._prover import Prover
from shapeproof.torch._shape_env import ShapeEnv, has_gaps
from shapeproof.torch._translation import Expr

_lock = threading.Lock()
_provers: list[Prover] = []
_originals: dict[tuple[Any, str], Callable[..., Any]] = {}
_this_thread = threading.local()


def _answering() -> Prover | None:
    """None where another thread has just left the last block."""
    return next(reversed(_provers[:]), None)


def _maybe_evaluate_static(original: Callable[..., Expr], env: ShapeEnv, expr: Expr, **options: Any) -> Expr | None:
    """PyTorch calls this before it adds a guard or an assert, and gets None if it is needed."""
    value = original(env, expr, **options)
    if value is not None or getattr(_this_thread, "is_simplifying", False) or not isinstance(expr, sympy.Basic):
        return value
    # `axioms=()` asks whether a guard is needed, so no guard may be used. Other options ask about other worlds.
    axioms = options.get("axioms")
    if axioms or options.get("var_to_range") is not None or options.get("compute_hint") or options.get("unbacked_only"):
        return None
    prover = _answering()
    return prover.answer(env, expr, from_ranges_alone=axioms is not None) if prover else None


def _simplify(original: Callable[..., Expr], env: ShapeEnv, *arguments: Any, **options: Any) -> Expr:
    """PyTorch simplifies a guard as it emits it. With our help, `max(0, a - b) == a - b` would prove itself away."""
    before = getattr(_this_thread, "is_simplifying", False)
    _this_thread.is_simplifying = True
    try:
        return original(env, *arguments, **options)
    finally:
        _this_thread.is_simplifying = before


def _get_pruned_guards(original: Callable[..., list[Any]], env: ShapeEnv, symints: Any) -> list[Any]:
    lemmas = [lemma for prover in _provers[:] for lemma in prover.lemmas().get(env, ())]
    return _with_lemmas(functools.partial(original, env), env, lemmas, symints)


def _with_lemmas(pruned: Callable[[Any], list[Any]], env: ShapeEnv, lemmas: list[Expr], symints: Any) -> list[Any]:
    """The caches on disk keep only the guards on a graph's own inputs, so they must keep what we proved from others."""
    inputs = {symint.node.expr for symint in symints}
    # Some releases have further fields, which are flags.
    fields = dict.fromkeys(ShapeGuard._fields, False) | {"sloc": SLoc("proved by shapeproof", None)}
    kept = [lemma for lemma in map(env.replace, lemmas) if lemma.free_symbols and lemma.free_symbols <= inputs]
    return pruned(symints) + [ShapeGuard(**fields | {"expr": lemma}) for lemma in kept]


def _produce_guards_verbose(original: Callable[..., Any], env: ShapeEnv, *arguments: Any, **options: Any) -> Any:
    """PyTorch calls this when it has traced the program."""
    prover, traced_guards = _answering(), list(env.guards)
    # A ShapeEnv that records its events must stay equal to their replay.
    if prover and options.get("guards") is None and not env.frozen and not env.should_record_events:
        prover.drop_implied_guards(env)
    try:
        return original(env, *arguments, **options)
    except symbolic_shapes.ConstraintViolationError as error:
        if prover:
            given = inspect.signature(original).bind(env, *arguments, **options).arguments
            inputs = zip(given["placeholders"], given["sources"], given.get("input_contexts") or (), strict=False)
            advice = _advice.advice(env, traced_guards, inputs, prover.query_timeout)
            error.args = (f"{error.args[0]}{advice}", *error.args[1:])
        raise


def _extract_tensor_metadata(original: Callable[..., Any], tensor: Any, include_contiguity: bool = True) -> Any:
    """To note that a cropped tensor has no memory format, PyTorch would guard against the sizes that crop nothing."""
    return original(tensor, include_contiguity and not has_gaps(tensor))


_REPLACEMENTS: dict[tuple[Any, str], Callable[..., Any]] = {
    (symbolic_shapes.ShapeEnv, "_maybe_evaluate_static"): _maybe_evaluate_static,
    (symbolic_shapes.ShapeEnv, "simplify"): _simplify,
    (symbolic_shapes.ShapeEnv, "get_pruned_guards"): _get_pruned_guards,
    (symbolic_shapes.ShapeEnv, "produce_guards_verbose"): _produce_guards_verbose,
    (proxy_tensor, "_extract_tensor_metadata"): _extract_tensor_metadata,
}


def _wrapped(original: Callable[..., Any], replacement: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(original)
    def method(*arguments: Any, **options: Any) -> Any:
        return replacement(original, *arguments, **options)

    return method


def _forget_answers() -> None:
    """ShapeEnv's methods remember results, which differ with and without the prover."""
    for method in vars(symbolic_shapes.ShapeEnv).values():
        if hasattr(method, "cache_clear"):
            method.cache_clear()


@contextlib.contextmanager
def installed(prover: Prover) -> Iterator[None]:
    """Blocks may nest or overlap. The one that was entered last answers."""
    with _lock:
        if not _provers:
            for (owner, name), replacement in _REPLACEMENTS.items():
                _originals[owner, name] = vars(owner)[name]
                setattr(owner, name, _wrapped(_originals[owner, name], replacement))
            _forget_answers()
        _provers.append(prover)
    try:
        yield
    finally:
        with _lock:
            # A backward pass is compiled, and only then cached with its forward pass, when it first runs.
            for env, lemmas in prover.lemmas().items():
                pruned = vars(env).get("get_pruned_guards", functools.partial(_pruned_guards_by_class, env))
                env.get_pruned_guards = functools.partial(_with_lemmas, pruned, env, lemmas)
            _provers.remove(prover)
            if not _provers:
                for (owner, name), original in _originals.items():
                    setattr(owner, name, original)
                _forget_answers()


def _pruned_guards_by_class(env: ShapeEnv, symints: Any) -> Any:
    return type(env).get_pruned_guards(env, symints)
