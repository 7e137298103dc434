"""Holds `check` and `infer -o` against the runtime on annotated models, with the optimiser off and on."""

import random
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import onnx

from ..answers import ask, evaluate, program, scope_of
from ..compare import OUT_OF_MEMORY
from .annotate import without_annotations
from .subjects import subject_numbered

BATCH = 100
# Types and kernels have a test of their own.
NO_KERNEL = ("Could not find an implementation", "support for domain")
NEAR_POINTS = 6
# One in so many models is also written with `infer -o`.
WRITTEN = 4
# It changes the result of a Gather whose Range starts below 0.
WRONG_REWRITES = ("GatherToSliceFusion",)


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    disagreements: list = field(default_factory=list)


def checks_of(subjects):
    """The sizes of single ops range from 0."""
    models = [(each.model.SerializeToString(), list(each.drawn) if each.case else []) for each in subjects]
    return [answer.check for answer in ask(models, whole=True)]


def points_of(subject, check):
    rng = random.Random(subject.number)
    points = [subject.drawn, check.get("witness"), check.get("counterexample", {}).get("sizes")]
    for _ in range(NEAR_POINTS if subject.drawn else 0):
        first, value = rng.choice(list(subject.drawn.items()))
        moved = max(rng.choice((1, value - 1, value + 1, value * 2, rng.randint(1, value + 8))), 1)
        together = rng.random() < 0.5
        start = rng.choice((subject.drawn, points[-1] or subject.drawn))
        points.append(
            start
            | {name: moved for name, size in subject.drawn.items() if name == first or (together and size == value)}
        )
    distinct = {tuple(sorted(point.items())): point for point in points if point is not None}
    return [point for point in distinct.values() if subject.can_be_run_at(point)]


def failures_of(model, all_feeds, runtime):
    """For each of the feeds, the runtime's message without or with the optimiser. Empty if it runs both ways."""
    saved = model.SerializeToString()
    messages = [runtime.run(saved, feeds).message for feeds in all_feeds]
    for index, feeds in enumerate(all_feeds):
        if not messages[index] and (message := runtime.run(saved, feeds, optimised=True).message):
            messages[index] = "with default options, " + message
    return messages


def is_optimisers_own(model, feeds, failure, runtime):
    """It fails with no annotation too, with the inputs dynamic or static, or it is down to a rewrite that is wrong."""
    if not failure.startswith("with default"):
        return False
    plain, static = without_annotations(model), without_annotations(model)
    for info, feed in zip(static.graph.input, feeds.values(), strict=False):
        info.CopyFrom(onnx.helper.make_tensor_value_info(info.name, info.type.tensor_type.elem_type, feed.shape))
    if any(failures_of(other, [feeds], runtime)[0][-80:] == failure[-80:] for other in (plain, static)):
        return True
    return runtime.run(model.SerializeToString(), feeds, optimised=True, without=WRONG_REWRITES).status == "ran"


def promise_of(check, sizes):
    """True if the sizes are said to run, False if they are said to fail, and else None."""
    scope = scope_of(check, sizes)
    if evaluate(check["valid_when"], scope) is False:
        return False
    return True if check["verdict"] != "unknown" or evaluate(check.get("certain_when", "False"), scope) else None


def disagreements_of(subject, check, runtime, counts):
    if "error" in check:
        if not failures_of(subject.model, [subject.feeds(subject.drawn)], runtime)[0]:
            yield check["error"]
        return
    counts[f"verdict {check['verdict']}"] += 1
    if subject.steps == ["inferred"] and not subject.case and check["annotations"]:
        counts["blamed after onnx's inference"] += 1
    points = points_of(subject, check)
    failures = failures_of(subject.model, [subject.feeds(sizes) for sizes in points], runtime)
    for sizes, failure in zip(points, failures, strict=True):
        if any(words in failure for words in (*OUT_OF_MEMORY, *NO_KERNEL)):
            continue
        promise = promise_of(check, sizes)
        counts[f"{'failing' if failure else 'running'} sizes {'left open' if promise is None else 'decided'}"] += 1
        if promise is False and not failure:
            yield f"FALSE ALARM at {sizes}: {check.get('counterexample') or check['conflict']}"
        if promise and failure and not check["data_conditions"]:
            if is_optimisers_own(subject.model, subject.feeds(sizes), failure, runtime):
                counts["faults of the optimiser"] += 1
            else:
                yield f"FALSE PROOF at {sizes}: {failure[:30]} ... {failure[-300:]}"
    if subject.number % WRITTEN == 0 and not subject.case:
        yield from written_disagreements(subject, points, runtime, counts)


def written_disagreements(subject, points, runtime, counts):
    """What `infer -o` writes must run wherever the model runs with only its subgraphs' annotations, which stay."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        onnx.save(subject.model, path)
        subprocess.run([program(), "infer", path, "-o", path], capture_output=True, check=False)
        written = onnx.load(path)
    all_feeds = [subject.feeds(sizes) for sizes in points]
    before = failures_of(without_annotations(subject.model, in_subgraphs=False), all_feeds, runtime)
    counts["written"] += 1
    for sizes, feeds, plain, failure in zip(
        points, all_feeds, before, failures_of(written, all_feeds, runtime), strict=True
    ):
        if not failure or plain:
            continue
        if is_optimisers_own(written, feeds, failure, runtime):
            counts["faults of the optimiser"] += 1
        else:
            yield f"BROKEN BY WRITING at {sizes}: {failure[:30]} ... {failure[-300:]}"


def try_out(numbers, runtime):
    tally = Tally()
    subjects = filter(None, (subject_numbered(number, runtime) for number in numbers))
    while batch := list(islice(subjects, BATCH)):
        for subject, check in zip(batch, checks_of(batch), strict=True):
            tally.counts["graphs"] += 1
            if fault := next(disagreements_of(subject, check, runtime, tally.counts), None):
                tally.disagreements.append((subject, fault))
    return tally
