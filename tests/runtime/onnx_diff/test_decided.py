"""Answers that must be decided, which the generators would also accept as unknown, and what they can't draw."""

import json
import subprocess

import numpy as np
import onnx
import pytest

from .answers import evaluate, program, scope_of
from .case import Case
from .generators.searches import END, prompt_decoder
from .operands import MICROSOFT
from .runtime import Runtime, open_session


@pytest.fixture
def ask(tmp_path):
    def document(command, model, *options):
        onnx.save(model, tmp_path / "model.onnx")
        words = [program(), command, tmp_path / "model.onnx", "--json", *options]
        return json.loads(subprocess.run(words, capture_output=True, check=False).stdout)

    return document


def parsed(graph):
    opsets = '"": 18, "com.microsoft.nchwc": 1'
    return onnx.parser.parse_model(f"<ir_version: 10, opset_import: [{opsets}]> g {graph}")


def size_through(nodes):
    """`nodes` make the float `r` of the size `f`."""
    return parsed(
        f"(float[n] x) => (y) {{ s = Shape (x) f = Cast <to = 1> (s) {nodes} k = Cast <to = 7> (r) "
        "y = ConstantOfShape (k) }"
    )


@pytest.mark.parametrize(("op", "rounding"), [("Floor", np.floor), ("Ceil", np.ceil), ("Round", np.rint)])
def test_a_square_root_is_exact_on_both_sides_of_every_step(ask, op, rounding):
    infer = ask("infer", size_through(f"q = Sqrt (f) r = {op} (q)"))
    greatest = 2**20 if op == "Round" else 2**24
    steps = (root * root + offset for root in range(1, 4097) for offset in (-1, 0, 1, root, root + 1))
    for n in (n for n in steps if 1 <= n <= greatest):
        said = evaluate(infer["values"]["y"]["shape"][0], scope_of(infer, {"n": n}))
        assert said == rounding(np.sqrt(np.float32(n))), n


def test_the_next_power_of_two_is_exact_unless_kernels_differ(ask):
    nodes = """two = Constant <value_float = 2.0> () unit = Log (two) l = Log (f) q = Div (l, unit) c = Ceil (q)
        r = Pow (two, c)"""
    infer = ask("infer", size_through(nodes))
    for n in range(1, 9000):
        said = evaluate(infer["values"]["y"]["shape"][0], scope_of(infer, {"n": n}))
        assert said == (None if n == 8192 else 1 << (n - 1).bit_length())


@pytest.mark.parametrize(("type", "dtype"), [("float", np.float32), ("double", np.float64)])
def test_the_runtime_rounds_the_logarithms_of_small_powers_of_two_correctly(type, dtype):
    session = open_session(parsed(f"({type}[n] x) => (y) {{ y = Log (x) }}").SerializeToString())
    for power in range(13):
        assert (session.run(None, {"x": np.full(67, 2**power, dtype)})[0] == dtype(np.log(2.0**power))).all()


def test_float16_is_not_rounded_between_ops_of_a_saved_model(ask):
    model = parsed(
        "(float[n] x) => (y) { s = Shape (x) f = Cast <to = 10> (s) r = Sqrt (f) k = Cast <to = 7> (r) "
        "y = ConstantOfShape (k) }"
    )
    with Runtime() as runtime:
        assert runtime.run(model.SerializeToString(), {"x": np.ones(70000, np.float32)}).status == "ran"
    assert ask("check", model, "--dim", "n=70000")["verdict"] == "unknown"
    assert ask("check", model, "--dim", "n=1..60000")["verdict"] == "always"


def test_a_position_table_limits_the_prompt_and_is_a_data_condition_on_the_rest(ask):
    c = Case("positions", "GreedySearch", MICROSOFT, (1,))
    decoder = prompt_decoder(c.constant(np.zeros((8, 4)), "f32"))
    c.apply([c.input([1, c.symbol(2)], "i32", 2), c.constant([20], "i32")], decoder=decoder, **END)
    check = ask("check", c.model())
    assert check["valid_when"] == "s0 <= 8"
    assert any("-8..7" in condition["message"] for condition in check["data_conditions"])


@pytest.mark.parametrize("padded", [24, 32])
def test_the_filters_show_the_block_that_a_model_was_optimised_for(ask, padded):
    ones = ", ".join("1" * padded * padded)
    model = parsed(
        f"(float[1, 24, h, w] x) => (y) <float[{padded}, {padded}, 1, 1] k = {{{ones}}}> {{"
        "b = com.microsoft.nchwc.ReorderInput (x) y = com.microsoft.nchwc.Conv (b, k) }"
    )
    assert ask("check", model)["verdict"] == "always"
    assert ask("infer", model)["values"]["b"]["shape"][1] == padded
