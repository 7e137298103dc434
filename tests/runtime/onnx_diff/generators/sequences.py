"""Sequence ops. A sequence shows through its length and its items."""

from ..catalog import generator


def some_sequence(c, least_rank=1):
    """Listed items, or the chunks of a tensor. Gives it, its drawn length and its items' dims."""
    dims = c.dims(least_rank, 3)
    if c.chance(0.1):
        return c.node("SequenceEmpty", []), 0, dims
    if c.chance(0.5) or not dims:
        items = [
            c.input([c.size() if axis == 0 and c.chance(0.3) else c.like(dim) for axis, dim in enumerate(dims)])
            for _ in range(c.between(1, 3))
        ]
        return c.node("SequenceConstruct", items), len(items), dims
    chunk = c.pick(None, 1, 2, 3)
    sequence = c.node("SplitToSequence", [c.input(dims), chunk and c.constant(chunk)])
    return sequence, -(-int(dims[0]) // (chunk or 1)), dims


def position(c, length):
    value = c.pick(length, length + 1, -length - 1) if c.rarely() else c.between(-length, max(length - 1, 0))
    return c.scalar(value, c.pick("i64", "i32"))


def show(c, sequence, length):
    c.reveal(c.node("SequenceLength", [sequence]))
    if length > 0:
        c.node("SequenceAt", [sequence, c.scalar(c.between(-length, length - 1))])


@generator("SequenceEmpty")
def sequence_empty(c):
    empty = c.apply([], dtype=c.pick(None, 1, 7))
    show(c, c.node("SequenceInsert", [empty, c.input(c.dims(0, 2), c.pick("f32", "f32", "i64"))]), 1)


@generator("SequenceConstruct")
def sequence_construct(c):
    items = [c.input(c.dims(0, 2), "i32" if c.rarely() else "f32") for _ in range(c.between(1, 4))]
    show(c, c.apply(items), len(items))


@generator("SequenceLength")
def sequence_length(c):
    c.reveal(c.apply([some_sequence(c)[0]]))


@generator("SequenceAt")
def sequence_at(c):
    sequence, length, _ = some_sequence(c, 0)
    c.apply([sequence, c.data(c.between(-length, length)) if c.chance(0.1) else position(c, length)])


@generator("SequenceInsert")
def sequence_insert(c):
    sequence, length, dims = some_sequence(c)
    at = c.pick(None, position(c, length), c.scalar(length))
    show(c, c.apply([sequence, c.input(c.misranked(c.like(dims))), at]), length + 1)


@generator("SequenceErase")
def sequence_erase(c):
    sequence, length, _ = some_sequence(c)
    show(c, c.apply([sequence, c.maybe(position(c, length))]), length - 1)


@generator("SplitToSequence")
def split_to_sequence(c):
    dims = c.dims(1, 3)
    axis = c.axis(len(dims))
    total = int(dims[axis]) if -len(dims) <= axis < len(dims) else 1
    kind, type = c.pick("ones", "chunk", "sizes"), c.pick("i64", "i32")
    sizes, length = None, total
    if kind == "chunk":
        chunk = c.pick(0, -1) if c.rarely() else c.between(1, 4)
        sizes, length = c.scalar(chunk, type), -(-total // max(chunk, 1))
    elif kind == "sizes":
        first = c.between(0, total)
        sizes, length = c.ints([first, total - first + c.rarely()], type), 2
    show(c, c.apply([c.input(dims), sizes], axis=axis, keepdims=c.pick(None, 1, 0)), length)


@generator("ConcatFromSequence")
def concat_from_sequence(c):
    sequence, _, dims = some_sequence(c, c.pick(0, 1, 1, 1))
    new_axis = c.pick(None, 0, 1)
    c.apply([sequence], axis=0 if c.chance(0.4) else c.axis(len(dims) + (new_axis or 0)), new_axis=new_axis)


@generator("SequenceMap")
def sequence_map(c):
    sequence, length, dims = some_sequence(c)
    other = c.pick(c.input(c.like(dims[1:])), c.node("SplitToSequence", [c.input([c.like(length), *dims[1:]])]))
    with c.subgraph("f32", "f32") as body:
        item, second = body.inputs
        body.outputs = [c.node("Concat", [item, item], axis=0) if c.chance(0.4) else c.node("Add", [item, second])]
        body.declared = {0: ("f32",)}
    show(c, c.apply([sequence, other], body=body.proto), length)
