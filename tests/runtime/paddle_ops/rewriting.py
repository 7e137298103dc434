"""Edits to the ops of a saved program."""

import numpy as np

_TAGS = {bool: "0.a_bool", int: "0.a_i32", np.int64: "0.a_i64", float: "0.a_f32", str: "0.a_str"}


def attribute_of(node, name):
    return next(attribute["AT"] for attribute in node["A"] if attribute["N"] == name)


def set_attributes(node, attributes):
    for name, value in attributes.items():
        attribute = attribute_of(node, name)
        if attribute["#"] == "0.a_array":
            tag = attribute["D"][0]["#"] if attribute["D"] else "0.a_i64"
            attribute["D"] = [{"#": tag, "D": item} for item in value]
        else:
            attribute["D"] = value


def _tagged(value):
    if isinstance(value, list):
        return {"#": "0.a_array", "D": [_tagged(item) for item in value]}
    return {"#": _TAGS[type(value)], "D": np.asarray(value).item()}


def insert_written_op(nodes, name, present, attributes):
    """The op replaces the last list, which holds its operands, and the inputs that stand for its results."""
    inputs = {attribute_of(node, "name")["D"]: node for node in nodes if node["#"] == "1.data"}
    results = [inputs[key] for key in sorted(inputs) if key.startswith("written")]
    holder = [node for node in nodes if node["#"] == "0.combine"][-1] if present else results[0]
    operands = iter(holder["I"])
    nodes[nodes.index(holder)] = {
        "#": f"1.{name}",
        "A": [{"N": key, "AT": _tagged(value)} for key, value in attributes.items()],
        "I": [next(operands) if is_present else {"%": 0} for is_present in present],
        "O": [node["O"][0] for node in results],
        "OA": [],
    }
    nodes[:] = [node for node in nodes if node not in results]
