"""Matrix products that are quantised or fused."""

import numpy as np

from ..catalog import generator
from ..operands import MICROSOFT, exactly, optional, shaped, single, unchecked, weight


def matrices(c):
    """The dims of both operands, and those of a parameter for the second one's columns."""
    rows, depth, columns = c.dims(3, greatest=4)
    batch = c.dims(0, 2, greatest=3) if c.chance(0.7) else []
    a = [depth] if c.chance(0.1) else [*batch, rows, depth]
    other = [c.pick(1, c.like(dim)) for dim in batch] if c.chance(0.4) else []
    b = [c.like(depth)] if c.chance(0.1) else [*other, c.like(depth), columns]
    return a, b, c.pick([], [1], [columns], [*other, 1, columns])


@generator("MatMulInteger16", domain=MICROSOFT)
@generator("MatMulInteger")
def matmul_integer(c):
    a, b, columns = matrices(c)
    if c.domain:
        c.apply([c.input(a, "i16"), c.input(b, "i16")])
    else:
        zeros = [c.maybe(single(c, "u8")), optional(c, shaped, columns, "u8")]
        c.apply([c.input(a, "u8"), c.input(b, "u8"), *zeros])


@generator("QLinearMatMul")
def qlinear_matmul(c):
    a, b, columns = matrices(c)
    left = [c.input(a, "u8"), single(c), single(c, "u8")]
    right = [c.input(b, "u8"), shaped(c, columns), shaped(c, columns, "u8")]
    c.apply([*left, *right, single(c), single(c, "u8")])


@generator("DynamicQuantizeMatMul", "MatMulIntegerToFloat", domain=MICROSOFT)
def matmul_to_float(c):
    a, b, columns = matrices(c)
    scale, zero = exactly(c, columns), optional(c, shaped, columns, "u8")
    bias = optional(c, unchecked, b[-1:] if len(b) > 1 else [1])
    if zero and len(zero.dims) > 1:
        # For an empty result, the kernel only counts these.
        c.invalid_when(lambda at: at(zero.dims) != at([*b[:-2], 1, b[-1]]) or len(b) == 1)
    # The kernel multiplies the result by a scale of any other shape, without looking whether it fits.
    c.skip_when(lambda at: len(b) == 1 and at(columns) not in ([], [1]))
    c.skip_when(lambda at: len(columns) > 1 and at(columns[:-2]) != at(b[:-2]))
    if c.op == "DynamicQuantizeMatMul":
        c.apply([c.input(a), c.input(b, "u8"), scale, zero, bias])
    else:
        a_scale = c.input(c.pick([], [1], [a[-2], 1] if min(len(a), len(b)) > 1 else []))
        operands = [c.input(a, "u8"), c.input(b, "u8"), a_scale, scale]
        c.apply([*operands, c.maybe(single(c, "u8")), zero, bias])


@generator("FusedMatMul", "TransposeMatMul", domain=MICROSOFT)
def fused_matmul(c):
    flags, operands = {}, []
    for side, dims in zip("AB", matrices(c), strict=False):
        if c.chance(0.4):
            flags[f"trans{side}"] = 1
            dims = [*dims[:-2], *reversed(dims[-2:])]
        if c.op == "FusedMatMul" and c.chance(0.3 if len(dims) > 2 else 0.03):
            flags[f"transBatch{side}"] = 1
            dims = [*dims[-2:-1], *dims[:-2], dims[-1]]
        operands.append(c.input(dims))
    c.apply(operands, **flags)


@generator("FusedGemm", "QGemm", domain=MICROSOFT)
def fused_gemm(c):
    rows, depth, columns = c.dims(3)
    flags = {"transA": c.pick(0, 1), "transB": c.pick(0, 1)}
    a = [depth, rows] if flags["transA"] else [rows, depth]
    b = [columns, depth] if flags["transB"] else [depth, columns]
    bias = c.pick([], [columns], [rows, columns], [rows, 1], [1, columns])
    if c.op == "FusedGemm":
        inputs = [shaped(c, a), shaped(c, b), optional(c, shaped, bias)]
        c.apply(inputs, activation="Relu", **flags)
        return
    per_column = c.pick([], [1], [columns])
    left = [shaped(c, a, "u8"), single(c), single(c, "u8")]
    right = [shaped(c, b, "u8"), shaped(c, per_column), shaped(c, per_column, "u8")]
    result = [single(c), single(c, "u8")] if c.chance(0.5) else []
    c.apply([*left, *right, optional(c, shaped, bias, "i32"), *result], **flags)


@generator("GemmFastGelu", domain=MICROSOFT)
def gemm_fast_gelu(c):
    x, w = c.dims(2, 3), c.dims(1)
    w.insert(0, c.like(x[-1]))
    y = c.apply([c.input(x), c.input(w), optional(c, unchecked, w[1:])])
    c.invalid_when(lambda at: at(w[0]) != at(x[-1]))
    c.expect(lambda at: {y: at([*x[:-1], w[1]])})


@generator("MatMulNBits", domain=MICROSOFT)
def matmul_n_bits(c):
    depth, columns = c.pick(16, 40, 64), c.between(1, 4)
    bits, block = c.pick(2, 4, 4, 8), 24 if c.rarely() else c.pick(16, 32)
    blocks = -(-depth // block)

    def table(width, type):
        return shaped(c, c.pick([columns, width], [columns * width]), type)

    zeros = c.pick(None, "u8", "f32" if bits == 4 or c.chance(0.3) else None)
    c.apply(
        [
            shaped(c, [*c.dims(0, 2), depth]),
            exactly(c, [columns, blocks + c.rarely(), block * bits // 8], "u8"),
            table(blocks, "f32"),
            zeros and table(-(-blocks * bits // 8) if zeros == "u8" else blocks, zeros),
            shaped(c, [depth], "i32") if c.chance(0.2 if bits == 4 else 0.1) else None,
            c.maybe(weight(c, [columns])),
        ],
        K=depth,
        N=columns,
        bits=bits,
        block_size=block,
    )


@generator("MatMulBnb4", domain=MICROSOFT)
def matmul_bnb4(c):
    depth, columns, block = c.pick(7, 16, 40), c.between(1, 4), c.pick(16, 32)
    transposed = c.pick(0, 1, 1)
    x = shaped(c, [*c.dims(0, 2), depth if transposed else columns])
    counts = [int(np.ceil(depth * columns / each)) for each in (2, block)]
    c.apply(
        [x, shaped(c, counts[:1], "u8"), shaped(c, counts[1:])],
        K=depth,
        N=columns,
        block_size=block,
        quant_type=c.pick(0, 1),
        transB=transposed,
    )
