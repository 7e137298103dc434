"""One call of an op as a program with symbolic sizes, and as a run at given sizes."""

import math
import random
from dataclasses import dataclass

import torch
from pt2_programs import DTYPES, Name, Program, Size
from torch.utils._pytree import tree_leaves, tree_map, tree_map_only

from .calls import op_named

# Integers that choose a variant of the op, and say nothing of shapes.
CHOICES = {"mode", "reduction", "interpolation_mode", "padding_mode", "normalization", "compute_mode", "padding_idx"}
CHOICES |= {"num_layers", "decimals", "ignore_index"}
FORMATS = {torch.contiguous_format: 1, torch.channels_last: 2, torch.channels_last_3d: 3, torch.preserve_format: 4}
# The stored contents of a tensor up to this size are followed.
TRACKED = 256


def name_of(dtype):
    return str(dtype).removeprefix("torch.")


def in_file_form(value):
    if isinstance(value, torch.dtype):
        return {"as_scalar_type": DTYPES[name_of(value)]}
    if isinstance(value, torch.memory_format):
        return {"as_memory_format": FORMATS[value]}
    if isinstance(value, torch.device):
        return {"as_device": {"type": "cpu"}}
    return {"as_layout": 7} if isinstance(value, torch.layout) else value


@dataclass
class Operand:
    """A tensor whose dims are numbers or symbols. Its axes lie in memory in `order`, and `gap` is one with a step."""

    name: str
    sample: torch.Tensor
    dims: list
    order: list
    gap: int | None = None
    is_stored: bool = False

    def add_to(self, program):
        dtype = name_of(self.sample.dtype)
        if self.is_stored:
            return program.constant(self.name, self.dims, dtype, self.sample.numpy().tobytes())
        value = program.input(self.name, [self.dims[axis] for axis in self.order], dtype)
        if self.order != sorted(self.order):
            back = [self.order.index(axis) for axis in range(len(self.order))]
            value = program.node("aten.permute.default", f"{value}_permuted", self=value, dims=back)
        if self.gap is not None:
            value = program.node("aten.slice.Tensor", f"{value}_sliced", self=value, dim=self.gap, step=2)
        return value

    def tensor_at(self, sizes):
        if self.is_stored:
            return self.sample.clone()
        dims = [sizes.get(self.dims[axis], self.dims[axis]) for axis in self.order]
        pool = self.sample.flatten() if self.sample.numel() else self.sample.new_ones(1)
        value = pool[torch.arange(math.prod(dims)) % len(pool)].view(dims).clone()
        value = value.permute([self.order.index(axis) for axis in range(len(dims))])
        return value if self.gap is None else value[(slice(None),) * self.gap + (slice(None, None, 2),)]


class Case:
    """The sample's dims and integers become symbols at random, and one time in three it is changed beforehand."""

    def __init__(self, name, arguments, seed):
        self.name, self.op, self.random = name, op_named(name), random.Random(seed)
        self.sizes = {}
        self.shares_symbols = self.random.random() < 0.5
        self.has_strides = self.random.random() < 0.5
        # The first of two axes of the result that a view then merges, if the result has them.
        self.merged = self.random.randrange(12) if self.has_strides or self.random.random() < 0.3 else None
        self.count = 0
        kinds = {parameter.name: str(parameter.real_type) for parameter in self.op._schema.arguments}
        if self.random.random() < 0.33:
            arguments = self.changed(arguments, kinds)
        self.arguments = {
            key: tree_map(lambda leaf, key=key: self.symbolic(leaf, kinds[key]), value)
            for key, value in arguments.items()
        }

    def changed(self, arguments, kinds):
        keys = [key for key, value in arguments.items() if key not in CHOICES and value is not None]
        keys = [key for key in keys if "int" in kinds[key].lower() or "Tensor" in kinds[key] or "arange" in self.name]
        keys = [key for key in keys if key != "params"]
        if not keys:
            return arguments
        key = self.random.choice(keys)
        value = arguments[key]
        if isinstance(value, list | tuple) and value:
            value, place = list(value), self.random.randrange(len(value))
            value[place] = self.nudged(value[place])
        else:
            value = self.nudged(value)
        return arguments | {key: value}

    def nudged(self, value):
        if isinstance(value, torch.Tensor) and value.dim() > 0 and value.numel() > 0:
            return self.random.choice([value[0], value[None], value[..., 1:]]).contiguous()
        return value + self.random.choice([-2, -1, 1, 2]) if type(value) is int and abs(value) < 2**31 else value

    def symbol_for(self, size):
        name = f"s{size}" if self.shares_symbols else f"s{len(self.sizes)}"
        self.sizes[name] = size
        return name

    def symbolic(self, leaf, kind):
        if type(leaf) is int and "SymInt" in kind and 0 <= leaf < 100 and self.random.random() < 0.25:
            return Size(self.symbol_for(leaf))
        if not isinstance(leaf, torch.Tensor):
            return leaf
        self.count += 1
        operand = Operand(f"x{self.count}", leaf, list(leaf.shape), list(range(leaf.dim())))
        is_whole = not leaf.is_floating_point() and not leaf.is_complex()
        operand.is_stored = is_whole and leaf.numel() <= TRACKED and self.random.random() < 0.7
        if operand.is_stored or (self.name.endswith(".input") and self.count > 1 and "conv" not in self.name):
            return operand
        if self.has_strides and leaf.dim() > 1 and self.random.random() < 0.7:
            self.random.shuffle(operand.order)
            if leaf.dim() > 3 and self.random.random() < 0.5:
                operand.order = [0, *range(2, leaf.dim()), 1]
            if self.random.random() < 0.2:
                operand.gap = self.random.randrange(leaf.dim())
                operand.dims[operand.gap] *= 2
        operand.dims = [self.symbol_for(dim) if self.random.random() < 0.6 else dim for dim in operand.dims]
        return operand

    def points(self, count):
        yield self.sizes
        for _ in range(count if self.sizes else 0):
            point = dict(self.sizes)
            for name in self.random.sample(sorted(point), min(len(point), self.random.choice([1, 1, 2]))):
                point[name] = max(0, self.random.choice([0, 1, 1, point[name] - 1, point[name] + 1, 2 * point[name]]))
            yield point

    def results_at(self, sizes):
        """What the op gives. It raises what the op raises."""
        arguments = tree_map_only(Operand, lambda operand: operand.tensor_at(sizes), self.arguments)
        results = self.op(**tree_map_only(Size, lambda name: sizes[name], arguments))
        return list(results) if isinstance(results, list | tuple) else [results]

    def merged_axis(self, results):
        rank = results[0].dim() if results and isinstance(results[0], torch.Tensor) else 0
        return self.merged % (rank - 1) if self.merged is not None and rank > 1 else None

    def program(self, results):
        """`results` are those of some run, for their number and types."""
        program = Program()
        for name in sorted({leaf for leaf in tree_leaves(self.arguments) if isinstance(leaf, Size)}):
            program.node("aten.sym_size.int", name, self=program.input(f"for_{name}", [str(name)]), dim=0)
        arguments = tree_map_only(Operand, lambda operand: operand.add_to(program), self.arguments)
        names = [
            program.declare(f"y{i}", [], name_of(result.dtype)) if isinstance(result, torch.Tensor) else None
            for i, result in enumerate(results)
        ]
        program.node(f"aten.{self.name}", names or [Name("y0")], **tree_map(in_file_form, arguments))
        if (axis := self.merged_axis(results)) is not None:
            rank = results[0].dim()
            dims = [program.node("aten.sym_size.int", Size(f"d{i}"), self=names[0], dim=i) for i in range(rank)]
            dims[axis : axis + 2] = [program.node("_operator.mul", Size("both"), a=dims[axis], b=dims[axis + 1])]
            program.node("aten.view.default", "merged", self=names[0], size=dims)
        return program

    def __str__(self):
        def text(x):
            contents = x.sample.flatten().tolist()[:12] if x.is_stored else ""
            order = f" in order {x.order}" * (x.order != sorted(x.order)) + f" step on {x.gap}" * (x.gap is not None)
            return f"{name_of(x.sample.dtype)}{x.dims}{contents}{order}"

        arguments = tree_map_only(Operand, text, self.arguments)
        return f"{self.name}({', '.join(f'{key}={value}' for key, value in arguments.items())})".replace("'", "")
