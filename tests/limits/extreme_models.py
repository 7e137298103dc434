"""Small files that ask for far more than any machine has. Each is in the text syntax of onnx.parser."""

import onnx

STEPS = 200
TERA = 10**12
GIGA = 10**9


def parse(graph):
    return onnx.parser.parse_model('<ir_version: 10, opset_import: ["": 18, "local": 1]>' + graph)


def chain(step, end, start="v0 = Shape(x)", inputs="float[n] x", steps=STEPS):
    """Repeats `step`, which makes NEXT from LAST. `end` uses the last one."""
    nodes = [step.replace("LAST", f"v{i}").replace("NEXT", f"v{i + 1}") for i in range(steps)]
    constants = " ".join(f"c{i} = Constant<value = int64[1] {{{i}}}>()" for i in range(4))
    return parse(f"g ({inputs}) => (y) {{ {constants} {start} {' '.join(nodes)} {end.replace('LAST', f'v{steps}')} }}")


def numbers(step, **options):
    """A chain of numbers whose last decides whether the graph runs."""
    return chain(step, "y = Reshape(x, LAST)", **options)


def with_constant(graph, **fields):
    model = parse(graph)
    model.graph.initializer.add(name="big", dims=[TERA], data_type=onnx.TensorProto.INT64, **fields)
    return model


def huge_constant_without_data():
    return with_constant("g (float[n] x) => (y) { y = Reshape(x, big) }")


def huge_external_constant():
    location = [onnx.StringStringEntryProto(key="location", value="absent.bin")]
    graph = "g (float[n] x) => (y) { y = Reshape(x, big) }"
    return with_constant(graph, data_location=onnx.TensorProto.EXTERNAL, external_data=location)


def huge_sparse_constant():
    model = parse("g (float[n] x) => (y) { y = Reshape(x, big) }")
    values, indices = (onnx.helper.make_tensor(name, onnx.TensorProto.INT64, [1], [1]) for name in ("big", "at"))
    model.graph.sparse_initializer.add(values=values, indices=indices, dims=[TERA])
    return model


def huge_computed(nodes):
    return parse(f"""g (float[n] x) => (y) <int64[1] size = {{{TERA}}}, int64 zero = {{0}}, int64 one = {{1}},
        int64 count = {{{TERA}}}, int64[1] unit = {{1}}> {{ {nodes} y = Reshape(x, big) }}""")


def long_loop(body):
    return parse(f"""g (float[n] x) => (y) <int64 trips = {{{GIGA}}}, int64[2] thirds = {{-1, 3}}> {{
        last = Loop<body = b (int64 i, bool go, float[?] v) => (bool on, float[?] w) {{ on = Identity(go) {body} }}>
            (trips, "", x)
        y = Reshape(last, thirds)
    }}""")


def functions(bodies):
    head = '<domain: "local", opset_import: ["": 18, "local": 1]>'
    return parse(
        "g (float[n] x) => (y) { y = local.f0(x) }"
        + "".join(f"{head} f{i} (a) => (b) {{ {body} }}" for i, body in enumerate(bodies))
    )


PAIR = {"inputs": "float[n] x, float[m] z", "start": "v0 = Shape(x) m = Shape(z)"}

# The words that the refusal, or a reason for the unknown verdict, must have.
PAST_A_LIMIT = {
    "constant-without-data": (huge_constant_without_data, "limit|elements"),
    "constant-external": (huge_external_constant, "limit"),
    "constant-sparse": (huge_sparse_constant, "limit"),
    "constant-filled": (lambda: huge_computed("big = ConstantOfShape<value = int64[1] {1}>(size)"), "limit"),
    "constant-range": (lambda: huge_computed("big = Range(zero, count, one)"), "limit"),
    "constant-tiled": (lambda: huge_computed("big = Tile(unit, size)"), "limit"),
    "constant-expanded": (lambda: huge_computed("big = Expand(unit, size)"), "limit"),
    "loop-doubling": (lambda: long_loop("w = Concat<axis = 0>(v, v)"), "loop|trip"),
    "function-recursive": (lambda: functions(["b = local.f0(a)"]), "recursive|calls itself"),
    "function-mutual": (lambda: functions(["b = local.f1(a)", "b = local.f0(a)"]), "recursive|calls itself"),
    "function-doubling": (
        lambda: functions([*(f"t = local.f{i}(a) b = local.f{i}(t)" for i in range(1, 41)), "b = Relu(a)"]),
        "limit of 2000000 nodes",
    ),
    "function-deep": (lambda: functions([*(f"b = local.f{i}(a)" for i in range(1, 99)), "b = Relu(a)"]), "limit of 64"),
    "sum": (lambda: numbers("NEXT = Add(LAST, LAST)"), "limit|64 bits"),
    "square": (lambda: numbers("NEXT = Mul(LAST, LAST)"), "limit|64 bits"),
    "square-of-sum": (lambda: numbers("tNEXT = Add(LAST, m) NEXT = Mul(tNEXT, tNEXT)", **PAIR), "limit|64 bits"),
    "shape-concat": (lambda: numbers("NEXT = Concat<axis = 0>(LAST, LAST)"), "limit|64 bits"),
    "tensor-concat": (
        lambda: chain("NEXT = Concat<axis = 0>(LAST, LAST)", "y = Add(LAST, x)", start="v0 = Relu(x)"),
        "limit|64 bits",
    ),
    "rank": (
        lambda: chain("NEXT = Unsqueeze(LAST, c0)", "y = Add(LAST, x)", start="v0 = Relu(x)"),
        "rank.* limit|limit on rank",
    ),
    "divisions": (
        lambda: numbers(
            "aNEXT = Div(LAST, c2) bNEXT = Div(LAST, c3) cNEXT = Add(aNEXT, bNEXT) NEXT = Add(cNEXT, v0)", steps=700
        ),
        "limit",
    ),
    "divisions-by-symbols": (
        lambda: numbers("aNEXT = Div(LAST, m) bNEXT = Mod(m, LAST) NEXT = Add(aNEXT, bNEXT)", steps=700, **PAIR),
        "limit",
    ),
    "broadcasts": (
        lambda: chain(
            "aNEXT = Slice(LAST, c0, far, c0, c2) bNEXT = Slice(LAST, c0, far, c0, c3) cNEXT = Add(aNEXT, z) "
            "dNEXT = Add(bNEXT, x) NEXT = Concat<axis = 0>(cNEXT, dNEXT)",
            "y = Add(LAST, w)",
            start=f"far = Constant<value = int64[1] {{{TERA}}}>() v0 = Relu(x)",
            inputs="float[n] x, float[m] z, float[k] w",
        ),
        "limit",
    ),
    "broadcasts-of-many": (
        lambda: chain(
            "aNEXT = Add(LAST, xNEXT) NEXT = Concat<axis = 0>(aNEXT, LAST)",
            "y = Relu(LAST)",
            start="v0 = Relu(x)",
            inputs=", ".join(["float[n] x", *(f"float[n{i}] xv{i + 1}" for i in range(STEPS))]),
        ),
        "limit|64 bits",
    ),
}


def hard_nonlinear():
    """Needs n >= 5, which is easy, and then a**3 + b**3 == c**3, which no solver settles."""
    cubes = " ".join(f"s{v} = Shape({v}) q{v} = Mul(s{v}, s{v}) k{v} = Mul(q{v}, s{v})" for v in "xyz")
    return parse(f"""g (float[a] x, float[b] y, float[c] z, float[n] w) => (r, fifth) <int64 four = {{4}}> {{
        fifth = Gather(w, four) {cubes}
        sum = Add(kx, ky) filled = ConstantOfShape(sum) r = Reshape(filled, kz)
    }}""")


def endless_rewriting():
    """One of its facts removes a product from the condition of the last broadcast, and another puts it back."""
    model = parse("""g (float[n, m, n, n] x, float[n, k, n, n] z) => (y)
        <int64[1] zero = {0}, int64[1] two = {2}, int64[1] four = {4}> {
        product = Mul(x, z) flat = Flatten(product) count = Shape<start = 1>(flat)
        rows = Div(count, four) target = Concat<axis = 0>(zero, rows, four) folded = Reshape(flat, target)
        first = Shape<end = 1>(folded) odd = Mod(first, two) wanted = Concat<axis = 0>(odd, stranger)
        y = Expand(flat, wanted)
    }""")
    model.graph.initializer.add(name="stranger", dims=[1], data_type=onnx.TensorProto.INT64)
    return model


def unfolding_product(axes):
    """It requires `p == 4 * (p // 63)` of a product, which as a rewriting would unfold without end."""
    return parse(f"""g (float[n, m, m, n] x, float[n, m, n, n] z) => (y)
        <int64[1] zero = {{0}}, int64[1] one = {{1}}, int64[1] two = {{2}}, int64[1] four = {{4}},
         int64[1] many = {{63}}, int64[1] back = {{-2}}, int64 first = {{0}}> {{
        product = Mul(x, z) flat = Flatten(product) count = Shape<start = 1>(flat)
        rows = Div(count, many) target = Concat<axis = 0>(zero, rows, four) folded = Reshape(flat, target)
        leading = Shape<end = {axes}>(folded) odd = Mod(leading, two) wanted = Concat<axis = 0>(odd, one)
        wide = Expand(flat, wanted) column = Gather<axis = 1>(wide, first)
        head = Slice(product, zero, count, two, one) whole = Shape(product) same = Reshape(head, whole)
        length = Shape(column) tail = Slice(column, back, length, zero, two) y = Add(product, tail)
    }}""")
