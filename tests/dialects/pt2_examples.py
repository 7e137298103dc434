"""Small programs, for the tests of the reader and as the fuzzer's seeds."""

import ast
import re
import struct
from pathlib import Path

from pt2_programs import Graph, Program, Size, symbol

CASES = Path(__file__).resolve().parent.parent / "rules" / "aten"


def blocks(*guards):
    """It views a row of n as blocks of 4."""
    program = Program()
    x = program.input("x", ["s1", "s2"])
    program.ranges = {"s1": (2, None), "s2": (4, 4096)}
    program.guards = list(guards)
    rows = program.node("aten.sym_size.int", Size("rows"), self=x, dim=0)
    program.declare("y", ["s1", f"FloorDiv({symbol('s2')}, Integer(4))", 4])
    return program.returns(program.node("aten.unflatten.int", "y", self=x, dim=1, sizes=[-1, 4]), rows)


def guarded():
    return blocks("L['x'].size()[1] % 8 == 0", "math.trunc(0.5*torch.sym_float(L['x'].size()[0])) != 3 or False")


def lookup(overwrites=False):
    """It looks stored positions up in a table of n rows."""
    program = Program()
    positions = program.constant("positions", [3], "int64", struct.pack("<3q", 0, 5, 2))
    table = program.input("table", ["n", 8])
    copy = program.node("aten.clone.default", "copy", self=positions)
    if overwrites:
        part = program.node("aten.select.int", "part", self=copy, dim=0, index=1)
        program.node("aten.fill_.Scalar", "filled", self=part, value=9)
    return program.returns(program.node("aten.embedding.default", "y", weight=table, indices=copy))


def overwritten():
    return lookup(overwrites=True)


def branching():
    """Long inputs are viewed as pairs."""
    pairs, same, program = Graph(), Graph(), Program()
    pairs.returns(pairs.node("aten.view.default", "y", self=pairs.input("x", ["n"]), size=[-1, 2]))
    same.returns(same.node("aten.unsqueeze.default", "y", self=same.input("x", ["n"]), dim=1))
    x = program.input("x", ["n"])
    length = program.node("aten.sym_size.int", Size("length"), self=x, dim=0)
    is_long = program.node("_operator.gt", Size("is_long"), a=length, b=10)
    return program.returns(program.node("higher_order.cond", "y", is_long, pairs, same, [x]))


def looping():
    """On trip i it takes row i, for as many trips as `counts` is long."""
    test, body, program = Graph(), Graph(), Program()
    i, _, counts = test.input("i", [], "int64"), test.input("rows", ["m"]), test.input("counts", ["n"])
    trips = test.node("aten.sym_size.int", Size("trips"), self=counts, dim=0)
    test.returns(test.node("aten.lt.Scalar", "goes_on", self=i, other=trips))
    i, rows, _ = body.input("i", [], "int64"), body.input("rows", ["m"]), body.input("counts", ["n"])
    body.node("aten.select.int", "row", self=rows, dim=0, index=body.node("aten.item.default", Size("at"), self=i))
    body.returns(body.node("aten.add.Tensor", "next", self=i, other=1))
    start = program.constant("start", [], "int64", bytes(8))
    arguments = [program.input("rows", ["m"]), program.input("counts", ["n"])]
    return program.returns(program.node("higher_order.while_loop", "end", test, body, [start], arguments))


def mapping():
    body, program = Graph(), Program()
    body.returns(body.node("aten.mv.default", "y", self=body.input("w", [3, "k"]), vec=body.input("v", ["m"])))
    arguments = [program.input("w", ["n", 3, "k"])], [program.input("v", ["m"])]
    return program.returns(program.node("higher_order.map_impl", "y", body, *arguments))


ALL = [guarded, lookup, overwritten, branching, looping, mapping]


def from_rule_cases():
    """A program for each row of one node in the rules' tests."""
    for line in (line for path in sorted(CASES.rglob("*.cases")) for line in path.read_text().splitlines()):
        row = re.match(r"([\w.]+)\(([^;()]*)(?:; ([^()]*))?\) (?!\|)", line)
        if not row:
            continue
        text = (row[3] or "").replace("true", "True").replace("false", "False")
        arguments = {pair.arg: ast.literal_eval(pair.value) for pair in ast.parse(f"f({text})").body[0].value.keywords}
        program = Program()
        operands = re.findall(r"(\w+)\[([^]]*)\]", row[2])
        for label, (kind, dims) in zip(arguments.pop("operands", ["self", "other"]), operands, strict=False):
            sizes = [int(dim) if dim.isdigit() else dim for dim in dims.replace(" ", "").split(",") if dim]
            name, _, item = label.lstrip("#").partition(".")
            value = program.input(name + item, sizes, {"i64": "int64", "bool": "bool"}.get(kind, "float32"))
            arguments[name] = [*arguments.get(name, []), value] if item and label[0] != "#" else value
        yield program.returns(program.node(row[1], "y", **arguments))
