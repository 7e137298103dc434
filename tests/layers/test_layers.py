"""The sources keep their layers, and the checker notices each way of breaking them."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

HEADERS = {
    "include/shapeproof/model.h": "",
    "src/support/text.h": "",
    "src/solver/solver.h": '#include "solver/z3/backend.h"',
    "src/solver/z3/backend.h": "",
    "src/solver/z3/encoder.h": "#include <z3.h>",
    "src/solver/z3/check.h": '#include "solver/z3/encoder.h"',
    "src/op/op.h": "",
    "src/engine/engine.h": "",
    "src/dialects/list.h": "",
    "src/dialects/onnx/dialect.h": "",
    "src/api/access.h": "",
    "src/cli/command.h": "",
    "rules/values/contents.h": "",
    "rules/tensor/tile.h": "",
    "rules/onnx/families.h": "",
}


def check(root):
    command = [sys.executable, ROOT / "scripts" / "check_layers.py", root]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check_with(folder, path, line):
    for name, text in (HEADERS | {path: f"// The first line.\n{line}\n"}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return check(folder)


def test_the_sources_keep_their_layers():
    done = check(ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("path", "line", "fault"),
    [
        ("src/dim/a.cpp", '#include "engine/engine.h"', "src/dim must not include src/engine"),
        ("src/dim/syntax/a.h", "#  include <engine/engine.h>", "src/dim must not include src/engine"),
        ("src/dim/a.cpp", '#include "../engine/engine.h"', "src/dim must not include src/engine"),
        ("src/dim/a.cpp", '#include "src/engine/engine.h"', "src/dim must not include src/engine"),
        ("src/engine/a.cpp", '#include "rules/tensor/tile.h"', "must not include rules/tensor"),
        ("rules/values/a.cpp", '#include "rules/tensor/tile.h"', "must not include rules/tensor"),
        ("rules/tensor/a.cpp", '#include "solver/solver.h"', "must not include src/solver"),
        ("rules/onnx/a.cpp", '#include "engine/engine.h"', "must not include src/engine"),
        ("rules/paddle/nn/a.cpp", '#include "rules/onnx/families.h"', "must not include rules/onnx"),
        ("src/dialects/paddle/a.cpp", '#include "dialects/onnx/dialect.h"', "must not include src/dialects/onnx"),
        ("src/dialects/paddle/a.cpp", '#include "dialects/list.h"', "must not include src/dialects"),
        ("src/api/a.cpp", '#include "dialects/onnx/dialect.h"', "must not include src/dialects/onnx"),
        ("src/cli/a.cpp", '#include "api/access.h"', "must not include src/api"),
        ("src/report/a.cpp", '#include "cli/command.h"', "must not include src/cli"),
        ("include/shapeproof/a.h", '#include "support/text.h"', "must not include src/support"),
        ("src/solver/a.cpp", "#include <z3++.h>", "brings in Z3"),
        ("src/solver/a.cpp", '#include "solver/z3/check.h"', "brings in Z3"),
        ("src/engine/a.cpp", "bool is_paddle();", "is_paddle names a format"),
        ("src/query/a.cpp", "struct OnnxLoader;", "OnnxLoader names a format"),
        ("src/query/a.cpp", "int n = 1'000; bool like_ort; int m = 1'000;", "like_ort names a format"),
        ("src/compare/a.cpp", 'auto name = "aten::randn";', '"aten::randn" names a format'),
        ("src/graph/a.cpp", 'auto words = "see // the ONNX spec";', "names a format"),
        ("src/cli/a.cpp", 'bool is_model = path.ends_with(".onnx");', '".onnx" names a format'),
        ("rules/paddle/a.cpp", "void as_onnx_does();", "as_onnx_does names a format"),
    ],
)
def test_a_fault_is_reported_with_its_line(tmp_path, path, line, fault):
    done = check_with(tmp_path, path, line)
    assert done.returncode == 1
    assert fault in done.stdout
    assert all(report.startswith(f"{path}:2: ") for report in done.stdout.splitlines())


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("src/engine/a.cpp", '#include "solver/solver.h"'),
        ("rules/tensor/a.cpp", '#include "rules/values/contents.h"'),
        ("src/dialects/onnx/a.cpp", '#include "rules/onnx/families.h"'),
        ("src/dialects/list.cpp", '#include "dialects/onnx/dialect.h"'),
        ("src/cli/a.cpp", '#include "shapeproof/model.h"'),
        ("src/cli/a.cpp", 'auto help = "An ONNX file";'),
        ("rules/tensor/a.cpp", "void concatenate_and_sort();  // as ONNX does"),
    ],
)
def test_what_keeps_the_layers_passes(tmp_path, path, line):
    done = check_with(tmp_path, path, line)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("folder", ["src/extras", "src/dialects/tflite", "rules"])
def test_a_new_folder_must_be_given_its_place(tmp_path, folder):
    done = check_with(tmp_path, f"{folder}/a.cpp", "")
    assert done.returncode == 1
    assert f"{folder} is no layer" in done.stdout
