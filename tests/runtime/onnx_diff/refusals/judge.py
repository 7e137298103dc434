"""Holds `check` to the runtime on saved models: no "runs" that fails, and no "never" that runs."""

import json
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import onnx

from ..answers import evaluate, program, scope_of
from ..compare import OUT_OF_MEMORY

BATCH = 200
# These kernels take attributes that the spec forbids, and may then read out of bounds. Their rules follow the spec.
UNCHECKED_OPS = {"Col2Im", "ConvTranspose", "com.microsoft::QLinearConv", "ReverseSequence"}
# It depends on the machine.
MISSING_LOCALE = "Failed to construct locale"


@dataclass
class Trial:
    """A model, and what to feed it at `sizes`. With no feeds, only its loading is judged."""

    name: str
    model: onnx.ModelProto
    feeds: dict | None = None
    sizes: dict = field(default_factory=dict)
    # The contents of the files that lie beside the model, by their names.
    files: dict = field(default_factory=dict)


@dataclass
class Tally:
    """`counts` has a key for each pair of what shapeproof says (runs, fails, unknown) and what the runtime does."""

    counts: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    # Refused by the runtime, but unknown to shapeproof.
    undecided: list = field(default_factory=list)
    # Where only the runtime's optimiser fails, which shapeproof doesn't imitate.
    optimiser: list = field(default_factory=list)
    unchecked: list = field(default_factory=list)

    def total(self, said=None):
        return sum(count for (answer, _), count in self.counts.items() if said in (None, answer))


def answers_for(paths):
    """Those of files that can't be read are None."""
    words = [program(), "check", *paths, "--json", "--timeout", "600"]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1, 2, 3), done.stderr[-2000:]
    documents = [json.loads(line) for line in done.stdout.splitlines()]
    by_path = {document["model"]: document for document in documents if "verdict" in document}
    return [by_path.get(str(path)) for path in paths]


def claim_of(answer, sizes):
    if answer is None or answer["verdict"] == "never":
        return "fails"
    if any(
        not range["min"] <= sizes.get(name, range["min"]) <= range["max"] for name, range in answer["symbols"].items()
    ):
        return "unknown"
    holds = evaluate(answer["valid_when"], scope_of(answer, sizes))
    if holds is None or (holds and answer["verdict"] == "unknown"):
        return "unknown"
    return "runs" if holds else "fails"


def is_unchecked(cause):
    is_about_bias = cause.get("op") == "Conv" and ("input 2" in cause["message"] or "bias" in cause["message"])
    return is_about_bias or cause.get("op") in UNCHECKED_OPS


def _judge(trial, path, answer, sessions, tally):
    said = claim_of(answer, trial.sizes)
    attempt = sessions.attempt(str(path), trial.feeds)
    refusals = answer.get("refusals", []) if answer else []
    tally.counts[said, attempt.status] += 1
    is_excused = any(words in attempt.message for words in (MISSING_LOCALE, *OUT_OF_MEMORY)) or (
        attempt.status == "failed" and answer and answer["data_conditions"]
    )
    if said == "runs" and attempt.status in ("refused", "failed", "crashed") and not is_excused:
        tally.faults.append((trial, f"FALSE PROOF ({attempt.status}): {attempt.message[-300:]}"))
    elif said == "fails" and (attempt.status == "ran" or (attempt.status == "loaded" and refusals)):
        cause = (answer["conflict"] or [answer["counterexample"]])[0] if answer else {"message": "exit 2"}
        listed = tally.unchecked if not refusals and is_unchecked(cause) else tally.faults
        listed.append((trial, f"FALSE ALARM ({attempt.status}): {cause['message']}"))
    elif said == "unknown" and attempt.status == "refused":
        tally.undecided.append((trial, attempt.message[-300:]))
    elif said == "runs" and attempt.status in ("ran", "loaded"):
        default = sessions.attempt(str(path), trial.feeds, optimised=True)
        if default.status != attempt.status:
            tally.optimiser.append((trial, default.message[-300:]))


def judge(trials, sessions):
    tally = Tally()
    trials = iter(trials)
    while batch := list(islice(trials, BATCH)):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{index}.onnx") for index in range(len(batch))]
            for trial, path in zip(batch, paths, strict=True):
                path.write_bytes(trial.model.SerializeToString())
                for name, contents in trial.files.items():
                    Path(folder, name).write_bytes(contents)
            for trial, path, answer in zip(batch, paths, answers_for(paths), strict=True):
                _judge(trial, path, answer, sessions, tally)
    return tally
