"""Writes .pdmodel files op by op, since many of Paddle 3's Python functions can no longer do that."""

import contextlib
import itertools
import struct

import numpy as np
import paddle
from paddle.base import core, framework
from paddle.base.proto import framework_pb2

KINDS = core.VarDesc.VarType
INT32, INT64, FLOAT32 = 2, 3, 5


def _is_operand(value):
    return isinstance(value, framework.Variable) or (
        isinstance(value, list) and bool(value) and isinstance(value[0], framework.Variable)
    )


def _append(block, kind, inputs, outputs, attributes):
    block.append_op(type=kind, inputs=inputs, outputs=outputs, attrs=attributes)


class Builder:
    def __init__(self):
        self.program = framework.Program()
        self.inputs = {}  # name: (dims, dtype, value of each element)
        self.outputs = []
        self._numbers = itertools.count()
        self._feed = self._variable("feed", type=KINDS.FEED_MINIBATCH, persistable=True)
        self._fetch = self._variable("fetch", type=KINDS.FETCH_LIST, persistable=True)

    def _variable(self, name, block=None, **traits):
        return (block or self.program.current_block()).create_var(name=name, **traits)

    def temporary(self, stem="tmp", **traits):
        return self._variable(f"{stem}_{next(self._numbers)}", **traits)

    def input(self, *dims, dtype="float32", fill=1):
        """A letter is a dynamic dim. Most runs give equal letters equal sizes."""
        name = f"x{len(self.inputs)}"
        shape = [-1 if isinstance(dim, str) else dim for dim in dims]
        x = self._variable(name, shape=shape, dtype=dtype, need_check_feed=True)
        _append(self.program.global_block(), "feed", {"X": self._feed}, {"Out": x}, {"col": len(self.inputs)})
        self.inputs[name] = (dims, dtype, fill)
        return x

    def weight(self, *dims, dtype="float32"):
        name = f"weight_{next(self._numbers)}"
        return self._variable(name, self.program.global_block(), shape=dims, dtype=dtype, persistable=True)

    def op(self, kind, take=None, counts=None, into=None, **arguments):
        """Returns the result named `take`, by default the first, or all those named in a list.

        `counts` gives the lengths of results that are lists, and `into` the variables that results overwrite.
        """
        proto = framework.OpProtoHolder.instance().get_op_proto(kind)
        slots = {slot.name for slot in proto.inputs}
        inputs = {name: value for name, value in arguments.items() if name in slots and _is_operand(value)}
        outputs = {}
        for slot in proto.outputs:
            count = (counts or {}).get(slot.name)
            made = [self.temporary(kind, dtype="float32") for _ in range(count or 1)]
            outputs[slot.name] = (into or {}).get(slot.name) or (made if count else made[0])
        attributes = {name: value for name, value in arguments.items() if name not in inputs}
        _append(self.program.current_block(), kind, inputs, outputs, attributes)
        if isinstance(take, list):
            return [outputs[name] for name in take]
        return outputs[take or proto.outputs[0].name] if outputs else None

    def constant(self, value, dtype=INT32, shape=(1,)):
        return self.op("fill_constant", shape=list(shape), dtype=dtype, value=float(value), str_value=str(value))

    def size(self, x, axis):
        return self.op("slice", Input=self.op("shape", Input=x), axes=[0], starts=[axis], ends=[axis + 1])

    def cast(self, x, dtype):
        return self.op("cast", X=x, in_dtype=int(x.dtype), out_dtype=dtype)

    def assign(self, x, variable):
        return self.op("assign", X=x, into={"Out": variable})

    def array(self):
        return self.temporary("array", type=KINDS.DENSE_TENSOR_ARRAY, dtype="float32")

    def append(self, array, x):
        self.op("write_to_array", X=x, I=self.op("lod_array_length", X=array), into={"Out": array})

    @contextlib.contextmanager
    def _block(self, kind, condition):
        outer, inner = self.program.current_block(), self.program._create_block()
        yield
        self.program._rollback()

        def from_outside(names):
            return [outer._var_recursive(name) for name in sorted(set(names)) if not inner.has_var(name)]

        reads = from_outside(name for op in inner.ops for name in op.input_arg_names)
        writes = from_outside(name for op in inner.ops for name in op.output_arg_names)
        scopes = self.temporary("scopes", type=KINDS.STEP_SCOPES)
        if kind == "while":
            inputs = {"X": reads + [x for x in writes if x.name not in {y.name for y in reads}], "Condition": condition}
            _append(outer, kind, inputs, {"Out": writes, "StepScopes": scopes}, {"sub_block": inner, "is_test": True})
        else:
            attributes = {"sub_block": inner, "is_scalar_condition": True}
            _append(outer, kind, {"Input": reads, "Cond": condition}, {"Out": writes, "Scope": scopes}, attributes)

    def loop(self, condition):
        return self._block("while", condition)

    def only_if(self, condition):
        return self._block("conditional_block", condition)

    def either(self, condition, if_true, if_false):
        """As Paddle 2 exports an if with an else."""
        choices = []
        for make in (if_true, if_false):
            choices.insert(0, self.temporary("choice", dtype="float32"))
            with self.only_if(condition if make is if_true else self.op("logical_not", X=condition)):
                self.assign(make(), choices[0])
        result = self.temporary("chosen", dtype="float32", shape=[-1] * len(choices[0].shape))
        return self.op("select_input", X=choices, Mask=self.cast(condition, INT32), into={"Out": result})

    def fetch(self, results):
        for column, result in enumerate(results):
            _append(self.program.global_block(), "fetch", {"X": result}, {"Out": self._fetch}, {"col": column})
            self.outputs.append(result.name)

    def weights(self):
        """The contents of the .pdiparams file: all zeros."""
        parts = []
        for name, variable in sorted(self.program.global_block().vars.items()):
            if name.startswith("weight_"):
                description = framework_pb2.VarType.TensorDesc(
                    data_type=int(variable.dtype), dims=variable.shape
                ).SerializeToString()
                zeros = np.zeros(variable.shape, paddle.base.data_feeder.convert_dtype(variable.dtype))
                parts += [struct.pack("<IQIi", 0, 0, 0, len(description)), description, zeros.tobytes()]
        return b"".join(parts)


def build(make):
    """The builder after `make`, which returns the results, and the bytes of the .pdmodel file."""
    paddle.enable_static()
    with paddle.pir_utils.OldIrGuard():
        builder = Builder()
        builder.weight(1)  # the predictor can't load an empty list of weights
        results = make(builder)
        builder.fetch(results if isinstance(results, list) else [results])
        return builder, builder.program.desc.serialize_to_string()


def parsed(contents):
    return framework_pb2.ProgramDesc.FromString(contents)
