"""Mixtures of experts."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, optional, shaped, unchecked


@generator("MoE", "QMoE", domain=MICROSOFT)
def mixture_of_experts(c):
    quantized = c.op == "QMoE"
    bits = c.pick(4, 8) if quantized else None
    packing = 8 // bits if quantized else 1
    block = c.pick(None, 16) if quantized else None
    hidden, inner = (c.pick(16, 32) if block else c.pick(2, 4, 6) for _ in range(2))
    gated = quantized or c.chance(0.5)
    leading, experts = c.dims(1, 2, greatest=3), c.size(c.between(2, 4))
    tokens = leading[0] * leading[1] if len(leading) == 2 else leading[0]
    inputs = [shaped(c, [*leading, hidden]), shaped(c, [tokens, experts])]
    swapped = c.chance(0.15)
    for rows, columns in ((inner * (1 + gated), hidden), (hidden, inner)):
        first, second = (columns, rows) if swapped else (rows, columns)
        dims = [experts, first, second // packing]
        inputs.append(shaped(c, dims, "u8" if quantized else "f32"))
        if quantized:
            blocks = [columns // block] if block else []
            inputs.append(shaped(c, [experts, rows, *blocks]))
        inputs.append(optional(c, shaped, [experts, rows]))
    c.apply(
        inputs,
        k=c.pick(1, 2, 3),
        activation_type="swiglu" if gated else "relu",
        swiglu_fusion=(c.pick(None, 2) if c.rarely() else 1) if gated else None,
        expert_weight_bits=bits,
        block_size=block,
    )


@generator("GroupedMatMul")
def grouped_matmul(c):
    rows, depth, columns, choices = c.dims(4)
    groups, transposed = c.size(c.between(1, 3)), c.pick(0, 1)
    inner = c.like(depth)
    weights = [groups, columns, inner] if transposed else [groups, inner, columns]
    indices = exactly(c, [c.like(rows), choices], "i64")
    inputs = [c.input([rows, depth]), c.input(weights), indices]
    y = c.apply([*inputs, optional(c, unchecked, [groups, columns])], transB=transposed)
    c.invalid_when(lambda at: at([inner, indices.dims[0]]) != at([depth, rows]))
    c.skip_when(lambda at: at(groups) == 0)
    c.expect(lambda at: {y: at([rows, choices, columns])})
