"""Gives tensors other element types."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

ELEMENT_TYPES = [number for number in TensorProto.DataType.values() if number]
# Those that the runtime's Python binding takes as a feed.
FEEDABLE = {*range(TensorProto.FLOAT, TensorProto.UINT64 + 1)}


def converted(array, element_type):
    """Fractions are rounded away from 0 and strings are numbers, so that the contents stay harmless."""
    array = np.asarray(array)
    if array.dtype.kind in "OU":
        array = np.ones(array.shape)
    array = array.real if array.dtype.kind == "c" else array
    if element_type == TensorProto.STRING:
        return np.asarray(converted(array, TensorProto.INT64).astype(str), object)
    dtype = helper.tensor_dtype_to_np_dtype(element_type)
    with np.errstate(all="ignore"):
        if array.dtype.kind not in "iu":
            array = array.astype(np.float64)
            array = np.sign(array) * np.ceil(abs(array)) if "int" in dtype.name else array
        return np.asarray(array.astype(np.float32) if dtype.kind == "V" else array).astype(dtype)


def retype_tensor(tensor, element_type):
    array = converted(numpy_helper.to_array(tensor), element_type)
    tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))


def retype_input(trial, declaration, element_type):
    declaration.type.tensor_type.elem_type = element_type
    if trial.feeds is not None and element_type in FEEDABLE:
        trial.feeds[declaration.name] = converted(trial.feeds[declaration.name], element_type)
    else:
        trial.feeds = None
