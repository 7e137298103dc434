"""Times `fix` beside `check` on a static encoder of 10,000 nodes: repair.py [PROGRAM] [NODES]"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from graph_writer import GraphWriter

LENGTH, WIDTH, HEADS, RUNS = 10, 64, 4, 21


def encoder_layer(graph: GraphWriter, x: str) -> str:
    """As PyTorch exports it at batch 1, with the sequence first and the batch merged with the heads."""

    def linear(value: str, before: int, after: int) -> str:
        return graph.node("Add", graph.node("MatMul", value, graph.weight(before, after)), graph.weight(after))

    def reshape(value: str, *dims: int) -> str:
        return graph.node("Reshape", value, graph.constant(dims))

    def heads() -> str:
        merged = reshape(linear(x, WIDTH, WIDTH), LENGTH, HEADS, WIDTH // HEADS)
        return reshape(graph.node("Transpose", merged, perm=[1, 0, 2]), 1, HEADS, LENGTH, WIDTH // HEADS)

    def add_and_normalise(first: str, second: str) -> str:
        return graph.node("LayerNormalization", graph.node("Add", first, second), graph.weight(WIDTH))

    scores = graph.node("MatMul", heads(), graph.node("Transpose", heads(), perm=[0, 1, 3, 2]))
    mixed = graph.node("MatMul", graph.node("Softmax", scores), heads())
    rows = reshape(graph.node("Transpose", mixed, perm=[2, 0, 1, 3]), LENGTH, WIDTH)
    y = add_and_normalise(x, reshape(linear(rows, WIDTH, WIDTH), LENGTH, 1, WIDTH))
    return add_and_normalise(y, linear(graph.node("Relu", linear(y, WIDTH, 4 * WIDTH)), 4 * WIDTH, WIDTH))


def cpu_seconds(*command: str | Path) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return statistics.median(once() for _ in range(RUNS))


def main(program: str = "build/shapeproof", nodes: str = "10000") -> None:
    graph = GraphWriter()
    x = graph.node("Transpose", graph.input("x", [1, LENGTH, WIDTH]), perm=[1, 0, 2])
    while graph.node_count < int(nodes):
        x = encoder_layer(graph, x)
    graph.output(x)
    with tempfile.TemporaryDirectory() as folder:
        model, fixed = Path(folder, "model.onnx"), Path(folder, "fixed.onnx")
        graph.save(model)
        repair = cpu_seconds(program, "fix", model, "-o", fixed, "--shape", f"x=N,T,{WIDTH}")
        print(f"fix of {graph.node_count} nodes: {repair * 1000:.1f} ms")
        for name, path in ("the static model", model), ("the repaired model", fixed):
            check = cpu_seconds(program, "check", path)
            print(f"check of {name}: {check * 1000:.1f} ms, so fix takes {repair / check:.1f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
