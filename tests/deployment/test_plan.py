import itertools
import math
import random

import pytest
from graphs import GRAPHS, NEVER, UNDECIDED
from measured import Lifetimes, Runtime, evaluate, input_shapes, parsed

POLICIES = {
    "free": ("True", []),
    "fixed": ("True", []),
    "pyramid": ("h % 8 == 0 and w % 8 == 0", ["pad h and w to multiples of 8"]),
    "positions": ("n <= 6", ["cut n at 6"]),
    "window": ("samples >= 5", ["pad samples to at least 5"]),
    "odd": ("n % 4 == 1", ["pad n to 1 more than a multiple of 4"]),
    "cache": ("total >= past + n", ["keep total >= past + n"]),
    "declared": ("True", []),
    "broadcast": ("a == b", ["keep a == b"]),
    "patches": ("h == 6 and w == 6", ["fix h and w at 6"]),
    "quads": ("h % 2 == 0 and w % 2 == 0", ["pad h and w to multiples of 2"]),
    "kept": ("True", []),
}


def grid(names, values):
    return [dict(zip(names, sizes, strict=True)) for sizes in itertools.product(values, repeat=len(names))]


def peak_of(model, values):
    shapes = {name: value.shape for name, value in values.items()}
    return max(Lifetimes(model).live_bytes(shapes, {name: value.itemsize for name, value in values.items()}))


@pytest.mark.parametrize("name", GRAPHS)
def test_the_policy_is_the_plain_one_and_all_its_sizes_run_with_the_stated_peak(shapeproof, saved, name):
    model, path = parsed(GRAPHS[name]), saved(GRAPHS[name])
    plan, runtime = shapeproof.json("plan", path), Runtime(model)
    assert (plan["policy"], plan["policy_in_words"]) == POLICIES[name]
    assert shapeproof("check", path, "--assume", plan["policy"]).returncode == 0
    assert plan["peak_is_exact"] == (name != "kept")
    runs = 0
    for sizes in grid(plan["symbols"], (1, 2, 5, 6, 8, 15, 16)):
        values = runtime.values(input_shapes(model, sizes))
        assert values or not eval(plan["policy"], {}, sizes), sizes
        if values:
            runs += 1
            # NonZero of ones reaches its bound.
            assert evaluate(plan, plan["peak_bytes"], sizes) == peak_of(model, values), sizes
    assert runs


@pytest.mark.parametrize("name", GRAPHS)
def test_the_corners_of_the_profile_run_and_it_warns_if_sizes_between_them_fail(shapeproof, saved, name):
    model, path = parsed(GRAPHS[name]), saved(GRAPHS[name])
    symbols, runtime = list(shapeproof.json("check", path)["symbols"]), Runtime(model)
    profile = shapeproof.json("plan", path, *(f"--dim={symbol}=2..25" for symbol in symbols))["profile"]
    assert profile["suggested"] == []
    for corner in ("min", "opt", "max"):
        assert runtime.values(input_shapes(model, profile[corner]))
    assert all(2 <= profile["min"][s] <= profile["opt"][s] <= profile["max"][s] <= 25 for s in symbols)
    if profile["fails_at"]:
        assert profile["warnings"]
        assert all(profile["min"][s] <= profile["fails_at"][s] <= profile["max"][s] for s in symbols)
        assert not runtime.values(input_shapes(model, profile["fails_at"]))
    if symbols:
        flags = [f"--{corner}-shapes={profile[f'{corner}_shapes']}" for corner in ("min", "opt", "max")]
        assert shapeproof("check", path, *flags).returncode == (1 if profile["fails_at"] else 0)
    assert bool(profile["warnings"]) == (name in ("pyramid", "odd", "cache", "declared", "broadcast", "quads"))


def test_the_text_has_every_part(shapeproof, saved):
    path = saved(GRAPHS["pyramid"])
    done = shapeproof("plan", path, "--dim", "h=20..100,w=64", "--memory", "1MiB", "--maximise", "batch")
    assert done.returncode == 0
    for line in (
        "policy    pad h to multiples of 8",
        "profile   --minShapes=x:1x1x24x64",
        "          --optShapes=x:4x1x48x64",
        "          --maxShapes=x:8x1x96x64",
        "warning   sizes inside the profile fail, such as batch=1 h=25 w=64 at low",
        "weights   16 bytes",
        "          within the profile, every element count fits",
    ):
        assert line in done.stdout.splitlines()
    assert "reached at high" in done.stdout
    assert "runs, and fits in 1 MiB" in done.stdout


def test_a_given_profile_keeps_its_usual_shapes(shapeproof, saved):
    flags = ["--min-shapes=x:1x3x1", "--opt-shapes=x:3x3x77", "--max-shapes=x:4x3x500"]
    profile = shapeproof.json("plan", saved(GRAPHS["free"]), *flags)["profile"]
    assert [f"--{corner}-shapes={profile[f'{corner}_shapes']}" for corner in ("min", "opt", "max")] == flags


def random_graph(seed):
    """Tensors of [a, b, c] that shrink, grow and change type, and whose uses are far apart."""
    draw, lines, names = random.Random(seed), [], ["x"]
    for i in range(14):
        x = draw.choice(names[-4:])
        k, s = draw.randint(1, 3), draw.randint(1, 3)
        lines.append(
            draw.choice(
                [
                    f"v{i} = MaxPool<kernel_shape = [{k}], strides = [{s}], pads = [{k - 1}, 0]>({x})",
                    f"v{i} = Concat<axis = {draw.randrange(3)}>({', '.join([x] * (k + 1))})",
                    f"v{i} = Transpose<perm = {draw.sample(range(3), 3)}>({x})",
                    f"t{i} = Transpose<perm = [0, 2, 1]>({x}) v{i} = MatMul({x}, t{i})",
                    f"t{i} = Cast<to = 11>({x}) v{i} = Cast<to = 1>(t{i})",
                    f"v{i} = Slice({x}, zero, five, last)",
                    f"v{i} = ReduceMax({x}, last)",
                ]
            )
        )
        names.append(f"v{i}")
    constants = "int64[1] zero = {0}, int64[1] five = {5}, int64[1] last = {2}"
    return f"g (float[a, b, 3] x) => (v13, {draw.choice(names[1:-1])}) <{constants}> {{ {' '.join(lines)} }}"


@pytest.mark.parametrize("seed", range(25))
def test_random_graphs_have_the_stated_peak_and_largest_size(shapeproof, saved, seed):
    model, path = parsed(random_graph(seed)), saved(random_graph(seed))
    runtime, sizes = Runtime(model), range(1, 8)
    peaks = {(a, b): peak_of(model, runtime.values({"x": [a, b, 3]})) for a in sizes for b in sizes}
    memory = sorted(peaks.values())[30] + 24
    plan = shapeproof.json("plan", path, "--dim", "a=1..7,b=2..4", "--memory", memory, "--maximise", "a")
    assert plan["weight_bytes"] == 24
    fitting = [a for a in sizes if all(peaks[a, b] + 24 <= memory for b in (2, 3, 4))]
    assert plan["largest"] == ({"a": max(fitting)} if fitting else None)

    plan = shapeproof.json("plan", path)
    assert plan["peak_is_exact"]
    assert {point: evaluate(plan, plan["peak_bytes"], {"a": point[0], "b": point[1]}) for point in peaks} == peaks

    inferred, overflow = shapeproof.json("infer", path), plan["int32_overflow"]

    def too_large(a, b):
        return {
            name
            for name, value in inferred["values"].items()
            if math.prod(evaluate(inferred, str(dim), {"a": a, "b": b}) for dim in value["shape"]) >= 2**31
        }

    a, b = overflow["sizes"].values()
    assert (a, overflow["is_least"]) == (1, True)
    assert overflow["value"] in too_large(a, b)
    assert not too_large(a, b - 1)


def test_the_largest_value_also_runs(shapeproof, saved):
    path = saved(GRAPHS["odd"])
    # The padded input and its copy take 8 * (n + 3) bytes, and the two constants 32.
    for memory, largest in ((32 + 8 * 100, 97), (32 + 8 * 100 - 1, 93), ("1KiB", 121), ("1 kB", 117), ("0.5k", 57)):
        plan = shapeproof.json("plan", path, "--memory", memory, "--maximise", "n")
        assert (plan["largest"], plan["largest_is_exact"]) == ({"n": largest}, True)
    plan = shapeproof.json(
        "plan", saved(GRAPHS["positions"]), "--dim", "batch=2", "--memory", "8GiB", "--maximise", "n"
    )
    assert plan["largest"] == {"n": 6}


def test_nothing_fits_while_another_symbol_has_no_limit(shapeproof, saved):
    done = shapeproof("plan", saved(GRAPHS["free"]), "--memory", "24000", "--maximise", "batch")
    assert done.returncode == 1
    assert "the limit is passed at batch=1 n=1001" in done.stdout
    assert "--dim" in done.stdout


def test_int32_is_decided_at_the_very_limit(shapeproof, saved):
    path = saved(GRAPHS["free"])
    assert shapeproof.json("plan", path, "--dim", "batch=1..2,n=1..357913941")["fits_int32"] is True
    plan = shapeproof.json("plan", path, "--dim", "batch=1..2,n=1..357913942")
    assert plan["fits_int32"] is False
    assert plan["int32_overflow"]["sizes"] == {"batch": 2, "n": 357913942}
    assert not plan["int32_overflow"]["fits_in_profile"]


def test_what_is_computed_from_constants_is_a_weight(shapeproof, saved):
    graph = """g (float[n, 2] x) => (y) <int4[3] packed = {33, 3}, float[2, 2] w = {1, 2, 3, 4}> {
        half = Constant<value = float[1] {0.5}>()
        scaled = Mul(w, half)
        noise = RandomNormal<shape = [2]>()
        [layer] y = Gemm(x, scaled, noise)
    }"""
    plan = shapeproof.json("plan", saved(graph), "--shapes-only")
    assert (plan["weight_bytes"], plan["peak_bytes"], plan["peak_node"]) == (2 + 16 + 4 + 16, "16 * n + 8", "layer")


BRANCH = """g (float[n] x, bool wide) => (y) {
    [choose] y = If(wide) <
        then_branch = a () => (float[1] p) {
            [grow] t = Concat<axis = 0>(x, x, x)
            [rows] r = Reshape(t, pairs)
            s = ReduceSum(r)
            p = Reshape(s, one)
        },
        else_branch = b () => (float[1] q) { [small] q = ReduceSum(x) }>
}""".replace("(y) {", "(y) <int64[2] pairs = {-1, 2}, int64[1] one = {1}> {")


def test_a_branch_counts_in_the_peak_and_in_the_policy(shapeproof, saved):
    path = saved(BRANCH)
    plan = shapeproof.json("plan", path)
    assert plan["policy"] == "n % 2 == 0"
    assert evaluate(plan, plan["peak_bytes"], {"n": 10}) == 4 * (10 + 30 + 30) + 1
    assert (plan["peak_node"], plan["peak_is_exact"]) == ("rows", False)
    plan = shapeproof.json("plan", path, "--value", "wide=0")
    assert (plan["policy"], plan["peak_bytes"], plan["peak_is_exact"]) == ("True", "4 * n + 5", True)


@pytest.mark.parametrize("other", ["q = Reshape(x, four)", "r = Concat<axis = 0>(x, x) q = Reshape(r, three)"])
def test_a_branch_that_the_policy_does_not_serve_is_named(shapeproof, saved, other):
    graph = f"""g (float[n] x, bool c) => (y) <int64[1] three = {{3}}, int64[1] four = {{4}}> {{
        y = If(c) <then_branch = a () => (float[?] p) {{ p = Reshape(x, three) }},
                   else_branch = b () => (float[?] q) {{ {other} }}>
    }}"""
    plan = shapeproof.json("plan", saved(graph))
    assert plan["policy"] == "n == 3"
    assert plan["policy_in_words"][-1].startswith("avoid the branch that is taken when not c")
    assert plan["profile"]["warnings"] == ["sizes inside the profile may fail when not c"]
    plan = shapeproof.json("plan", saved(graph), "--value", "c=1")
    assert (plan["policy_in_words"], plan["profile"]["warnings"]) == (["fix n at 3"], [])


def test_an_input_that_is_not_a_tensor_leaves_no_profile(shapeproof, saved):
    plan = shapeproof.json("plan", saved("g (seq(float[n, 2]) x) => (y) { y = SequenceLength(x) }"))
    assert plan["profile"] is None
    assert {entry["part"]: entry["reason"] for entry in plan["unknown"]}["profile"] == "the input x is not a tensor"


def test_a_short_range_keeps_its_share_of_the_profile(shapeproof, saved):
    path = saved("g (float[batch, n] x, float[batch, total] mask) => (y) { y = Concat<axis = 1>(x, mask) }")
    options = ["--dim", "batch=1..8,n=1..1024,total=1..8192", "--assume", "batch == 1 or n == total"]
    assert shapeproof.json("plan", path, *options)["profile"]["max"] == {"batch": 8, "n": 1024, "total": 1024}


def test_the_fullest_node_is_named_for_the_profile_and_not_for_all_large_sizes(shapeproof, saved):
    path = saved("""g (float[n, 1] x) => (y) <int64[2] times = {1, 5000}, int64[1] last = {1}> {
        [wide] a = Tile(x, times)
        b = ReduceSum(a, last)
        c = Transpose(b)
        [square] y = MatMul(b, c)
    }""")
    assert shapeproof.json("plan", path, "--dim", "n=1..10000")["peak_node"] == "square"
    text = shapeproof("plan", path).stdout
    assert "at the profile's maximum it is 20004 * n bytes, reached at wide" in text


@pytest.mark.parametrize("make", ["SequenceConstruct(x, x)", "SplitToSequence(x)", "SplitToSequence(x, three)"])
def test_a_sequence_counts_all_its_items(shapeproof, saved, make):
    graph = f"g (float[n, 2] x) => (y) <int64 three = {{3}}> {{ items = {make} y = SequenceLength(items) }}"
    plan = shapeproof.json("plan", saved(graph))
    assert plan["peak_is_exact"]
    assert evaluate(plan, plan["peak_bytes"], {"n": 10}) == (240 if "Construct" in make else 160)


def test_a_loop_counts_its_largest_trip(shapeproof, saved):
    graph = """g (float[n] x) => (y) <int64 trips = {3}> {
        grown = Loop(trips, "", x) <body = b (int64 i, bool go, float[?] v) => (bool on, float[?] w) {
            on = Identity(go)
            wide = Concat<axis = 0>(v, v, v, v, v)
            w = ReduceSum(wide)
        }>
        y = Neg(grown)
    }"""
    plan = shapeproof.json("plan", saved(graph))
    assert not plan["peak_is_exact"]
    assert 4 * 6000 <= evaluate(plan, plan["peak_bytes"], {"n": 1000}) <= 4 * 7100


def test_a_size_from_data_has_a_bound_or_makes_the_peak_unknown(shapeproof, saved):
    plan = shapeproof.json("plan", saved(GRAPHS["kept"]))
    assert (plan["peak_bytes"], plan["peak_is_exact"]) == ("24 * batch * n", False)
    assert "upper bound" in shapeproof("plan", saved(GRAPHS["kept"])).stdout

    path = saved("g (int64 count) => (y) <int64 zero = {0}, int64 one = {1}> { [steps] y = Range(zero, count, one) }")
    plan = shapeproof.json("plan", path)
    assert (plan["peak_bytes"], plan["fits_int32"]) == (None, None)
    assert {(entry["part"], entry["node"]) for entry in plan["unknown"]} == {("peak", "steps"), ("int32", "steps")}
    plan = shapeproof.json("plan", path, "--assume", 'shape("y")[0] <= 100')
    assert (plan["peak_bytes"], plan["fits_int32"]) == ("808", True)


def test_a_condition_on_the_data_bounds_a_size(shapeproof, saved):
    path = saved("g (float[n] x, int64[1] k) => (y, places) { y, places = TopK(x, k) }")
    plan = shapeproof.json("plan", path)
    assert (plan["peak_bytes"], plan["peak_is_exact"], plan["fits_int32"]) == ("16 * n + 8", False, True)
    plan = shapeproof.json("plan", path, "--assume", 'shape("y")[0] <= 5')
    assert [evaluate(plan, plan["peak_bytes"], {"n": n}) for n in (2, 100)] == [16 * 2 + 8, 4 * 100 + 12 * 5 + 8]

    path = saved("g (float[n] x, int64[1] count) => (y) { y = ConstantOfShape(count) }")
    plan = shapeproof.json("plan", path, "--assume", '2 * shape("y")[0] <= 3 * n + 1')
    assert [evaluate(plan, plan["peak_bytes"], {"n": n}) for n in (2, 3)] == [8 + 8 + 4 * 3, 12 + 8 + 4 * 5]


def test_too_many_candidates_for_the_peak_become_one_upper_bound(shapeproof, saved):
    count = 1100
    constants = ", ".join(f"int64[1] times{k} = {{{k}}}" for k in range(1, count))
    nodes = " ".join(
        f"a{k} = Tile(x, times{k}) b{k} = Tile(z, times{count - k}) c{k} = Concat<axis = 0>(a{k}, b{k})"
        for k in range(1, count)
    )
    plan = shapeproof.json("plan", saved(f"g (float[n] x, float[m] z) => (x, z) <{constants}> {{ {nodes} }}"))
    assert not plan["peak_is_exact"]
    for n, m in (1, 1), (1, 1000), (1000, 1):
        peak = max(4 * (n + m) + 8 * (k * n + (count - k) * m) for k in range(1, count))
        assert peak <= evaluate(plan, plan["peak_bytes"], {"n": n, "m": m}) <= 2 * peak


def test_an_undecided_model_gets_no_promise(shapeproof, saved):
    done = shapeproof("plan", saved(UNDECIDED))
    assert done.returncode == 3
    assert "odd: there is no rule for my::Mystery" in done.stdout
    plan = shapeproof.json("plan", saved(UNDECIDED))
    assert [plan[key] for key in ("policy", "profile", "peak_bytes", "fits_int32")] == [None] * 4
    done = shapeproof("plan", saved(NEVER))
    assert (done.returncode, "runs at no size" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--memory", "8GiB"], "--maximise"),
        (["--maximise", "batch"], "--memory"),
        (["--memory", "lots", "--maximise", "batch"], "8GiB"),
        (["--memory", "8 furlongs", "--maximise", "batch"], "8GiB"),
        (["--memory", "9999999TiB", "--maximise", "batch"], "limit"),
        (["--memory", "8GiB", "--maximise", "bacth"], "batch"),
    ],
)
def test_bad_options_are_refused_with_the_cause(shapeproof, saved, options, cause):
    done = shapeproof("plan", saved(GRAPHS["free"]), *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
