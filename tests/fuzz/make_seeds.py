"""Writes the fuzzers' first inputs, from the tests' own models, into FOLDER/NAME for each fuzzer."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS / "dialects"), str(TESTS / "runtime")]

import format_models  # noqa: E402
import pt2_examples  # noqa: E402
from onnx_diff.catalog import all_generators  # noqa: E402
from onnx_diff.graphs import random_graph  # noqa: E402
from paddle_legacy.builder import build, parsed  # noqa: E402
from paddle_legacy.programs import PROGRAMS  # noqa: E402
from paddle_ops import generators, worker  # noqa: E402

LARGEST_SEED = 16384
CASES_PER_OP = 2
GRAPHS = 30
EXPRESSIONS = [
    "(a + 31) // 32 * 32 - min(b, 3) % 2",
    "a if b > 1 and not c == 2 else max(-b, 9223372036854775807)",
    "1 <= a * b < c or a in (1, 2) or False",
    'shape("y")[-1] == rank("x") + numel("y")',
    'shape("x") != [a, b, c] and True',
]


def large_constant_models():
    """The file reader passes over large tensors, and comes back for the integer ones."""
    indices = np.arange(600, dtype=np.int64)
    for tensor in (
        onnx.numpy_helper.from_array(indices, "at"),
        onnx.helper.make_tensor("at", onnx.TensorProto.INT64, [600], indices << 50),
    ):
        model = onnx.parser.parse_model("""<ir_version: 9, opset_import: ["": 18]> g (float[n] x) => (y) {
            picked = Gather(x, at) y = Add(picked, weight) }""")
        model.graph.initializer.extend([tensor, onnx.numpy_helper.from_array(np.ones((2, 600), np.float32), "weight")])
        yield model


def onnx_models():
    yield from large_constant_models()
    yield from (format_models.reshape_model(), format_models.branching_model(), format_models.function_model())
    for generator in all_generators().values():
        yield from (generator.case(number).model() for number in range(CASES_PER_OP))
    yield from (random_graph(number).model() for number in range(GRAPHS))


def paddle_programs():
    for program in (format_models.paddle_program(), format_models.paddle_control_flow()):
        yield json.dumps(program, separators=(",", ":")).encode()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "program.json"
        for name, generator in generators.all_generators().items():
            if worker.save_program(name, generator, f"{name}/0", path):
                yield path.read_bytes()


def legacy_paddle_programs():
    """Without the exporter's bookkeeping, which is most of a file."""
    for make in PROGRAMS.values():
        program = parsed(build(make)[1])
        for op in (op for block in program.blocks for op in block.ops):
            for attribute in [attribute for attribute in op.attrs if attribute.name.startswith("op_")]:
                op.attrs.remove(attribute)
        program.ClearField("op_version_map")
        yield program.SerializeToString()


def pt2_programs():
    """Whole archives, and their JSON alone, which the fuzzer then packs."""
    programs = [make() for make in pt2_examples.ALL]
    yield from (program.archive() for program in programs)
    yield from (json.dumps(program.document()).encode() for program in [*programs, *pt2_examples.from_rule_cases()])


def write(folder, seeds):
    folder.mkdir(parents=True, exist_ok=True)
    small = [seed for seed in seeds if len(seed) <= LARGEST_SEED]
    for number, seed in enumerate(small):
        (folder / f"seed-{number}").write_bytes(seed)
    print(f"{folder}: {len(small)} seeds")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    write(folder / "onnx", (model.SerializeToString() for model in onnx_models()))
    write(folder / "paddle", paddle_programs())
    write(folder / "pdmodel", legacy_paddle_programs())
    write(folder / "pt2", pt2_programs())
    write(folder / "expression", (text.encode() for text in EXPRESSIONS))
    write(folder / "rules", [(TESTS.parent / "examples" / "custom.rules").read_bytes()])


if __name__ == "__main__":
    main()
