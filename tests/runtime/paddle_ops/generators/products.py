"""Matrix products."""

from ..operands import input_exported_static, late_input, optional, sometimes_change_rank
from ..program import ops
from . import generates


def broadcast_from(p, dims):
    return [p.one_of(dim, dim, 1) for dim in dims]


@generates("matmul")
def matmul(p):
    batch, inner, flags = p.shape(2, 2), p.size(), (p.chance(), p.chance())

    def operand(inner_last):
        if p.chance(0.15):
            return late_input(p, [inner])
        matrix = [p.size(), inner] if inner_last else [inner, p.size()]
        return late_input(p, broadcast_from(p, batch[p.integer(0, 2) :]) + matrix)

    return p.op(operand(not flags[0]), operand(flags[1]), *flags)


@generates("bmm")
def bmm(p):
    batch, inner = p.size(), p.size()
    x, y = p.input([batch, p.size(), inner]), p.input([batch, inner, p.size()])
    sometimes_change_rank(p, p.pick(x, y), 2, 4, 0.1)
    return p.op(x, y)


@generates("mv")
def mv(p):
    inner = p.size()
    x, y = p.input([p.size(), inner]), p.input([inner])
    sometimes_change_rank(p, p.pick(x, y), 0, 3, 0.1)
    return p.op(x, y)


@generates("dot")
def dot(p):
    dims = p.shape(1, 2)
    x = p.input(dims)
    sometimes_change_rank(p, x, 0, 3, 0.1)
    return p.op(x, p.input(dims))


@generates("addmm", "baddbmm")
def addmm(p):
    batch = [p.size()] if p.op_name == "baddbmm" else []
    rows, inner, columns = p.shape(3, 3)
    result = [columns] if not batch and p.chance(0.3) else [*batch, rows, columns]
    addend = late_input(p, broadcast_from(p, result))
    x, y = late_input(p, [*batch, rows, inner]), late_input(p, [*batch, inner, columns])
    if batch:
        p.relies_on(lambda x, y: x[0] == y[0], x, y)
    return p.op(addend, x, y, 1.0, 1.0)


@generates("linear_v2")
def linear(p):
    inner, columns, transposed = p.size(), p.size(), p.chance()
    x = late_input(p, [*p.shape(0, 2), inner])
    weight = late_input(p, [columns, inner] if transposed else [inner, columns])
    p.relies_on(lambda x, weight: x[-1] == weight[transposed], x, weight)
    return p.op(x, weight, late_input(p, broadcast_from(p, [columns])), transposed)


@generates("bilinear")
def bilinear(p):
    batch, left, right, outputs = p.shape(4, 4)
    x, y = p.input([batch, left]), p.input([batch, right])
    return p.op(x, y, p.input([outputs, left, right]), optional(p, [1, outputs]))


@generates("kron")
def kron(p):
    return p.op(p.input(p.shape(0, 3)), p.input(p.shape(0, 3)))


@generates("cross")
def cross(p):
    dims = [p.size(1, 4) for _ in range(p.integer(1, 3))]
    axis = p.axis(len(dims))
    dims[axis] = p.one_of(3)
    x, y = (input_exported_static(p, [3] * len(dims), dims) for _ in range(2))
    return p.op(x, y, p.pick(axis, axis, 9))


@generates("einsum")
def einsum(p):
    equation = p.pick(
        "bij,bjk->bik", "ij,jk->ki", "i,i->", "ij->ji", "ii->i", "bhqd,bhkd->bhqk", "ij,ij->i", "i,j->ij", "ijk,kj->"
    )
    sizes = {label: p.size(1, 4) for label in "bhijkqd"}
    terms = equation.split("->")[0].split(",")
    operands = [late_input(p, [sizes[label] for label in term]) for term in terms]
    if terms == ["ii"]:
        p.relies_on(lambda shape: shape[0] == shape[1], operands[0])
    if p.chance(0.15):
        p.relies_on(lambda: False)  # Paddle doesn't always check the rank
        p.redeclare(operands[0], p.shape(len(terms[0]) + 1, len(terms[0]) + 1))
    return ops.einsum(operands, equation)[0]
