"""Compares shapeproof's answers for a .pt2 file with runs of the program that PyTorch loads from it."""

import random
from collections import Counter

import torch
from aten_diff.compare import evaluated
from torch.utils._pytree import tree_leaves


class ShapeRecorder(torch.fx.Interpreter):
    def __init__(self, module):
        super().__init__(module)
        self.extra_traceback = False
        self.shapes = {}

    def run_node(self, node):
        result = super().run_node(node)
        if isinstance(result, torch.Tensor) and node.op == "call_function":
            self.shapes[node.name] = list(result.shape)
        return result


def inputs_at(program, sizes):
    """Like the example inputs. Integers are 0 or 1, which every table has."""
    examples = tree_leaves(program.example_inputs)
    declared = {node.name: node.meta.get("val") for node in program.graph.find_nodes(op="placeholder")}
    inputs = []
    for name, example in zip(program.graph_signature.user_inputs, examples, strict=True):
        if isinstance(example, torch.Tensor):
            dims = [evaluated(str(dim), {}, sizes) for dim in declared[name].shape]
            inputs.append(
                (torch.randn(dims) if example.is_floating_point() else torch.randint(2, dims)).to(example.dtype)
            )
        else:
            inputs.append(sizes.get(str(declared.get(name)), example))
    return inputs


def example_sizes(program):
    sizes = {}
    for node in program.graph.find_nodes(op="placeholder"):
        value = node.meta.get("val")
        for size in value.shape if isinstance(value, torch.Tensor) else [value]:
            if isinstance(size, torch.SymInt):
                sizes |= {str(s): int(size.node.shape_env.backed_var_to_val[s]) for s in size.node.expr.free_symbols}
    return sizes


def compare_runs(shapeproof, path, count):
    """The counts, and a line for each disagreement. The sizes lie around the example's, in or out of range."""
    program = torch.export.load(path)
    module, example, rng = program.module(), example_sizes(program), random.Random(0)
    ranges = [option for name, size in example.items() for option in ("--dim", f"{name}=1..{4 * size + 9}")]
    check, inference = shapeproof.json("check", path, *ranges), shapeproof.json("infer", path, *ranges)
    counts, faults = Counter(), []
    for attempt in range(count):
        nearby = {
            size: max(1, rng.choice([1, 2, size - 1, size + 1, size + 4, size + 8, 2 * size, size // 2]))
            for size in example.values()
        }
        sizes = {name: nearby[size] if attempt and rng.random() < 0.7 else size for name, size in example.items()}
        flat = inputs_at(program, sizes)
        recorder = ShapeRecorder(module)
        try:
            with torch.no_grad():
                recorder.run(*flat, enable_io_processing=False)
            error = None
        except (AssertionError, RuntimeError, IndexError, ValueError, ZeroDivisionError) as raised:
            error = raised
        says = evaluated(check["valid_when"], check["definitions"], sizes)
        is_decided = not says or check["verdict"] != "unknown"
        counts.update(runs=1, failing=error is not None, decided=is_decided)
        if (
            is_decided
            and bool(says) != (error is None)
            and not (error and check["data_conditions"] and "index" in str(error))
        ):
            faults.append(f"valid_when is {says} at {sizes}: {error}")
        for name, real in recorder.shapes.items() if error is None else ():
            shape = inference["values"].get(name, {}).get("shape")
            dims = (
                [None] * len(real) if shape is None else [evaluated(d, inference["definitions"], sizes) for d in shape]
            )
            counts.update(dims=len(real), exact_dims=sum(dim is not None for dim in dims))
            if len(dims) != len(real) or any(dim not in (None, size) for dim, size in zip(dims, real, strict=True)):
                faults.append(f"{name} is {real} at {sizes}, not {shape}")
    return counts, faults, check
