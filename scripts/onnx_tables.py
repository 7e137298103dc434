"""Writes the load check's tables from the installed onnx and ONNX Runtime: onnx_tables.py [FILE]

Schemas and kernels come from the runtime's registries. What those don't list, such as the types for which an op's
function body loads, is found by loading models of one node. src/dialects/onnx/schema/tables.h describes the format.
"""

import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
from onnx import TensorProto, helper
from onnxruntime.capi import onnxruntime_pybind11_state as registries

TABLES = Path(__file__).resolve().parents[1] / "src/dialects/onnx/schema/tables.inc"
ENDLESS = 2**31 - 1

# The runtime's classes, which have no type stubs.
Schema = Any
Operand = Any
# For each type parameter, the types that a kernel takes.
Row = dict[str, frozenset[str]]

GROUPS = {
    "ints": {f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)},
    "floats": {"f16", "f32", "f64"},
    "float8s": {"f8e4m3fn", "f8e4m3fnuz", "f8e5m2", "f8e5m2fnuz"},
    "others": {"boolean", "string", "c64", "c128"},
}
SPELLINGS = {"float": "f32", "double": "f64", "bool": "boolean"}
PREFIXES = {"bfloat": "bf", "float": "f", "uint": "u", "int": "i", "complex": "c"}
# The attributes by which an op that has a function body chooses the type of a result.
RESULT_ATTRIBUTES = ("dtype", "output_datatype", "stash_type")


def short_type(text: str) -> str:
    """`seq(tensor(float))` becomes `seq.f32`."""
    words = [word for word in re.findall(r"\w+", text) if word != "tensor"]
    pattern = "|".join(PREFIXES)
    return ".".join(SPELLINGS.get(word) or re.sub(f"^({pattern})", lambda m: PREFIXES[m[0]], word) for word in words)


ELEMENTS = {short_type(name.lower()): number for name, number in TensorProto.DataType.items() if number}


def text_of_types(types: Iterable[str]) -> str:
    by_container: dict[str, set[str]] = defaultdict(set)
    for name in types:
        container, dot, element = name.rpartition(".")
        by_container[container + dot].add(element)
    words = []
    for container, elements in sorted(by_container.items()):
        whole = [group for group, members in GROUPS.items() if members <= elements]
        rest = elements.difference(*(GROUPS[group] for group in whole))
        words += [container + name for name in [*whole, *sorted(rest)]]
    return ",".join(words)


def type_proto(name: str) -> onnx.TypeProto:
    container, _, rest = name.partition(".")
    if container == "seq":
        return helper.make_sequence_type_proto(type_proto(rest))
    if container == "optional":
        return helper.make_optional_type_proto(type_proto(rest))
    if container == "map":
        key, _, rest = rest.partition(".")
        return helper.make_map_type_proto(ELEMENTS[key], type_proto(rest))
    return helper.make_tensor_type_proto(ELEMENTS[name], None)


def complaint(nodes: list[onnx.NodeProto], inputs: dict[str, str], opsets: dict[str, int], ir_version: int = 10) -> str:
    """What the runtime says on loading such a model, or nothing."""
    declared = [helper.make_value_info(name, type_proto(kind)) for name, kind in inputs.items()]
    outputs = [onnx.ValueInfoProto(name=name) for node in nodes for name in node.output] or declared
    imports = [helper.make_opsetid(domain, version) for domain, version in opsets.items()]
    graph = helper.make_graph(nodes, "probe", declared, outputs)
    model = helper.make_model(graph, opset_imports=imports, ir_version=ir_version)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # The runtime's errors share no other base class.
        return str(error)
    return ""


def stated_limit(message: str, pattern: str) -> int | None:
    found = re.search(pattern, message)
    return int(found[1]) if found else None


def newest_opsets(schemas: list[Schema]) -> dict[str, int]:
    domains = {schema.domain for schema in schemas} | set(onnx.defs.C.schema_version_map())
    limits = {name: stated_limit(complaint([], {}, {name: ENDLESS}), r"till opset (\d+)") for name in sorted(domains)}
    return {name: limit for name, limit in limits.items() if limit is not None}


def parameter_of(operand: Operand) -> str:
    """An operand of one fixed type gets a parameter that is named after the type."""
    return short_type(operand.typeStr) if "(" in operand.typeStr else str(operand.typeStr)


def parameters_of(operands: Iterable[Operand]) -> Row:
    return {parameter_of(operand): frozenset(map(short_type, operand.types)) for operand in operands}


def text_of_operand(operand: Operand) -> str:
    mark = {"Single": "", "Optional": "?", "Variadic": "*" if operand.isHomogeneous else "**"}[operand.option.name]
    return f"{operand.name.replace(' ', '_')}{mark}:{parameter_of(operand)}"


def kind_of(attribute: Any) -> str:
    return str(onnx.AttributeProto.AttributeType.Name(int(attribute.type))).lower()


def copying_body(element_type: int = TensorProto.FLOAT) -> onnx.GraphProto:
    given, result = (helper.make_tensor_value_info(name, element_type, None) for name in "ab")
    return helper.make_graph([helper.make_node("Identity", ["a"], ["b"])], "body", [given], [result])


def node_of(schema: Schema, inputs: list[str], outputs: int, **attributes: Any) -> onnx.NodeProto:
    """With a stand-in for each required attribute."""
    stand_ins = {"int": 1, "float": 1.0, "string": "a", "ints": [1], "floats": [1.0], "strings": ["a"]}
    for name, attribute in schema.attributes.items():
        if attribute.required:
            attributes.setdefault(name, stand_ins.get(kind_of(attribute)) or copying_body())
    return helper.make_node(schema.name, inputs, [f"y{i}" for i in range(outputs)], domain=schema.domain, **attributes)


def schema_complaint(schema: Schema, outputs: int, **attributes: Any) -> str:
    node = node_of(schema, ["x"] * schema.min_input, outputs, **attributes)
    return complaint([node], {"x": "f32"}, {schema.domain: schema.since_version})


def text_of_schema(schema: Schema) -> str:
    if schema.deprecated:
        return f"schema {schema.since_version} removed"
    words = [f"schema {schema.since_version} inputs {schema.min_input}", *map(text_of_operand, schema.inputs)]
    words += [f"outputs {schema.min_output}", *map(text_of_operand, schema.outputs)]
    for count in range(schema.min_output + 1, len(schema.outputs)):
        if "allowed output sizes" in schema_complaint(schema, count):
            words.append(f"but {count}")
    parameters = parameters_of([*schema.inputs, *schema.outputs])
    words += ["types", *(f"{name}={text_of_types(types)}" for name, types in parameters.items() if types != {name})]
    if "Unrecognized attribute" not in schema_complaint(schema, schema.min_output, A=0):
        words.append("open")
    attributes = [f"{name}{'!' * one.required}:{kind_of(one)}" for name, one in sorted(schema.attributes.items())]
    return " ".join([*words, "attributes", *attributes] if attributes else words)


def merged(rows: Iterable[Row]) -> list[Row]:
    """Joins rows that differ in one parameter, which keeps what they match."""
    rows = list(rows)
    for name in sorted({name for row in rows for name in row}):
        joined: dict[object, Row] = {}
        for row in rows:
            rest = frozenset((key, types if key != name else None) for key, types in row.items())
            same = joined.setdefault(rest, dict(row))
            if name in row:
                same[name] |= row[name]
        rows = list(joined.values())
    return rows


def texts_of_rows(rows: Iterable[Row]) -> list[str]:
    texts = ([f"{name}={text_of_types(types)}" for name, types in sorted(row.items())] for row in merged(rows))
    return sorted(" ".join(words) for words in texts)


def kernel_rows(schema: Schema, kernels: list[Any]) -> list[Row]:
    """A kernel with no last version serves only the schema of its first."""
    operands = [*schema.inputs, *schema.outputs]
    names = {one.name: parameter_of(one) for one in operands} | {one.typeStr: parameter_of(one) for one in operands}
    rows = []
    for kernel in kernels:
        first, last = kernel.version_range
        if first == schema.since_version or first < schema.since_version <= last < ENDLESS:
            constraints = kernel.type_constraints.items()
            rows.append({names[name]: frozenset(map(short_type, types)) for name, types in constraints})
    return rows


def has_kernel(rows: list[Row], binding: dict[str, str]) -> bool:
    return any(all(kind in row.get(name, {kind}) for name, kind in binding.items()) for row in rows)


def bindings_of(schema: Schema, count: int) -> Iterator[dict[str, str]]:
    """Each choice of types for the first inputs, and for a result that an attribute gives its type."""
    parameters = parameters_of(schema.inputs[:count])
    if any(name in schema.attributes for name in RESULT_ATTRIBUTES):
        chosen = parameters_of(schema.outputs).keys() - parameters_of(schema.inputs).keys()
        # The runtime doesn't hold a result to the schema's types.
        parameters |= dict.fromkeys(chosen, frozenset(ELEMENTS))
    for types in itertools.product(*map(sorted, parameters.values())):
        yield dict(zip(parameters, types, strict=True))


def body_loads(schema: Schema, opset: int, count: int, binding: dict[str, str]) -> bool:
    inputs = {f"x{i}": binding[parameter_of(one)] for i, one in enumerate(schema.inputs[:count])}
    results = [ELEMENTS[binding[name]] for name in binding.keys() - parameters_of(schema.inputs).keys()]
    attributes: dict[str, Any] = {
        name: one for name in RESULT_ATTRIBUTES if name in schema.attributes for one in results
    }
    if "body" in schema.attributes:
        attributes["body"] = copying_body(ELEMENTS[inputs["x0"].rpartition(".")[2]])
    node = node_of(schema, list(inputs), len(schema.outputs) if results else schema.min_output, **attributes)
    return not complaint([node], inputs, {schema.domain: opset})


def runs_of(outcomes: dict[int, list[str]]) -> Iterator[tuple[int, int, list[str]]]:
    """The first and the last of each run of keys with the same outcome, and that outcome."""
    for _, run in itertools.groupby(outcomes, outcomes.get):
        keys = list(run)
        yield keys[0], keys[-1], outcomes[keys[0]]


def texts_of_bodies(schema: Schema, opsets: range, counts: range, kernels: list[Row]) -> Iterator[str]:
    """The types with no kernel for which the op loads all the same. They hang on the kernels of its body's ops."""

    def bounds(opset: int, count: int) -> list[str]:
        lacking = (binding for binding in bindings_of(schema, count) if not has_kernel(kernels, binding))
        loading = (binding for binding in lacking if body_loads(schema, opset, count, binding))
        return texts_of_rows({name: frozenset([kind]) for name, kind in binding.items()} for binding in loading)

    def at_opset(opset: int) -> list[str]:
        runs = runs_of({count: bounds(opset, count) for count in counts})
        return [
            f"{least} {most if most < counts[-1] else 'up'} {text}" for least, most, texts in runs for text in texts
        ]

    for first, last, texts in runs_of({opset: at_opset(opset) for opset in opsets}):
        yield from (f"  body {first} {last} {text}" for text in texts)


def may_have_body(schema: Schema, standard: dict[int, Any]) -> bool:
    """The runtime doesn't tell which of its own ops have a body, so those that are cheap to try are tried."""
    if own := standard.get(schema.since_version):
        return bool(own.has_function or own.has_context_dependent_function)
    return (
        not schema.domain.startswith("com.ms.internal") and len(parameters_of(schema.inputs[: schema.min_input])) == 1
    )


def lines_of_op(history: list[Schema], kernels: list[Any], standard: dict[int, Any], newest: int) -> Iterator[str]:
    ends = [schema.since_version for schema in history[1:]] + [newest + 1]
    for schema, end in zip(history, ends, strict=True):
        yield text_of_schema(schema)
        if schema.deprecated:
            continue
        rows = kernel_rows(schema, kernels)
        yield from (f"  kernel {text}".rstrip() for text in texts_of_rows(rows))
        if may_have_body(schema, standard):
            # A body depends on which inputs the node has. Those of the runtime's own ops are tried with the fewest.
            varies = schema.since_version in standard and schema.max_input < ENDLESS
            counts = range(schema.min_input, 1 + (schema.max_input if varies else schema.min_input))
            bodies = list(texts_of_bodies(schema, range(schema.since_version, end), counts, rows))
            # Where float16 alone loads, the casts that the runtime inserts explain it.
            if schema.since_version in standard or not all(text.endswith("=f16") for text in bodies):
                yield from ["  expands", *bodies]
    if later := [version for version in standard if version > newest]:
        yield f"changes {min(later)}"


def by_op(items: Iterable[Any], name: str) -> dict[tuple[str, str], list[Any]]:
    grouped = defaultdict(list)
    for item in items:
        grouped[item.domain, getattr(item, name)].append(item)
    return grouped


def lines_of_limits(opsets: dict[str, int]) -> Iterator[str]:
    newest_ir = stated_limit(complaint([], {}, {"": 1}, ENDLESS), r"max supported IR version: (\d+)")
    yield f'constexpr Release release{{"{onnxruntime.__version__}", {newest_ir}, {onnx.IR_VERSION}}};'
    yield "constexpr DomainLimit domain_limits[]{"
    published = onnx.defs.C.schema_version_map()
    for domain, newest in opsets.items():
        yield f'{{"{domain or "ai.onnx"}", {newest}, {published.get(domain, (0, newest))[1]}}},'
    yield "};"
    yield "constexpr TypeGroup type_groups[]{"
    yield from (f'{{"{name}", "{",".join(sorted(members))}"}},' for name, members in GROUPS.items())
    yield "};"
    containers = (
        "",
        "seq.",
        "optional.",
        "optional.seq.",
        "map.i64.",
        "map.string.",
        "seq.map.i64.",
        "seq.map.string.",
    )
    candidates = (container + element for container in containers for element in ELEMENTS)
    taken = [name for name in candidates if not complaint([], {"x": name}, {"": 1})]
    yield f'constexpr std::string_view graph_input_types = "{text_of_types(taken)}";'


def tables() -> str:
    schemas = registries.get_all_operator_schema()
    on_cpu = (kernel for kernel in registries.get_all_opkernel_def() if kernel.provider == "CPUExecutionProvider")
    kernels = by_op(on_cpu, "op_name")
    standard = by_op(onnx.defs.get_all_schemas_with_history(), "name")
    opsets = newest_opsets(schemas)
    lines = [f"// Made by scripts/onnx_tables.py from onnx {onnx.__version__} and ONNX Runtime. Don't edit it."]
    lines += [*lines_of_limits(opsets), "constexpr OpEntry op_entries[]{"]
    for (domain, name), history in sorted(by_op(schemas, "name").items(), key=lambda op: (op[0][1], op[0][0])):
        history.sort(key=lambda schema: schema.since_version)
        versions = {schema.since_version: schema for schema in standard[domain, name]}
        lines.append(f'{{"{name}", "{domain or "ai.onnx"}", R"(')
        lines += [*lines_of_op(history, kernels[domain, name], versions, opsets[domain]), ')"},']
    return "\n".join([*lines, "};", ""])


if __name__ == "__main__":
    onnxruntime.set_default_logger_severity(4)
    (Path(sys.argv[1]) if len(sys.argv) > 1 else TABLES).write_text(tables())
