"""Small irregular graphs whose cost is apt to grow faster than their size. bench/cliffs.py times their kinds."""

import pytest
from extreme_models import chain, parse


@pytest.fixture
def answer(shapeproof, tmp_path):
    def ask(command, model):
        (tmp_path / "model.onnx").write_bytes(model.SerializeToString())
        return shapeproof.json(command, tmp_path / "model.onnx", "--shapes-only")

    return ask


def runs_at(checked, **sizes):
    assert checked["verdict"] == "conditional", checked["unknown"]
    for name, text in checked["definitions"].items():
        sizes[name] = eval(text, {}, sizes)
    return eval(checked["valid_when"], {}, sizes)


def constant(name, *values):
    return f"{name} = Constant<value = int64[{len(values)}] {{{', '.join(map(str, values))}}}>()"


def test_a_long_else_if(answer):
    count = 30
    rest = "r30 = Relu(x)"
    for i in reversed(range(count)):
        then = f"t{i} () => (a{i}) {{ {constant(f'w{i}', -1, 2 + i % 3)} f{i} = Reshape(x, w{i}) a{i} = Relu(x) }}"
        rest = f"""{constant(f"k{i}", 8 * i + 8)} c{i} = Less(s, k{i})
            r{i} = If<then_branch = {then}, else_branch = e{i} () => (r{i + 1}) {{ {rest} }}>(c{i})"""
    checked = answer("check", parse(f"g (float[n] x) => (r0) {{ s = Shape(x) {rest} }}"))
    for n in range(1, 300):
        assert runs_at(checked, n=n) == (n >= 8 * count or n % (2 + n // 8 % 3) == 0)


def test_many_excluded_values(answer):
    nodes = " ".join(f"{constant(f'k{i}', 3 * i + 2)} d{i} = Sub(s, k{i}) q{i} = Div(s, d{i})" for i in range(100))
    checked = answer("check", parse(f"g (float[n] x) => (q0) {{ s = Shape(x) {nodes} }}"))
    assert [n for n in range(1, 400) if not runs_at(checked, n=n)] == list(range(2, 300, 3))


def test_a_sum_of_many_slices(answer):
    count = 120
    ends = " ".join(constant(f"k{i}", 4 * i) for i in range(count + 1))
    nodes = " ".join(f"p{i} = Slice(x, k{i}, k{i + 1}) v{i} = Add(v{i - 1}, p{i})" for i in range(1, count))
    checked = answer("check", parse(f"g (float[n] x) => (v{count - 1}) {{ {ends} v0 = Slice(x, k0, k1) {nodes} }}"))
    assert [n for n in range(1, 4 * count + 2) if runs_at(checked, n=n)] == [1, 4 * count - 3, 4 * count, 4 * count + 1]


def nested_loops(depth, innermost):
    body = innermost.replace("IN", f"v{depth}").replace("OUT", f"w{depth}")
    for i in range(depth, 0, -1):
        body = f"""w{i - 1} = Loop<body = b{i} (int64 i{i}, bool go{i}, float[?] v{i}) => (bool on{i}, float[?] w{i})
            {{ on{i} = Identity(go{i}) {body} }}>(trips, "", v{i - 1})"""
    return parse(f"g (float[n] v0, float[t] z) => (w0) {{ s = Shape(z) trips = Squeeze(s) {body} }}")


def test_deeply_nested_loops_have_a_closed_form(answer):
    inferred = answer("infer", nested_loops(10, "OUT = Concat<axis = 0>(IN, z)"))
    [length] = inferred["values"]["w0"]["shape"]
    assert eval(length, {"n": 5, "t": 3}) == 5 + 3**11


def test_the_innermost_of_many_loops_keeps_its_requirement(answer):
    checked = answer("check", nested_loops(10, f"{constant('pairs', -1, 2)} f = Reshape(IN, pairs) OUT = Relu(IN)"))
    assert checked["valid_when"] == "n % 2 == 0"


def test_the_least_witness_of_a_wide_concat(answer):
    names = [f"x{i}" for i in range(100)]
    inputs = ", ".join(f"float[n{name}] {name}" for name in names)
    nodes = f"{constant('rows', -1, 8)} joined = Concat<axis = 0>({', '.join(names)}) y = Reshape(joined, rows)"
    checked = answer("check", parse(f"g ({inputs}) => (y) {{ {nodes} }}"))
    assert list(checked["witness"].values()) == [1] * 99 + [5]


def test_a_long_chain_of_broadcasts(answer):
    count = 200
    inputs = ", ".join(f"float[n{i}] xv{i}" for i in range(count + 1))
    checked = answer("check", chain("NEXT = Add(LAST, xNEXT)", "y = Relu(LAST)", "v0 = Relu(xv0)", inputs, count))
    ones = {f"n{i}": 1 for i in range(count + 1)}
    assert runs_at(checked, **ones | {"n3": 5, "n200": 5})
    assert not runs_at(checked, **ones | {"n3": 5, "n200": 6})


def test_the_answer_does_not_depend_on_how_far_apart_two_like_nodes_are(answer):
    def shape_with_gap(gap):
        between = " ".join(f"f{i} = LeakyRelu<alpha = {i}.0>(x)" for i in range(gap))
        nodes = f"""s = Shape(x) a = Cast<to = 1>(s) {between} b = Cast<to = 1>(s)
            r = If<then_branch = t () => (u) {{ u = Identity(a) }}, else_branch = e () => (v) {{ v = Identity(b) }}>(c)
            length = Cast<to = 7>(r) y = ConstantOfShape(length)"""
        return tuple(answer("infer", parse(f"g (float[n] x, bool c) => (y) {{ {nodes} }}"))["values"]["y"]["shape"])

    assert len({shape_with_gap(gap) for gap in (0, 20, 20, 1100, 4000)}) == 1
