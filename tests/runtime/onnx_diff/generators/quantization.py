"""Conversions to and from quantised and packed tensors."""

import numpy as np

from ..catalog import generator
from ..operands import MICROSOFT, exactly, shaped


@generator("QuantizeLinear", "DequantizeLinear", domain=MICROSOFT)
@generator("QuantizeLinear", "DequantizeLinear")
def quantize_linear(c):
    dims = c.dims(1, 3)
    has_axis = c.opset >= 13 or c.domain
    axis = c.axis(len(dims)) if has_axis else 1
    along = axis % len(dims)
    block = c.pick(None, None, 2, 3) if c.opset >= 21 else None
    scale = c.pick([], [1], [dims[along]], [dims[along]])
    if block:
        scale = [*dims[:along], (dims[along] + block - 1) // block, *dims[along + 1 :]]
    type = c.pick("u8", "i8")
    x = c.input(dims, "f32" if c.op == "QuantizeLinear" else type)
    c.apply(
        [x, shaped(c, scale), c.maybe(shaped(c, scale, type), 0.7)],
        axis=axis if has_axis else None,
        block_size=block,
    )


@generator("DynamicQuantizeLinear")
def dynamic_quantize_linear(c):
    c.apply([c.input(c.dims(0, 3))], 3)


@generator("Pack", "Unpack")
def packing(c):
    dims = c.dims(1, 3)
    axis = c.axis(len(dims))
    code = c.pick({"bits": c.between(1, 9)}, {"radix": 3, "group_size": c.pick(2, 5)})
    type = c.pick("u8", "u32")
    if c.op == "Pack":
        output_type = 2 if type == "u8" else 12
        c.apply([c.input(dims, "u8")], axis=axis, output_type=output_type, **code)
    else:
        dims[axis % len(dims)] = c.size(c.pick(1, 1, 2))
        count = c.scalar(c.between(0, 8), symbolic=0.7)
        c.apply([c.input(dims, type), count], axis=axis, **code)
    c.use_reference()


@generator("DequantizePacked")
def dequantize_packed(c):
    name, elements, size = c.pick(("q4_0", 32, 18), ("q8_0", 32, 34), ("q6_k", 256, 210), ("nvfp4", 64, 36))
    leading = [c.between(0, 3) for _ in range(c.between(0, 2))]
    blocks = c.between(0, 2)
    payload = shaped(c, [int(np.prod(leading)) * blocks * size], "u8")
    shape = [*leading, blocks * elements + c.rarely()]
    c.apply([payload], format=f"gguf:{name}", shape=shape)
    c.use_reference()


@generator("GatherBlockQuantized", domain=MICROSOFT)
def gather_block_quantized(c):
    """The runtime's own inference compares dims as if they were all constants, so these are."""
    bits, block = c.pick(4, 8), 8 if c.rarely() else 16
    packing = 8 // bits
    dims = [*(c.between(1, 3) for _ in range(c.between(1, 2))), c.pick(8, 16, 20)]
    blocks = -(-dims[-1] * packing // block)
    scales = [dim + c.chance(0.03) for dim in (*dims[:-1], blocks)]
    zeros = [dim + c.chance(0.03) for dim in (*dims[:-1], -(-blocks // packing))]
    indices = c.input(c.dims(0, 2), "i64")
    if c.chance(0.5):
        indices = c.ints([c.between(-4, 3)], symbolic=0.7)
    c.apply(
        [
            exactly(c, dims, "u8"),
            indices,
            exactly(c, scales),
            c.maybe(exactly(c, zeros, "u8")),
        ],
        bits=bits,
        block_size=block,
        gather_axis=1 if c.rarely() else 0,
        quantize_axis=0 if c.rarely() else len(dims) - 1,
    )
