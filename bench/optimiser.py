"""Runs examples/optimise.py on a folder of models, checks each result, and counts nodes beside onnxslim.

Each NAME.onnx needs its recorded runs beside it, in NAME.json or NAME.json.gz. Prints a Markdown table.
"""

import argparse
import gzip
import json
import math
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import onnxslim
from numpy.typing import NDArray
from onnx import helper, numpy_helper

import shapeproof

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "examples"))
from graph_edits import operation_count, tensors
from optimise import optimise

Arrays = dict[str, NDArray[Any]]


def fill_weights(model: onnx.ModelProto, random: np.random.Generator) -> None:
    """Replaces external weights by random ones that keep activations finite. A vector may be a variance."""
    for tensor in tensors(model):
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            values: NDArray[Any] = random.random(tuple(tensor.dims), np.float32)
            values = (values - 0.5) * 2 / math.sqrt(math.prod(tensor.dims[1:])) if values.ndim > 1 else (values + 1) / 2
            dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
            tensor.CopyFrom(numpy_helper.from_array(values.astype(dtype), tensor.name))


def small_sizes(path: Path) -> list[dict[str, int]]:
    """Three sizes that run: the least recorded one and two more small ones. The solver makes up for a lack."""
    plain = path.with_suffix(".json")
    text = plain.read_bytes() if plain.exists() else gzip.decompress(path.with_suffix(".json.gz").read_bytes())
    valid = {tuple(run["sizes"].items()) for run in json.loads(text)["runs"] if run["ok"]}
    ordered = sorted(valid, key=lambda sizes: (math.prod(size for _, size in sizes), sizes))
    third = max(len(ordered) // 3, 2)
    chosen = [dict(ordered[index]) for index in sorted({0, third // 2, third}) if index < len(ordered)]
    while len(chosen) < 3:
        others = [" or ".join(f"{name} != {size}" for name, size in sizes.items()) for sizes in chosen]
        if not (witness := shapeproof.check(path, assume=others).witness):
            break
        chosen.append(witness)
    return chosen


def random_inputs(model: onnx.ModelProto, sizes: dict[str, int], random: np.random.Generator) -> Arrays:
    fixed = shapeproof.Analysis(dims=sizes)
    weights = {tensor.name for tensor in model.graph.initializer}
    inputs = {}
    for value in (value for value in model.graph.input if value.name not in weights):
        tensor = value.type.tensor_type
        shape = [int(fixed.simplify(dim.dim_param or dim.dim_value)) for dim in tensor.shape.dim]
        dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        inputs[value.name] = (random.random(shape) if dtype.kind == "f" else random.random(shape) < 0.8).astype(dtype)
    return inputs


def outputs(model: onnx.ModelProto, feeds: list[Arrays]) -> Iterator[list[NDArray[Any]]]:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    return (session.run(None, feed) for feed in feeds)


def identical(before: list[NDArray[Any]], after: list[NDArray[Any]]) -> bool:
    """Outputs that overflowed would be equal whatever the graph did, so they don't count."""
    pairs = zip(before, after, strict=True)
    return all(a.dtype == b.dtype and np.array_equal(a, b) and np.isfinite(a).all() for a, b in pairs)


def slim_into(model: onnx.ModelProto, path: Path, seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    onnx.save(onnxslim.slim(model), path)


def slimmed(model: onnx.ModelProto, seconds: int) -> onnx.ModelProto | str:
    """onnxslim's result with its default settings, or why there is none."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "slim.onnx")
        process = multiprocessing.get_context("fork").Process(target=slim_into, args=(model, path, seconds))
        process.start()
        process.join()
        return onnx.load(path) if process.exitcode == 0 else "failed" if process.exitcode == 1 else "cut off"


def measure(path: Path, slim_seconds: int) -> tuple[list[int | str], bool]:
    """A row of the table, and whether the result passed both checks."""
    random = np.random.default_rng(0)
    before = onnx.load(path, load_external_data=False)
    fill_weights(before, random)
    after = onnx.ModelProto()
    after.CopyFrom(before)
    start = time.process_time()
    analysis = shapeproof.Analysis(path)
    optimise(after, analysis)
    seconds = time.process_time() - start

    comparison = shapeproof.compare(before, after)
    decided = analysis.check().verdict != "unknown"
    feeds = [random_inputs(before, sizes, random) for sizes in small_sizes(path)]
    same = sum(map(identical, outputs(before, feeds), outputs(after, feeds)))
    passed = same == 3 and (comparison.proved or (not decided and comparison.outcome == "unknown"))

    nodes = operation_count(before.graph)
    row: list[int | str] = [path.stem, nodes, nodes - operation_count(after.graph)]
    slim = slimmed(before, slim_seconds) if slim_seconds else "not run"
    if isinstance(slim, str):
        row += [slim, ""]
    else:
        row.append(nodes - operation_count(slim.graph))
        optimise(slim, shapeproof.Analysis(slim))
        row.append(nodes - operation_count(slim.graph))
    outcome = comparison.outcome if decided else f"{comparison.outcome}; original undecided"
    return [*row, outcome, comparison.accepts_more, f"{same} of {len(feeds)}", f"{seconds:.2f}"], passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", help="folders or models")
    parser.add_argument("--slim-seconds", type=int, default=30, help="onnxslim's CPU time a model; 0 leaves it out")
    arguments = parser.parse_args()
    print("| Model | Nodes | This pass | onnxslim | Both | `compare` | Accepts more | Same outputs | CPU s |")
    print("|---|--:|--:|--:|--:|---|---|---|--:|", flush=True)
    complete, failed = [], []
    for path in (model for given in arguments.paths for model in sorted(given.glob("*.onnx")) or [given]):
        row, passed = measure(path, arguments.slim_seconds)
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if not passed:
            failed.append(path.stem)
        if isinstance(row[3], int):
            complete.append([int(count) for count in row[1:5]])
    if complete:
        totals = " | ".join(str(sum(column)) for column in zip(*complete, strict=True))
        print(f"| **the {len(complete)} that onnxslim finished** | {totals} | | | | |")
    if failed:
        sys.exit(f"these failed a check: {', '.join(failed)}")


if __name__ == "__main__":
    main()
