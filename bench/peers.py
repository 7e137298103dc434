"""Runs one peer on one model, and prints its figures as JSON: peers.py PEER MODEL [SHAPEPROOF].

The clock covers loading and inference, not the interpreter's start or the imports. Memory is the growth of the peak.
"""

import ast
import json
import operator
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache, reduce
from pathlib import Path
from typing import Any

import onnx

Shapes = dict[str, list[int | str]]
# Does the timed work, and returns what then reads off the shapes.
Work = Callable[[], Callable[[], Shapes]]


def shapes_in(model: onnx.ModelProto) -> Shapes:
    def dims(value: onnx.ValueInfoProto) -> list[int | str]:
        return [d.dim_value if d.HasField("dim_value") else d.dim_param for d in value.type.tensor_type.shape.dim]

    return {value.name: dims(value) for value in (*model.graph.value_info, *model.graph.output)}


def onnx_peer(path: Path) -> Work:
    from onnx.onnx_cpp2py_export import shape_inference

    def work() -> Callable[[], Shapes]:
        # The C++ entry point: the Python wrapper would also parse the result.
        result = shape_inference.infer_shapes(path.read_bytes(), False, False, True)
        return lambda: shapes_in(onnx.load_from_string(result))

    return work


def runtime_peer(path: Path) -> Work:
    from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

    def work() -> Callable[[], Shapes]:
        model = onnx.load(path, load_external_data=False)
        # It would read the absent weights.
        for weight in [tensor for tensor in model.graph.initializer if tensor.external_data]:
            model.graph.input.append(onnx.helper.make_tensor_value_info(weight.name, weight.data_type, weight.dims))
        present = [tensor for tensor in model.graph.initializer if not tensor.external_data]
        model.graph.ClearField("initializer")
        model.graph.initializer.extend(present)
        result = SymbolicShapeInference.infer_shapes(model, auto_merge=True)
        return lambda: shapes_in(result)

    return work


def symbolic_peer(path: Path) -> Work:
    import onnx_ir
    from onnx_shape_inference import infer_symbolic_shapes

    def work() -> Callable[[], Shapes]:
        result = infer_symbolic_shapes(onnx_ir.load(path))
        return lambda: shapes_in(onnx_ir.to_proto(result))

    return work


def plain_peer(path: Path) -> Work:
    """A Z3 variable a dim. It is handed shapeproof's closed forms, and only Z3 is timed: a floor on the real cost."""
    import z3

    answer = json.loads(subprocess.run([sys.argv[3], "infer", "--json", path], capture_output=True, check=False).stdout)
    operations: dict[type, Callable[..., Any]] = {
        ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.FloorDiv: operator.truediv,
        ast.Mod: operator.mod,
    }  # fmt: skip
    names: set[str] = set()

    def encoded(node: ast.expr) -> Any:
        if isinstance(node, ast.BinOp):
            return operations[type(node.op)](encoded(node.left), encoded(node.right))
        if isinstance(node, ast.Constant):
            return z3.IntVal(node.value)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("min", "max"):
            least = ast.unparse(node.func) == "min"
            return reduce(lambda a, b: z3.If(a <= b if least else a >= b, a, b), map(encoded, node.args))
        name = f"size.{node.id}" if isinstance(node, ast.Name) else "size.other"
        names.add(name)
        return z3.Int(name)

    @cache
    def text_of(dim: int | str) -> str:
        return str(encoded(ast.parse(str(dim), mode="eval").body).sexpr())

    dims = [text_of(dim) for value in answer["values"].values() for dim in value["shape"] or ()]
    script = "".join(f"(declare-const {name} Int)(assert (>= {name} 1))" for name in sorted(names))
    script += "".join(
        f"(declare-const d{i} Int)(assert (= d{i} {dim}))(assert (>= d{i} 0))" for i, dim in enumerate(dims)
    )

    def work() -> Callable[[], Shapes]:
        solver = z3.SimpleSolver()
        solver.from_string(script)
        solver.check()
        return dict

    return work


PEERS: dict[str, Callable[[Path], Work]] = {
    "onnx": onnx_peer,
    "symbolic_shape_infer": runtime_peer,
    "onnx-shape-inference": symbolic_peer,
    "plain Z3": plain_peer,
}


def resolved_count(shapes: Iterable[list[int | str]], symbols: set[str]) -> int:
    """The dims that are numbers, or expressions over the inputs' symbols alone."""
    known = symbols | {"min", "max", "Min", "Max", "floor", "ceiling", "Mod", "if", "else", "and", "or", "not", "in"}

    @cache
    def is_resolved(dim: int | str) -> bool:
        return isinstance(dim, int) or (dim != "" and set(re.findall(r"[A-Za-z_]\w*", dim)) <= known)

    return sum(is_resolved(dim) for shape in shapes for dim in shape)


def results_of(path: Path) -> tuple[set[str], set[str]]:
    """The names of the nodes' results, and those of the inputs' symbols."""
    graph = onnx.load(path, load_external_data=False).graph
    symbols = {dim.dim_param for value in graph.input for dim in value.type.tensor_type.shape.dim}
    return {name for node in graph.node for name in node.output}, symbols


def memory(key: str) -> int:
    return 1024 * int(re.findall(key + r":\s*(\d+)", Path("/proc/self/status").read_text())[0])


def main() -> None:
    path = Path(sys.argv[2])
    work = PEERS[sys.argv[1]](path)
    before, start = memory("VmRSS"), time.perf_counter()
    read_shapes = work()
    figures = {"seconds": time.perf_counter() - start, "bytes": memory("VmHWM") - before}
    if os.environ.get("COUNT_DIMS"):
        results, symbols = results_of(path)
        figures["resolved"] = resolved_count((dims for name, dims in read_shapes().items() if name in results), symbols)
    print(json.dumps(figures), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
