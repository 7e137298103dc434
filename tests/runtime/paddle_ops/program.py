"""What a generator builds a program with."""

import json
import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import paddle

from .rewriting import attribute_of, insert_written_op, set_attributes
from .sizes import Draws, Size

ops = paddle.base.core.pir.ops


@dataclass
class Input:
    value: Any
    dims: list
    dtype: str
    fill: Any = None
    offset: int | None = None  # set where the input only carries a number: its length plus this
    is_sequence: bool = False  # it is fed with level-of-detail offsets, as one sequence


def flattened(results):
    if isinstance(results, list | tuple):
        return [value for result in results for value in flattened(result)]
    return [] if results is None else [results]


class Program:
    """Choices made with `rng` are fixed in the program; a `Size` differs from run to run.

    A generator describes the sizes that should work. Some runs then get dims changed at random.
    """

    def __init__(self, op_name, seed, shapes=None):
        self.op_name = op_name
        self.rng = random.Random(seed)
        self.inputs = {}
        self.has_kernel = True
        self.eager = None
        self.admits_empty = True
        self.is_differentiated = False
        self._shapes = shapes
        self._example = None
        self._trusted = set()
        self._renamed = {}
        self._written = None
        self._relied_on = []
        self._left_out = []
        self._attributes = {}
        self._redeclared = {}
        self._last_list = None

    @property
    def op(self):
        return getattr(ops, self.op_name)

    # Choices.

    def chance(self, probability=0.5):
        return self.rng.random() < probability

    def pick(self, *choices):
        return self.rng.choice(choices)

    def integer(self, least, greatest):
        return self.rng.randint(least, greatest)

    def axis(self, rank):
        return self.integer(-rank, rank - 1) if rank else self.pick(0, -1)

    def size(self, least=1, greatest=5):
        return Size(lambda draws: draws.rng.randint(least, greatest))

    def one_of(self, *sizes):
        """A size that is any of these, by the run."""
        return Size(lambda draws: draws(draws.rng.choice(sizes)))

    def shape(self, least_rank=0, greatest_rank=4):
        return [self.size() for _ in range(self.integer(least_rank, greatest_rank))]

    # Operands.

    def input(self, dims, dtype="float32", fill=None):
        """An int is a static dim, a `Size` a dynamic one.

        `fill(shape, actual)` makes the contents, where `actual(x)` is another input's shape. The default is 0 for
        integers, a mix for booleans, and values between 0 and 1 for floats.
        """
        name = f"x{len(self.inputs)}"
        declared = self._shapes[name] if self._shapes else [-1 if isinstance(dim, Size) else dim for dim in dims]
        if self._example and not self._shapes:
            self._redeclared[name], declared = declared, [self._example(dim) for dim in dims]
        value = paddle.static.data(name, list(declared), dtype)
        value.stop_gradient = not (self.is_differentiated and "float" in dtype and self.chance(0.75))
        self.inputs[name] = Input(value, list(dims), dtype, fill)
        return value

    def sequence(self, dims, dtype="float32"):
        """An input whose rows are one sequence of a level-of-detail tensor."""
        value = self.input(dims, dtype)
        self.inputs[self._name_of(value)].is_sequence = True
        return value

    def number(self, size, least=0):
        """An int64 tensor of shape [1] that holds `size`. It is computed from the length of an input of its own."""
        if not isinstance(size, Size):
            return ops.full([1], size, paddle.int64, paddle.CPUPlace())
        carrier = self.input([size - least])
        number = ops.shape64(carrier)
        if least:
            number = ops.scale(number, 1.0, float(least), True)
        self.inputs[self._name_of(carrier)].offset = least
        self.inputs[self._name_of(carrier)].value = number
        return number

    def int_list(self, numbers):
        """An integer list operand in any of its forms, from ints and results of `number`."""
        if all(isinstance(number, int) for number in numbers) and (not numbers or self.chance(0.7)):
            return list(numbers)
        tensors = [self.number(number) if isinstance(number, int) else number for number in numbers]
        # Automatic differentiation would pass on only the first item of a list.
        return ops.concat(tensors, 0) if self.is_differentiated or self.chance() else ops.builtin_combine(tensors)

    def as_shape(self, numbers):
        """A tensor whose dims are these integers, which shows what shapeproof knows of their values."""
        dims = ops.reshape(ops.cast(numbers, paddle.int64), [-1])
        return ops.full_with_tensor(ops.full([1], 0, paddle.bool, paddle.CPUPlace()), dims, paddle.bool)

    # What counts as running.

    def static_only(self):
        """There is no CPU kernel: a size runs if Paddle builds the program with those static dims."""
        self.has_kernel = False

    def eager_only(self, function):
        """The kernel exists in dynamic mode alone: a size runs if `function` of the inputs does there."""
        self.eager = function

    def never_empty(self):
        """Leaves the symbols at their default range, from 1."""
        self.admits_empty = False

    def relies_on(self, condition, *operands):
        """The kernel needs this without checking it, so it is a failure that is not run.

        `condition` gets each input's shape and each `number`'s value.
        """
        self._relied_on.append((condition, operands))

    def relies_on_agreement(self, *operands):
        """The kernel takes it on trust that these inputs have their ranks, and equal dims where they share a `Size`."""
        operands = [operand for operand in operands if operand is not None]
        self._trusted.update(map(self._name_of, operands))
        dims = [dim for operand in operands for dim in self.inputs[self._name_of(operand)].dims]

        def agree(*shapes):
            first = {}
            sizes = [size for shape in shapes for size in shape]
            return all(first.setdefault(dim, size) == size for dim, size in zip(dims, sizes, strict=True))

        self.relies_on(agree, *operands)

    def leave_out(self, condition, *operands):
        """Sizes at which Paddle's behaviour is undefined, and so not compared. Say why beside the call."""
        self._left_out.append((condition, operands))

    # Paddle refuses to export most faults, so these write them into the saved program, which both sides read.

    def spoil(self, **attributes):
        """Replaces attributes of the op under test."""
        self._attributes.update(attributes)

    def spoil_list(self, numbers):
        """Replaces the last constant integer list with another as long."""
        self._last_list = list(numbers)

    def redeclare(self, value, dims):
        """Replaces an input's dims, and with them its rank."""
        name = self._name_of(value)
        self.inputs[name].dims = list(dims)
        self._redeclared[name] = [-1 if isinstance(dim, Size) else dim for dim in dims]

    def export_by_example(self):
        """Later inputs are exported with the static dims of one draw, and saved with dynamic ones."""
        self._example = Draws(random.Random(self.rng.random()))

    def change_a_rank(self):
        """One input whose rank the kernel doesn't take on trust gains or loses an axis."""
        entries = [entry for name, entry in self.inputs.items() if name not in self._trusted and entry.offset is None]
        if entries:
            entry = self.rng.choice(entries)
            shorter = entry.dims and self.chance()
            self.redeclare(entry.value, entry.dims[:-1] if shorter else [*entry.dims, self.size(1, 2)])

    def is_spoiled(self):
        return bool(self._attributes or self._last_list)

    # Python can't build some ops, which only Paddle's passes and its translation of old programs make.

    def rename(self, built, saved):
        """The last op of the type `built` is saved under another."""
        self._renamed[built] = saved

    def write_op(self, operands, result_types, **attributes):
        """Puts the op under test in the saved program, and returns its results."""
        self._written = ([operand is not None for operand in operands], attributes)
        if operands:
            ops.builtin_combine([operand for operand in operands if operand is not None])
        return [paddle.static.data(f"written{index}", [-1], dtype) for index, dtype in enumerate(result_types)]

    # The rest is for the harness.

    def save(self, program, results, path):
        """Returns the names of the results in the file."""
        for column, result in enumerate(flattened(results)):
            ops.fetch(result, f"y{column}", column)
        paddle.core.serialize_pir_program(program, str(path))
        document = json.loads(path.read_text())
        nodes = document["program"]["regions"][0]["blocks"][0]["ops"]
        for built, saved in self._renamed.items():
            [node for node in nodes if node["#"] == f"1.{built}"][-1]["#"] = f"1.{saved}"
        if self._written:
            insert_written_op(nodes, self.op_name, *self._written)
        if self._attributes:
            set_attributes([node for node in nodes if node["#"] == f"1.{self.op_name}"][-1], self._attributes)
        if self._last_list:
            set_attributes([node for node in nodes if node["#"] == "1.full_int_array"][-1], {"value": self._last_list})
        for name, dims in self._redeclared.items():
            node = next(node for node in nodes if node["#"] == "1.data" and attribute_of(node, "name")["D"] == name)
            attribute_of(node, "shape")["D"] = node["O"][0]["TT"]["D"][1] = dims
        if self._attributes or self._redeclared or self._last_list or self._renamed or self._written:
            path.write_text(json.dumps(document))
        return [f"%{node['I'][0]['%']}" for node in nodes if node["#"] == "1.fetch"]

    def dynamic_axes(self):
        return [
            (name, axis)
            for name, entry in self.inputs.items()
            for axis, dim in enumerate(entry.dims)
            if isinstance(dim, Size)
        ]

    def draw_shapes(self, rng, disturb):
        draws = Draws(rng)
        least = 0 if self.admits_empty else 1
        shapes = {name: [draws(dim) for dim in entry.dims] for name, entry in self.inputs.items()}
        axes = self.dynamic_axes()
        if axes and rng.random() < 0.15:  # the same size becomes 0 or 1 wherever it is used
            name, axis = rng.choice(axes)
            draws = Draws(rng)
            draws.values[self.inputs[name].dims[axis]] = rng.choice([least, least, 1])
            shapes = {name: [draws(dim) for dim in entry.dims] for name, entry in self.inputs.items()}
        for name, axis in rng.sample(axes, min(len(axes), rng.choice([1, 1, 2]))) if disturb else []:
            size = shapes[name][axis]
            shapes[name][axis] = rng.choice([0, 1, size - 1, size + 1, size + 1, size + 2, 2 * size])
        for name, axis in axes:
            shapes[name][axis] = max(shapes[name][axis], least)
        return shapes

    def feed(self, shapes):
        rng = np.random.default_rng(0)
        arrays = {}
        for name, entry in self.inputs.items():
            if entry.fill:
                contents = entry.fill(shapes[name], lambda value: self._actual(value, shapes))
            elif "int" in entry.dtype:
                contents = 0
            else:
                contents = rng.uniform(0.1, 0.9, shapes[name])
                contents = contents < 0.5 if entry.dtype == "bool" else contents
            arrays[name] = np.array(np.broadcast_to(contents, shapes[name]), entry.dtype, order="C")
            if entry.is_sequence:
                arrays[name] = _as_one_sequence(arrays[name])
        return arrays

    def breaks_reliance(self, shapes):
        try:
            return not all(self._holds(entry, shapes) for entry in self._relied_on)
        except IndexError:  # an input has lost an axis, and it is left to Paddle to refuse that
            return False

    def is_left_out(self, shapes):
        return any(self._holds(entry, shapes) for entry in self._left_out)

    def _holds(self, entry, shapes):
        condition, operands = entry
        return condition(*(self._actual(operand, shapes) for operand in operands))

    def _name_of(self, value):
        return next(name for name, entry in self.inputs.items() if entry.value is value)

    def _actual(self, operand, shapes):
        if isinstance(operand, list | tuple):
            return [self._actual(item, shapes) for item in operand]
        if not isinstance(operand, paddle.pir.Value):
            return operand
        name = self._name_of(operand)
        offset = self.inputs[name].offset
        return list(shapes[name]) if offset is None else shapes[name][0] + offset


def _as_one_sequence(array):
    tensor = paddle.base.core.DenseTensor()
    tensor.set(array, paddle.CPUPlace())
    tensor.set_lod([[0, len(array) if array.ndim else 1]])
    return tensor
