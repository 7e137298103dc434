"""Each bad file gets exit 2 and one line with its name and the cause."""

import gzip
import json

import pytest
from format_models import function, model_of, node, paddle_program, reshape_model, tensor
from onnx import TensorProto

GOOD = reshape_model().SerializeToString()
PADDLE = json.dumps(paddle_program(), indent=1).encode()


def calling(*functions):
    return model_of([node(functions[-1].name, ["x"], ["y"], domain="local")], functions=functions)


def call(name, source="a", result="b"):
    return node(name, [source], [result], domain="local")


def tower(height, body):
    floors = [function(f"F{i + 1}", body(f"F{i}")) for i in range(height)]
    return calling(function("F0", [node("Relu", ["a"], ["b"])]), *floors)


def with_constant(**fields):
    return model_of([], outputs=["x"], initializers=[TensorProto(name="c", data_type=TensorProto.INT64, **fields)])


CASES = {
    "empty": (b"", "the file is empty"),
    "blank": (b"\r\n", "the file is empty"),
    "truncated": (GOOD[: len(GOOD) // 2], "truncated"),
    "text": (b"hello, world\n", "neither an ONNX model nor a Paddle program"),
    "zeros": (bytes(100), "neither an ONNX model nor a Paddle program"),
    "lfs": (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "git lfs pull"),
    "page": (b"\n<!DOCTYPE html>", "HTML"),
    "checkpoint": (b"PK\x03\x04\0\0", "PyTorch checkpoint"),
    "gzip": (gzip.compress(GOOD), "gzip"),
    "safetensors": (b'\x08\1\0\0\0\0\0\0{"w":{}}', "safetensors"),
    "pdmodel": (b"\n\x90\x01\x08\x00\x10" + b"\xff" * 9 + b"\x01", "cut short"),
    "config": (b'{"model_type": "bert"}', "not a Paddle program"),
    "cut_json": (b"\n".join(PADDLE.split(b"\n")[:3]), "line 3, column 18: the JSON is truncated"),
    "two_documents": (PADDLE + PADDLE, "more text after"),
    "utf16": (PADDLE.decode().encode("utf-16"), "UTF-16"),
    "cycle": (model_of([node("Relu", ["y"], ["a"]), node("Relu", ["a"], ["y"])]), "cycle"),
    "own_input": (model_of([node("Relu", ["y"], ["y"], "me")]), 'cycle: node "me"'),
    "dangling": (model_of([node("Relu", ["gh\nost"], ["y"], "r")]), 'node "r": its input "gh\\x0aost" is not defined'),
    "no_output": (model_of([]), 'output "y" is not defined'),
    "no_opset": (model_of([], outputs=["x"], opsets=[]), "imports no opset"),
    "rank": (model_of([], [tensor("y", [1] * 65)]), "limit of 64"),
    "short_data": (with_constant(dims=[2], raw_data=bytes(8)), '"c": its shape needs 16 bytes'),
    "negative": (with_constant(dims=[-2]), "the size -2"),
    "overflow": (with_constant(dims=[2**40, 2**40]), "doesn't fit int64"),
    "recursion": (calling(function("F", [call("G")]), function("G", [call("F")])), '"G" calls itself'),
    "doubling": (tower(40, lambda f: [call(f, "a", "t"), call(f, "t", "b")]), "limit of 2000000 nodes"),
    "deep_calls": (tower(100, lambda f: [call(f)]), "nest past the limit of 64"),
    "leak": (calling(function("F", [node("Relu", ["x"], ["b"])])), 'its input "x" is not defined'),
}


def assert_refused(done, path, cause):
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
    assert str(path) in done.stderr
    assert cause in done.stderr.split(str(path), 1)[1]


@pytest.mark.parametrize("name", CASES)
def test_bad_file(shapeproof, tmp_path, name):
    contents, cause = CASES[name]
    path = tmp_path / "model.onnx"
    path.write_bytes(contents if isinstance(contents, bytes) else contents.SerializeToString())
    assert_refused(shapeproof("check", path), path, cause)


def test_missing_file(shapeproof, tmp_path):
    assert_refused(shapeproof("check", tmp_path / "none"), tmp_path / "none", "No such file")


def test_a_strange_path_is_named_once(shapeproof):
    assert shapeproof("check", "two\nlines").stderr.count("two\\x0alines") == 1


def test_folder_without_a_program(shapeproof, tmp_path):
    assert_refused(shapeproof("check", tmp_path), tmp_path, "this folder has no model")
    assert_refused(shapeproof("infer", tmp_path), tmp_path, "no inference.json or model.json")
    (tmp_path / "inference.pdmodel").write_bytes(b"\n\x90\x01\x08\x00\x10" + b"\xff" * 9 + b"\x01")
    assert_refused(shapeproof("check", tmp_path), tmp_path / "inference.pdmodel", "cut short")
