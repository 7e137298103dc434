"""What the runtime refuses, and what annotations break, as Python sees it."""

import onnx

import shapeproof


def model_of(text):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 18]> g {text}')


def convolution(element):
    return model_of(f"({element}[1, 1, n] x, {element}[1, 1, 3] w) => (y) {{ [conv] y = Conv (x, w) }}")


def test_a_refused_model_keeps_its_answer_about_sizes():
    result = shapeproof.check(convolution("double"))
    assert result.verdict == "never"
    assert [(refusal.kind, refusal.place.node) for refusal in result.refusals] == [("no_kernel", "conv")]
    assert result.once_loaded.valid_when == "n >= 3"
    assert shapeproof.check(convolution("double"), shapes_only=True).valid_when == "n >= 3"


def test_compare_refutes_a_conversion_that_is_refused():
    comparison = shapeproof.compare(convolution("float"), convolution("double"))
    assert comparison.outcome == "refuted"
    assert comparison.refusals[0].kind == "no_kernel"
    assert shapeproof.results.TypeChange(True, "x", "float32", "float64") in comparison.type_changes


def test_one_name_on_two_sizes_is_not_promised():
    nodes = "p = Neg (a) q = Neg (p) r = Neg (b) s = Neg (r) y = Concat <axis = 0> (q, s)"
    declared = "float[k] p, float[k] q, float[k] r, float[k] s"
    result = shapeproof.check(model_of(f"(float[n] a, float[m] b) => (y) <{declared}> {{ {nodes} }}"))
    assert result.verdict == "unknown"
    assert [eval(result.certain_when, {"n": 2, "m": m}) for m in (1, 2, 3)] == [False, True, False]
    assert {fault.value for fault in result.annotations} == {"r", "s"}
