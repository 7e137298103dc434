"""Asks shapeproof about many models at once, and evaluates its answers at given sizes."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

TIMEOUT_SECONDS = 120


def program():
    return os.environ.get("SHAPEPROOF", str(Path(__file__).resolve().parents[3] / "build" / "shapeproof"))


@dataclass
class Answer:
    """The documents of `check --json` and `infer --json`. Either has only `error` if the program gave none."""

    check: dict
    infer: dict

    @property
    def error(self):
        return self.check.get("error") or self.infer.get("error")


def _about_shapes(check):
    """The rules follow the spec where the runtime has no kernel. The folder refusals tests the other causes."""
    is_for_a_shape = any(refusal["kind"] == "shape" for refusal in check.get("refusals", ()))
    return check if is_for_a_shape else check.get("once_loaded", check)


def ask(models, whole=False):
    """An answer for each (serialised model, symbols). Every symbol ranges from 0. `whole` keeps all refusals."""
    groups = {}
    for index, (_, symbols) in enumerate(models):
        groups.setdefault(tuple(symbols), []).append(index)
    answers = [None] * len(models)
    with tempfile.TemporaryDirectory() as folder:
        for symbols, indices in groups.items():
            paths = [Path(folder, f"{index}.onnx") for index in indices]
            for index, path in zip(indices, paths, strict=True):
                path.write_bytes(models[index][0])
            options = [word for symbol in symbols for word in ("--dim", f"{symbol}=0..2147483647")]
            checks, inferences = (_documents(command, paths, options) for command in ("check", "infer"))
            for index, check, infer in zip(indices, checks, inferences, strict=True):
                answers[index] = Answer(check if whole else _about_shapes(check), infer)
    return answers


def _documents(command, paths, options):
    try:
        words = [program(), command, *paths, "--json", *options]
        done = subprocess.run(words, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)
        lines = done.stdout.splitlines()
        if done.returncode in (0, 1, 3) and len(lines) == len(paths):
            return [json.loads(line) for line in lines]
        error = f"{command} exited with {done.returncode}: {done.stderr.strip()[:300]}"
    except subprocess.TimeoutExpired:
        error = f"{command} timed out"
    if len(paths) == 1:
        return [{"error": error}]
    half = len(paths) // 2
    return _documents(command, paths[:half], options) + _documents(command, paths[half:], options)


@lru_cache(maxsize=4096)
def _compiled(text):
    return compile(text, "<expression>", "eval")


def evaluate(expression, scope):
    """None where the expression names something other than an input size."""
    if not isinstance(expression, str):
        return expression
    try:
        return eval(_compiled(expression), {"__builtins__": {}, "min": min, "max": max}, scope)
    except NameError:
        return None


def scope_of(document, sizes):
    scope = dict(sizes)
    for name, expression in document.get("definitions", {}).items():
        try:
            value = evaluate(expression, scope)
        except ZeroDivisionError:
            continue
        if value is not None:
            scope[name] = value
    return scope
