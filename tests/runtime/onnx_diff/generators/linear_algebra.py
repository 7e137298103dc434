"""Matrix products and determinants."""

from ..catalog import generator


def some_of(c, batch):
    return [1 if c.chance(0.25) else c.like(dim) for dim in batch[c.between(0, len(batch)) :]]


@generator("MatMul")
def mat_mul(c):
    batch, (rows, inner, columns) = c.dims(0, 3, 3), c.dims(3, greatest=4)
    a = [inner] if c.chance(0.15) else [*some_of(c, batch), rows, inner]
    b = [c.like(inner)] if c.chance(0.15) else [*some_of(c, batch), c.like(inner), columns]
    c.apply([c.input([] if c.chance(0.02) else a), c.input(b)])


@generator("Gemm")
def gemm(c):
    rows, inner, columns = c.dims(3)
    trans_a, trans_b = c.pick(None, 0, 1), c.pick(None, 0, 1)
    a, b = [rows, inner], [c.like(inner), columns]
    c.apply(
        [
            c.input(c.misranked(a[::-1] if trans_a else a)),
            c.input(b[::-1] if trans_b else b),
            c.maybe(c.input(c.misranked(some_of(c, [rows, columns]))), 0.7 if c.opset >= 11 else 0.97),
        ],
        transA=trans_a,
        transB=trans_b,
    )


def filled(c, dims):
    """An operand that is never empty, as the verdict is unknown where one can be."""
    return c.node("ConstantOfShape", [c.computed([dim if isinstance(dim, int) else dim + 1 for dim in dims])])


@generator("Einsum", unknown=0.15)
def einsum(c):
    sizes = {letter: c.size(greatest=3) for letter in c.pick("ijk", "ijk", "baC")}
    batch = c.dims(0, 2, 3) if c.chance(0.4) else None
    terms, operands, may_be_empty = [], [], c.chance(0.1)
    for _ in range(c.between(1, 3)):
        labels = [c.pick(*sizes) for _ in range(c.between(0, 3))]
        dims = [1 if c.chance(0.07) else c.like(sizes[label]) for label in labels]
        if batch is not None and c.chance(0.8):
            at = c.between(0, len(labels))
            labels.insert(at, "...")
            dims[at:at] = [1 if c.chance(0.2) else c.like(dim) for dim in batch]
        terms.append("".join(labels))
        operands.append(c.input(dims) if may_be_empty else filled(c, c.misranked(dims)))
    equation = c.pick(",", ", ").join(terms)
    if c.chance(0.7):
        result = [letter for letter in sizes if (letter in equation or c.rarely()) and c.chance(0.6)]
        result += ["..."] * (batch is not None and not c.rarely()) + result[:1] * c.chance(0.03)
        c.rng.shuffle(result)
        equation += "->" + "".join(result)
    c.apply(operands, equation=equation)


@generator("Det")
def determinant(c):
    size = c.size()
    c.apply([c.input(c.misranked([*c.dims(0, 2), size, c.like(size)]))])
