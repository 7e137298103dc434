"""If, Loop and Scan."""

from onnx import TensorProto

from ..catalog import generator

COUNTERS = ("i64", []), ("bool", [])


def declared(c, dims):
    return "f32", [int(dim) if c.chance(0.8) else None for dim in dims]


def some_branch(c, x, dims):
    with c.subgraph() as body:
        kind = c.pick("same", "add", "double", "flatten", "other")
        if kind == "add":
            x = c.node("Add", [x, c.input(c.like(dims))])
        elif kind == "double":
            x = c.node("Concat", [x, x], axis=0)
        elif kind == "flatten":
            x = c.node("Reshape", [x, c.constant([2, -1])])
        elif kind == "other":
            x = c.input(c.dims(0, 2))
        body.outputs = [x, c.ints([c.size()])]
        if kind == "same" and c.chance(0.4):
            body.declared = {0: declared(c, dims)}
    return body.proto


@generator("If", opsets=(11, 13, 16, 21, 25))
def branch(c):
    dims = c.dims(1, 2)
    x = c.input(dims)
    if c.chance(0.2):
        condition = c.input(c.pick([], [c.like(1)]), "bool")
        c.data_may_fail = True
    else:
        condition = c.node(
            c.pick("Less", "Equal"), [c.ints([c.pick(*dims)], shape=c.pick([], [1])), c.scalar(c.between(1, 4))]
        )
    y, size = c.apply([condition], 2, then_branch=some_branch(c, x, dims), else_branch=some_branch(c, x, dims))
    c.reveal(size)
    if c.chance(0.3):
        c.node("Add", [y, x])


def one_trip(c, trip, x, dims):
    """What a loop's body makes of the carried tensor."""
    kind = c.pick("same", "broadcast", "append", "append", "double", "shorten", "transpose", "nest", "look up")
    if kind == "broadcast":
        return c.node("Add", [x, c.input([c.size(), *c.like(dims[1:])] if c.chance(0.3) else c.like(dims))])
    if kind == "append":
        return c.node("Concat", [x, c.input([c.size(), *dims[1:]])], axis=0)
    if kind == "double" and c.chance(0.3):
        return c.node("Concat", [x, c.node("Slice", [x, c.constant([0]), c.constant([3]), c.constant([0])])], axis=0)
    if kind == "shorten":
        return c.node("Slice", [x, c.constant([1]), c.constant([2**62]), c.constant([0])])
    if kind == "transpose" and c.chance(0.3):
        return c.node("Transpose", [x])
    if kind == "nest":
        with c.subgraph(*COUNTERS, "f32") as body:
            body.outputs = [body.inputs[1], c.node("Concat", [body.inputs[2], c.input([1, *dims[1:]])], axis=0)]
        return c.node("Loop", [c.scalar(c.size(greatest=3)), None, x], body=body.proto)
    if kind == "look up":
        return c.node("Add", [x, c.node("Gather", [c.input([c.size(greatest=9)]), trip])])
    return c.node("Relu", [x])


def next_condition(c, kind, going, counter):
    if kind == "for":
        return going
    if kind == "data":
        return c.input([], "bool")
    if kind == "until":
        # These need not end, so the loop has a trip count.
        scaled = c.node("Mul", [counter, c.scalar(c.pick(1, -1, 2, c.size(), -c.size()))])
        tests = [c.node(c.pick("Less", "Greater", "Equal"), [scaled, c.scalar(c.between(-6, 8))]) for _ in range(2)]
        return c.pick(tests[0], c.node("Not", tests[:1]), c.node(c.pick("And", "Or"), tests))
    below = c.node("Less", [counter, c.scalar(c.size(greatest=9))])
    return c.node("And", [below, c.node("Less", [counter, c.constant(c.between(2, 7))])]) if c.chance(0.2) else below


@generator("Loop", opsets=(13, 16, 21, 25), unknown=0.1)
def loop(c):
    dims = c.dims(1, 2)
    kind = c.pick("for", "for", "while", "until", "until", "data")
    c.data_may_fail = kind == "data"
    collects = c.chance(0.2)
    with c.subgraph(*COUNTERS, "f32", ("i64", []), *["f32 sequence"] * collects) as body:
        trip, going, x, counter = body.inputs[:4]
        y = one_trip(c, trip, x, dims)
        counter = c.node("Add", [counter, c.constant(c.between(1, 3))])
        body.outputs = [next_condition(c, kind, going, counter), y, counter]
        if collects:
            body.outputs.append(c.node("SequenceInsert", [body.inputs[4], c.input(dims)]))
        scanned = c.pick(None, None, "trip", "input", "carried")
        if scanned:
            if c.chance(0.7):
                rank = 0 if scanned == "trip" else len(dims)
                body.declared = {len(body.outputs): ("f32", [None] * rank)}
            as_float = c.node("Cast", [trip], to=TensorProto.FLOAT)
            body.outputs.append({"trip": as_float, "input": c.input(dims), "carried": y}[scanned])
    most = c.scalar(c.size() - c.pick(0, 0, 0, 1))
    if kind == "while":
        most = c.pick(None, c.constant(2**63 - 1), most)
    enters = c.pick(None, c.constant(True, "bool"), c.node("Less", [c.constant(1), c.scalar(c.size())]))
    initial = [c.input(dims), c.scalar(c.between(0, 2)), *[c.node("SequenceEmpty", [])] * collects]
    results = c.apply([most, enters, *initial], len(body.outputs) - 1, body=body.proto)
    c.reveal(results[1])
    if collects:
        c.node("ConcatFromSequence", [results[2]], axis=0, new_axis=c.pick(0, 1))


@generator("ChunkedLoop", opsets=(18,), unknown=0.4)
def chunked_loop(c):
    """Cuts an axis into chunks, of which the last may be shorter, and joins them again."""
    length, chunk, listed = c.size(greatest=14), c.between(1, 4), c.chance(0.5)
    x = c.input([length, c.size()])
    stride = chunk + c.pick(0, 0, 0, 1, -1) or 1
    with c.subgraph(*COUNTERS, "f32 sequence" if listed else "f32") as body:
        trip, going, joined = body.inputs
        start = c.node("Mul", [trip, c.constant([stride])])
        end = c.node("Add", [start, c.constant([chunk])])
        part = c.node("Slice", [x, start, end, c.constant([0])])
        joined = c.node("SequenceInsert", [joined, part]) if listed else c.node("Concat", [joined, part], axis=0)
        if c.chance(0.3):
            going = c.node("Less", [c.node("Squeeze", [end]), c.scalar(length)])
        body.outputs = [going, joined]
    trips = c.pick(*[(length + stride - 1) // stride] * 4, length // stride, length // stride + 2)
    empty = c.node("SequenceEmpty", []) if listed else c.node("Slice", [x, c.constant([0]), c.constant([0])])
    y = c.node("Loop", [c.scalar(trips), c.constant(True, "bool"), empty], body=body.proto)
    if listed:
        y = c.node("ConcatFromSequence", [y], axis=0, new_axis=int(c.chance(0.2)))
    c.node("Add", [y, x])


@generator("Scan", unknown=0.1)
def scan(c):
    batch = [c.size(greatest=3)] if c.opset == 8 else []
    length, row = c.size(), c.dims(0, 2)
    count = c.between(1, 2)
    axes = [0 if batch else c.between(0, len(row)) for _ in range(count)]
    inputs = [c.input(c.like([*batch, *row[:axis], length, *row[axis:]])) for axis in axes]
    state = c.input(c.like([*batch, *row]))
    with c.subgraph(*["f32"] * (1 + count)) as body:
        total = c.node("Sum", body.inputs)
        body.outputs = [total, c.node("Concat", [total, total], axis=0) if row and c.chance(0.3) else body.inputs[1]]
        if c.chance(0.3):
            body.declared = {0: declared(c, row)}
            # On a single trip, a declared state may change its shape, which the spec forbids.
            c.skip_when(lambda at: at(length) == 1)
    directions = c.maybe([2 if c.rarely() else c.pick(0, 1) for _ in range(count + c.rarely())])
    if batch:
        lengths = c.maybe(c.ints([c.between(1, max(int(length), 1)) for _ in range(int(batch[0]) + c.rarely())]), 0.3)
        c.apply([lengths, state, *inputs], 2, body=body.proto, num_scan_inputs=count, directions=directions)
        return
    c.apply(
        [state, *inputs],
        2,
        body=body.proto,
        num_scan_inputs=count,
        scan_input_axes=[axis - c.pick(0, len(row) + 1) for axis in axes] if any(axes) else None,
        scan_input_directions=directions,
        scan_output_axes=c.maybe([c.axis(len(row) + 1)]),
        scan_output_directions=c.maybe([c.pick(0, 1)] * (1 + c.rarely())),
    )
