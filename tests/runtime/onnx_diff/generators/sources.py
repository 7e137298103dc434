"""Ops that make a tensor from attributes, sizes or chance."""

import numpy as np
from onnx import numpy_helper

from ..builder import TYPES
from ..catalog import generator
from ..tensor_operands import listed, reveal

WITH_RANDOM_KERNELS = (15, 21)


@generator("Constant")
def constant(c):
    shape = [c.between(0, 3) for _ in range(c.between(0, 3))]
    forms = [{"value": numpy_helper.from_array(np.full(shape, 3, c.pick(np.int64, np.float32, np.uint8)))}]
    if c.opset >= 12:
        forms += [{"value_int": 4}, {"value_ints": [4, -2]}, {"value_float": 2.5}, {"value_floats": [2.5, 7.0]}]
        c.apply([], **c.pick({"value_string": "a"}, {"value_strings": ["a", "b"]}))
    reveal(c, c.apply([], **c.pick(*forms)))


@generator("ConstantOfShape")
def constant_of_shape(c):
    dims = [dim - 1 if c.chance(0.2) else dim for dim in c.dims(0, 3)]
    value = np.full(c.pick([], [2], [1, 1]) if c.rarely() else [1], 2, c.pick(np.int64, np.float32, bool))
    c.apply([listed(c, dims)], value=c.maybe(numpy_helper.from_array(value)))


@generator("Shape", "Size")
def shape(c):
    bounds = {name: c.maybe(c.between(-5, 5)) for name in ("start", "end") if c.op == "Shape" and c.opset >= 15}
    reveal(c, c.apply([c.input(c.dims(0, 4))], **bounds))


@generator("Range", unknown=0.1)
def range_op(c):
    type = c.pick("i64", "i64", "i32", "i16", "f32", "f64")
    shapes = [c.pick([1, 1], [1]) if c.rarely() else [] for _ in range(3)]
    start, limit = (c.ints([c.between(-6, 9)], type, shape, symbolic=0.7) for shape in shapes[:2])
    step = 0 if c.rarely() else c.pick(1, 1, 2, 3, -1, -2)
    if type[0] == "f":
        c.apply([start, limit, c.constant(step * c.pick(1, 1, 0.5), type)])
    else:
        c.apply([start, limit, c.ints([step], type, shapes[2])])


@generator("EyeLike")
def eye_like(c):
    c.apply([c.input(c.misranked(c.dims(2)))], dtype=c.maybe(TYPES["i64"]), k=c.maybe(c.between(-7, 7)))


@generator("RandomNormal", "RandomUniform", opsets=WITH_RANDOM_KERNELS)
def random_of_shape(c):
    shape = [-1 if c.rarely() else c.between(0, 4) for _ in range(c.between(1, 3))]
    c.apply([], shape=shape, dtype=c.maybe(TYPES["f32"]))


@generator("RandomNormalLike", "RandomUniformLike", "Bernoulli", opsets=WITH_RANDOM_KERNELS)
def random_like(c):
    c.apply([c.input(c.dims(0, 3), c.pick("f32", "f64"), 0.5)], dtype=c.maybe(TYPES["f32"]))


@generator("Multinomial", opsets=WITH_RANDOM_KERNELS)
def multinomial(c):
    c.apply([c.input(c.misranked(c.dims(2)))], dtype=c.maybe(TYPES["i64"]), sample_size=c.maybe(c.between(0, 6)))
