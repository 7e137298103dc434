"""Writes .pt2 archives as torch.export.save does, without PyTorch."""

import io
import json
import math
import zipfile

DTYPES = {"uint8": 1, "int8": 2, "int16": 3, "int32": 4, "int64": 5, "float16": 6, "float32": 7, "float64": 8}
DTYPES |= {"complex64": 10, "complex128": 11, "bool": 12, "bfloat16": 13}
LEAF = {"type": None, "context": None, "children_spec": []}


class Name(str):
    """A tensor in the graph."""


class Size(str):
    """A Python int in the graph."""


def symbol(name):
    return f"Symbol('{name}', positive=True, integer=True)"


def size_of(dim):
    """A number, a symbol's name, or SymPy's srepr."""
    if isinstance(dim, int):
        return {"as_int": dim}
    return {"as_expr": {"expr_str": symbol(dim) if dim.isidentifier() else dim, "hint": None}}


def meta(dims, dtype):
    return {"dtype": DTYPES[dtype], "sizes": [size_of(dim) for dim in dims], "layout": 7}


def number(value):
    if isinstance(value, Size):
        return {"as_name": value}
    return {"as_int": value}


def listed(items):
    if any(item is None for item in items):
        return {"as_optional_tensors": [argument(item) for item in items]}
    if any(isinstance(item, Name) for item in items):
        return {"as_tensors": [{"name": item} for item in items]}
    if any(isinstance(item, Size) for item in items):
        return {"as_sym_ints": [number(item) for item in items]}
    kind = type(items[0]).__name__ if items else "int"
    return {f"as_{kind}s": list(items)}


def argument(value):
    """A dict is taken to be in the file's form already."""
    if isinstance(value, dict):
        return value
    if isinstance(value, Name):
        return {"as_tensor": {"name": value}}
    if isinstance(value, Size):
        return {"as_sym_int": number(value)}
    if isinstance(value, Graph):
        return {"as_graph": {"name": "subgraph", "graph": value.fields}}
    if isinstance(value, list | tuple):
        return listed(value)
    if value is None:
        return {"as_none": True}
    if isinstance(value, float) and not math.isfinite(value):
        return {"as_float": json.dumps(value)}
    return {"as_string" if isinstance(value, str) else f"as_{type(value).__name__}": value}


class Graph:
    def __init__(self):
        self.fields = {"inputs": [], "outputs": [], "nodes": [], "tensor_values": {}, "sym_int_values": {}}

    def declare(self, name, dims, dtype="float32"):
        self.fields["tensor_values"][name] = meta(dims, dtype)
        return Name(name)

    def input(self, name, dims, dtype="float32"):
        self.fields["inputs"].append(argument(Name(name)))
        return self.declare(name, dims, dtype)

    def node(self, target, results, /, *unnamed, **arguments):
        """`results` is one name, or a list. A plain string names a tensor."""
        names = results if isinstance(results, list) else [results]
        names = [Name(name) if type(name) is str else name for name in names]
        pairs = [("", value) for value in unnamed] + list(arguments.items())
        self.fields["nodes"].append(
            {
                "target": target if target.startswith(("_operator.", "torch.")) else f"torch.ops.{target}",
                "inputs": [{"name": name, "arg": argument(value)} for name, value in pairs],
                "outputs": [argument(name) for name in names],
            }
        )
        return names if isinstance(results, list) else names[0]

    def returns(self, *values):
        self.fields["outputs"] = [argument(value) for value in values]
        return self


class Program(Graph):
    def __init__(self):
        super().__init__()
        self.specs, self.arguments, self.constants = [], [], {}
        self.ranges, self.guards = {}, []
        self.files = {"archive_format": b"pt2", "byteorder": b"little", "data/sample_inputs/model.pt": b"never read"}

    def input(self, name, dims, dtype="float32"):
        self.specs.append({"user_input": {"arg": argument(Name(name))}})
        self.arguments.append(name)
        return super().input(name, dims, dtype)

    def constant(self, name, dims, dtype, data):
        self.specs.append({"tensor_constant": {"arg": {"name": name}, "tensor_constant_name": name}})
        strides = [size_of(math.prod(dims[axis + 1 :])) for axis in range(len(dims))]
        stored = meta(dims, dtype) | {"strides": strides, "storage_offset": size_of(0)}
        self.constants[name] = {"path_name": name, "use_pickle": False, "tensor_meta": stored}
        self.files[f"data/constants/{name}"] = data
        return super().input(name, dims, dtype)

    def document(self):
        groups = [{"type": "builtins.tuple", "context": "null", "children_spec": [LEAF] * len(self.arguments)}]
        in_spec = json.dumps([1, {"type": "builtins.tuple", "context": "null", "children_spec": groups}])
        outputs = [{"user_output": {"arg": output}} for output in self.fields["outputs"]]
        return {
            "graph_module": {
                "graph": self.fields,
                "signature": {"input_specs": self.specs, "output_specs": outputs},
                "module_call_graph": [{"signature": {"in_spec": in_spec, "forward_arg_names": self.arguments}}],
            },
            "range_constraints": {name: {"min_val": lo, "max_val": hi} for name, (lo, hi) in self.ranges.items()},
            "schema_version": {"major": 8, "minor": 20},
            "guards_code": self.guards,
        }

    def entries(self):
        config = {"data/constants/model_constants_config.json": json.dumps({"config": self.constants})}
        return {"models/model.json": json.dumps(self.document())} | config | self.files

    def archive(self):
        return zipped(self.entries())


def zipped(entries, compression=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in entries.items():
            archive.writestr(f"model/{name}", data)
    return buffer.getvalue()
