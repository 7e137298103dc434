"""Flags set to numbers other than 0 and 1. Some kernels test a flag for 1, and others for not 0."""

from itertools import islice

import pytest

from .catalog import all_generators
from .compare import compare
from .runtime import Runtime

# A flag that the rules read, and an op for each kernel that reads it.
FLAGS = {
    "allowzero": ["Reshape"],
    "antialias": ["Resize"],
    "ceil_mode": ["MaxPool"],
    "channels_last": ["com.microsoft.QLinearAveragePool", "com.microsoft.nchwc.ReorderInput"],
    "do_rotary": ["com.microsoft.GroupQueryAttention", "com.microsoft.SparseAttention"],
    "exclusive": ["CumSum", "CumProd"],
    "keepdims": ["ReduceSum", "ArgMax", "SplitToSequence"],
    "mask_index_type": ["com.microsoft.EmbedLayerNormalization"],
    "new_axis": ["ConcatFromSequence"],
    "noop_with_empty_axes": ["ReduceSum"],
    "onesided": ["DFT", "STFT"],
    "qk_output": ["com.microsoft.GroupQueryAttention"],
    "reverse": ["CumSum", "CumProd"],
    "spatial": ["BatchNormalization"],
    "swiglu_fusion": ["com.microsoft.MoE"],
    "transA": ["Gemm", "com.microsoft.FusedMatMul"],
}
CASES_A_FLAG = 8


def with_odd_flag(name, flag):
    generator = all_generators()[name]
    for number in range(300):
        case = generator.case(number)
        found = [each for node in case.nodes if node.op_type == generator.op for each in node.attribute]
        for attribute in (each for each in found if each.name == flag and not case.uses_reference):
            attribute.i = (2, -1)[number % 2]
            # What the spec says of the case assumed the flag that was drawn.
            case.expectations = [(when, None) for when, _ in case.expectations]
            yield case


@pytest.mark.parametrize("flag", FLAGS)
def test_a_flag_is_read_as_the_kernel_reads_it(flag):
    cases = [case for name in FLAGS[flag] for case in islice(with_odd_flag(name, flag), CASES_A_FLAG)]
    with Runtime() as runtime:
        report = compare(cases, runtime, near_points=1)
    assert report.counts["compared"] >= len(FLAGS[flag])
    assert not report.disagreements, str(report.disagreements[0])
