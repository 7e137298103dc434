"""Collects calls of ATen ops, before and after decomposition, by running OpInfo's samples."""

import contextlib
import itertools
import warnings
from collections import defaultdict

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from .further_calls import further_calls

LARGEST_TENSOR = 4000
COMPOSITE = torch._C.DispatchKey.CompositeImplicitAutograd
PLAIN_TYPES = (
    torch.Tensor,
    int,
    float,
    bool,
    str,
    type(None),
    torch.dtype,
    torch.memory_format,
    torch.device,
    torch.layout,
)
ODD_DTYPES = (torch.complex32, torch.uint16, torch.uint32, torch.uint64)


def op_named(name):
    packet, overload = name.split(".")
    return getattr(getattr(torch.ops.aten, packet), overload)


def is_usable(leaf):
    if isinstance(leaf, torch.Tensor):
        plain = leaf.layout == torch.strided and leaf.device.type == "cpu" and leaf.dtype not in ODD_DTYPES
        return plain and leaf.numel() <= LARGEST_TENSOR and leaf.dim() <= 8
    return isinstance(leaf, PLAIN_TYPES) and leaf not in ODD_DTYPES


def copied(arguments):
    return tree_map_only(
        torch.Tensor,
        lambda x: x.detach().resolve_conj().resolve_neg().clone(memory_format=torch.contiguous_format),
        arguments,
    )


class Recorder(TorchDispatchMode):
    def __init__(self, wanted):
        super().__init__()
        self.wanted = wanted
        self.calls = defaultdict(dict)

    def record(self, op, arguments):
        """Also for the variants that work in place or give a copy."""
        packet, overload = op.__name__.split(".")
        names = [name for end in ("", "_", "_copy") if (name := f"{packet}{end}.{overload}") in self.wanted]
        if not names or not all(map(is_usable, tree_leaves(arguments))):
            return
        key = repr(tree_map_only(torch.Tensor, lambda x: (x.shape, x.dtype), arguments))
        if key not in self.calls[names[0]]:
            kept = copied(arguments)
            for name in names:
                if set(arguments) <= {parameter.name for parameter in op_named(name)._schema.arguments}:
                    self.calls[name][key] = kept

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if op.namespace == "aten":
            self.record(
                op, dict(zip((parameter.name for parameter in op._schema.arguments), args, strict=False)) | kwargs
            )
        if torch._C._dispatch_has_kernel_for_dispatch_key(op.name(), COMPOSITE):
            with self:
                return op._op_dk(COMPOSITE, *args, **kwargs)
        return op(*args, **kwargs)


def samples_of(info, dtype, most):
    """Some that run, and some that are meant to fail."""
    yield from itertools.islice(info.sample_inputs("cpu", dtype), most)
    if info.error_inputs_func and dtype == torch.float32:
        with contextlib.suppress(Exception):
            yield from [error.sample_input for error in itertools.islice(info.error_inputs("cpu"), most)]


def collect(wanted, most):
    """For each wanted op, such as "add.Tensor", the arguments of its calls by name. `most` samples of an OpInfo run."""
    from torch.testing._internal.common_methods_invocations import op_db

    recorder = Recorder(wanted)
    packets = {name.split(".")[0] for name in wanted}
    torch.manual_seed(0)
    with warnings.catch_warnings(action="ignore"), torch.inference_mode():
        for info in op_db:
            name = info.name.removeprefix("nn.functional.").replace(".", "_")
            if not (name in packets or info.name.startswith("nn.functional.") or info.aten_name in packets):
                continue
            supported = info.supported_dtypes("cpu")
            dtypes = [dtype for dtype in (torch.float32, torch.int64) if dtype in supported]
            for dtype in dtypes or [dtype for dtype in (torch.complex64, torch.bool) if dtype in supported][:1]:
                for sample in samples_of(info, dtype, most if dtype != torch.int64 or len(dtypes) == 1 else 2):
                    for function in (info.op, *(alias.op for alias in info.aliases)):
                        with contextlib.suppress(Exception), recorder:
                            function(sample.input, *sample.args, **sample.kwargs)
        with recorder:
            further_calls()
    return {name: list(calls.values()) for name, calls in recorder.calls.items()}
