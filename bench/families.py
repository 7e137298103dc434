"""Generated graphs. Each family adds about `nodes` nodes after `x`, whose first axis is `batch`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from graph_writer import Dims, GraphWriter

WIDTH, HEADS = 64, 4


def decoder_layer(g: GraphWriter, x: str, mask: str, layer: int) -> str:
    def size(value: str, axis: int) -> str:
        return g.node("Unsqueeze", g.node("Gather", g.node("Shape", value), g.constant(axis)), g.constant([0]))

    normal = g.node("LayerNormalization", x, g.weight(WIDTH), g.weight(WIDTH))
    split = g.node("Concat", size(normal, 0), size(normal, 1), g.constant([HEADS, WIDTH // HEADS]), axis=0)
    query, key, value = (
        g.node(
            "Transpose", g.node("Reshape", g.node("MatMul", normal, g.weight(WIDTH, WIDTH)), split), perm=[0, 2, 1, 3]
        )
        for _ in range(3)
    )
    cache: Dims = ["batch", HEADS, "past", WIDTH // HEADS]
    key = g.node("Concat", g.input(f"past{layer}.key", cache), key, axis=2)
    value = g.node("Concat", g.input(f"past{layer}.value", cache), value, axis=2)
    scores = g.node("MatMul", query, g.node("Transpose", key, perm=[0, 1, 3, 2]))
    visible = g.node("Slice", mask, g.constant([0]), size(key, 2), g.constant([3]))
    mixed = g.node("MatMul", g.node("Softmax", g.node("Add", scores, visible)), value)
    merge = g.node("Concat", size(mixed, 0), size(mixed, 2), g.constant([-1]), axis=0)
    merged = g.node("Reshape", g.node("Transpose", mixed, perm=[0, 2, 1, 3]), merge)
    x = g.node("Add", x, g.node("MatMul", merged, g.weight(WIDTH, WIDTH)))
    hidden = g.node("MatMul", x, g.weight(WIDTH, 4 * WIDTH))
    return g.node(
        "Add", x, g.node("MatMul", g.node("Mul", hidden, g.node("Sigmoid", hidden)), g.weight(4 * WIDTH, WIDTH))
    )


def decoder(g: GraphWriter, x: str, nodes: int) -> str:
    mask = g.input("mask", ["batch", 1, "sequence", "total"])
    while g.node_count < nodes:
        x = decoder_layer(g, x, mask, g.node_count)
    return x


def convolve(g: GraphWriter, x: str, channels: int, filters: int, stride: int = 1) -> str:
    weight = g.weight(filters, channels, 3, 3)
    return g.node("Relu", g.node("Conv", x, weight, kernel_shape=[3, 3], pads=[1, 1, 1, 1], strides=[stride, stride]))


def unet(g: GraphWriter, x: str, nodes: int) -> str:
    while g.node_count < nodes:
        skips = []
        for _ in range(4):
            skips.append(convolve(g, x, 8, 8))
            x = g.node("MaxPool", skips[-1], kernel_shape=[2, 2], strides=[2, 2])
        for skip in reversed(skips):
            larger = g.node("ConvTranspose", x, g.weight(8, 8, 2, 2), kernel_shape=[2, 2], strides=[2, 2])
            x = convolve(g, g.node("Concat", larger, skip, axis=1), 16, 8)
    return x


def pyramid(g: GraphWriter, x: str, nodes: int) -> str:
    while g.node_count < nodes:
        levels = [x]
        for _ in range(4):
            levels.append(convolve(g, levels[-1], 8, 8, stride=2))
        x = levels.pop()
        for level in reversed(levels):
            larger = g.node("Resize", x, "", g.constant([1.0, 1.0, 2.0, 2.0]))
            x = convolve(g, g.node("Add", larger, level), 8, 8)
    return x


def distinct(g: GraphWriter, x: str, nodes: int) -> str:
    """No two blocks have the same channels, pads, shapes or limits."""
    channels = 8
    while g.node_count < nodes:
        step = channels
        padded = g.node("Pad", x, g.constant([0, 0, 0, 0, 0, 0, step, step + 1]))
        wider = convolve(g, padded, channels, channels + 1)
        rows = g.node("Reshape", wider, g.constant([0, channels + 1, -1]))
        restored = g.node("Reshape", g.node("Softmax", rows), g.node("Shape", wider))
        height = g.node("Slice", g.node("Shape", x), g.constant([2]), g.constant([3]))
        table = g.node("Slice", g.weight(1_000_000 + step, 1), g.constant([0]), height, g.constant([0]))
        cropped = g.node("Slice", restored, g.constant([0, 0]), g.constant([-step, -step - 1]), g.constant([2, 3]))
        x, channels = g.node("Add", cropped, table), channels + 1
    return x


def symbols(g: GraphWriter, x: str, nodes: int) -> str:
    """1,000 inputs, each with a length of its own that must be even."""
    inputs, streams = 1000, [x]
    for index in range(inputs):
        stream = g.input(f"stream{index}", ["batch", f"length{index}", 8])
        while g.node_count < nodes * (index + 1) // inputs:
            stream = g.node("Reshape", stream, g.constant([0, -1, 16]))
            stream = g.node("Relu", g.node("MatMul", stream, g.weight(16, 16)))
            stream = g.node("Reshape", stream, g.constant([0, -1, 8]))
        streams.append(stream)
    return g.node("Concat", *streams, axis=1)


def windows(g: GraphWriter, x: str, nodes: int) -> str:
    """A chain of pads and strided windows, down and up, so that the size never settles to a constant."""
    while g.node_count < nodes:
        step = g.node_count // 3
        x = g.node("Pad", x, g.constant([0, 0, step % 3, 0, 0, step % 5]))
        x = g.node("MaxPool", x, kernel_shape=[2 + step % 2], strides=[2])
        x = g.node("ConvTranspose", x, g.weight(8, 8, 2), kernel_shape=[2], strides=[2])
    return x


@dataclass(frozen=True)
class Family:
    add_nodes: Callable[[GraphWriter, str, int], str]
    dims: Dims


IMAGE: Dims = ["batch", 8, "height", "width"]
FAMILIES = {
    "decoder": Family(decoder, ["batch", "sequence", WIDTH]),
    "unet": Family(unet, IMAGE),
    "pyramid": Family(pyramid, IMAGE),
    "distinct": Family(distinct, IMAGE),
    "symbols": Family(symbols, ["batch", 2, 8]),
    "windows": Family(windows, ["batch", 8, "length"]),
}


def write_family(name: str, nodes: int, path: Path, *, conflict: bool = False, copy: bool = False) -> None:
    """The output is named `y`.

    With `conflict`, the first nodes need an even batch and the last one needs a batch of 3. With `copy`, the first node
    copies the input, which gives a model that is equivalent but not the same.
    """
    family, g = FAMILIES[name], GraphWriter()
    x = g.input("x", family.dims)
    rest = [1] * (len(family.dims) - 1)
    if conflict:
        means = g.node("ReduceMean", x, axes=list(range(1, len(family.dims))))
        g.output(g.node("Reshape", means, g.constant([-1, 2])))
    x = family.add_nodes(g, g.node("Identity", x) if copy else x, nodes)
    if conflict:
        means = g.node("ReduceMean", x, axes=list(range(1, len(family.dims))))
        x = g.node("Concat", means, g.weight(3, *rest), axis=1)
    g.output(g.renamed(x, "y"))
    g.save(path)


def family_file(folder: Path, name: str, nodes: int, variant: str = "") -> Path:
    """Writes the graph unless the folder has it already. `variant` is `conflict` or `copy`."""
    path = folder / f"{name}-{nodes}{variant}.onnx"
    if not path.exists() or path.stat().st_mtime < Path(__file__).stat().st_mtime:
        unfinished = path.with_suffix(".part")
        write_family(name, nodes, unfinished, conflict=variant == "conflict", copy=variant == "copy")
        unfinished.replace(path)
    return path


def write_heavy(path: Path, *, embedded: bool) -> None:
    """96 layers with 1.6 GB of weights, embedded or left out."""
    g = GraphWriter()
    x = g.input("x", ["batch", "sequence", 2048])
    for _ in range(96):
        x = g.node("Relu", g.node("MatMul", x, g.weight(2048, 2048, embedded=embedded)))
    g.output(x)
    g.save(path)
