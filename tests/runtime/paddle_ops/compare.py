"""Evaluates shapeproof's symbolic answers at the sizes that Paddle ran."""

import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field

from onnx_diff.answers import evaluate, program, scope_of

from .worker import record


@dataclass
class Tally:
    cases: int = 0
    invalid: int = 0
    unknown: int = 0  # cases whose verdict is unknown
    open_dims: int = 0  # dims that are no function of the input sizes
    refusals: list = field(default_factory=list)
    disagreements: list = field(default_factory=list)

    def __str__(self):
        return (
            f"{self.cases} cases, {self.invalid} invalid, {self.unknown} unknown, {self.open_dims} open dims, "
            f"{len(self.refusals)} not exported, {len(self.disagreements)} disagreements"
        )


def ask(subcommand, paths, options=()):
    """One answer for each model."""
    arguments = [program(), subcommand, "--json", *options, *map(str, paths)]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False, timeout=600)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode not in (0, 1, 3) or len(answers) != len(paths):
        raise RuntimeError(f"{' '.join(arguments)} gave exit {done.returncode}: {done.stderr}")
    return answers


def _compare_results(names, results, inferred, sizes, tally):
    scope = scope_of(inferred, sizes)
    for name, (shape, dtype) in zip(names, results, strict=True):
        value = inferred["values"][name]
        if value["shape"] is None:
            tally.open_dims += max(len(shape), 1)
            continue
        dims = [evaluate(dim, scope) for dim in value["shape"]]
        tally.open_dims += dims.count(None)
        if len(dims) != len(shape) or any(
            a is not None and b != -1 and a != b for a, b in zip(dims, shape, strict=True)
        ):
            return f"{name} is {shape}, not {dims}"
        if value.get("type") not in (None, "unknown", dtype):
            return f"{name} is {dtype}, not {value['type']}"
    return None


def disagreement(run, result_names, checked, inferred, sizes, tally):
    """Counts one run, and says what shapeproof has wrong about it, if anything."""
    tally.cases += 1
    tally.invalid += run.results is None
    valid = evaluate(checked["valid_when"], scope_of(checked, sizes))
    undecided = checked["verdict"] == "unknown" or valid is None
    tally.unknown += undecided
    if run.results is None:
        return f"false proof: {run.error}" if valid and not undecided else None
    if valid is not None and not valid:
        reason = checked["conflict"][0]["message"] if checked["conflict"] else checked["valid_when"]
        return f"false alarm: Paddle gives {[shape for shape, _ in run.results]}; needed: {reason[:200]}"
    return _compare_results(result_names, run.results, inferred, sizes, tally)


def compare(name, generator, seed, cases, folder):
    exports, refusals = record(name, generator, seed, cases, folder)
    tally = Tally(refusals=refusals)
    alike = defaultdict(list)
    for export in exports:
        alike[tuple(export.symbols) if export.admits_empty else ()].append(export)
    for symbols, group in alike.items():
        options = [f"--dim={symbol}=0..2147483647" for symbol in symbols]
        paths = [export.path for export in group]
        answers = zip(group, ask("check", paths, options), ask("infer", paths, options), strict=True)
        for export, checked, inferred in answers:
            for run in export.runs:
                sizes = {f"{x}_{axis}": size for x, shape in run.shapes.items() for axis, size in enumerate(shape)}
                fault = disagreement(run, export.result_names, checked, inferred, sizes, tally)
                if fault:
                    tally.disagreements.append((export.path, list(run.shapes.values()), fault))
    return tally


def summary_of(path):
    """A saved program on one line, for a report."""

    def plain(attribute):
        value = attribute.get("D")
        return [plain(item) for item in value] if attribute["#"] == "0.a_array" else value

    parts = []
    for node in json.loads(path.read_text())["program"]["regions"][0]["blocks"][0]["ops"]:
        if node["#"] not in ("1.data", "1.fetch", "p"):
            words = [f"%{operand['%']}" for operand in node["I"]]
            words += [f"{a['N']}={plain(a['AT'])}" for a in node["A"] if a["N"] != "place"]
            parts.append(f"{node['#'][2:]}({', '.join(words)})")
    return " ".join(parts)
