from ..program import ops
from . import generates


@generates("reshape")
def reshape(p):
    a, b = p.size(), p.size()
    x = p.input([a, b, 2])
    return ops.reshape(
        x, p.int_list([p.number(p.one_of(a, 0, -1), least=-2), p.number(b * 2)])
    )


@generates("transpose")
def transpose(p):
    x = p.input(p.shape(2, 2))
    if p.chance():
        p.spoil(perm=[0, 0])
    elif p.chance():
        p.redeclare(x, p.shape(3, 3))
    return ops.transpose(x, [1, 0])
