"""A seeded share of compare_paddle.py."""

import pytest
from paddle_ops.compare import ask, compare, summary_of
from paddle_ops.generators import all_generators
from paddle_ops.worker import record

GENERATORS = all_generators()
CASES = 10
# The results of these have a size that depends on tensor contents, or a rank that depends on a size.
WITH_OPEN_DIMS = {
    "batch_norm_grad",
    "class_center_sample",
    "clip_by_norm_sr",
    "deformable_conv_grad",
    "distribute_fpn_proposals",
    "gather_nd",
    "gather_nd_grad",
    "generate_proposals",
    "get_tensor_from_selected_rows",
    "graph_khop_sampler",
    "graph_sample_neighbors",
    "instance_norm_grad",
    "interp_antialias",
    "lstsq",
    "masked_select",
    "matrix_nms",
    "merge_selected_rows",
    "multiclass_nms3",
    "nms",
    "nonzero",
    "read_file",
    "reindex_graph",
    "segment_pool",
    "sequence_pool",
    "solve",
    "sqrt_sr",
    "sqrt_sr_",
    "square_sr",
    "square_sr_",
    "squeeze",
    "squeeze_",
    "squeeze_grad",
    "unique_consecutive",
    "viterbi_decode",
    "weighted_sample_neighbors",
}
# The rules of these name a fault of Paddle's that they don't follow, so some of their programs are unknown.
WITH_GAPS = {
    "batch_norm_grad",
    "deformable_conv_grad",
    "depend",
    "depthwise_conv2d_transpose_grad",
    "einsum_grad",
    "graph_khop_sampler",
    "grid_sample_grad",
    "group_norm_grad",
    "index_select_strided",
    "instance_norm_grad",
    "isfinite_sr",
    "isinf_sr",
    "isnan_sr",
    "layer_norm_grad",
    "linear_v2_grad",
    "matmul_grad",
    "max_pool2d_with_index_grad",
    "max_pool3d_with_index_grad",
    "prelu_grad",
    "view_dtype",
}


@pytest.mark.parametrize("name", GENERATORS)
def test_op_agrees_with_paddle(name, tmp_path):
    tally = compare(name, GENERATORS[name], seed=0, cases=CASES, folder=tmp_path)
    assert [(summary_of(path), shapes, fault) for path, shapes, fault in tally.disagreements] == []
    assert tally.cases >= CASES
    # Giving up doesn't pass.
    assert tally.unknown == 0 or name in WITH_GAPS
    assert tally.open_dims == 0 or name in WITH_OPEN_DIMS


def test_a_saved_as_strided_gets_a_finding(tmp_path):
    exports, _ = record("as_strided", GENERATORS["as_strided"], 0, 3 * CASES, tmp_path)
    answers = [answer for answer in ask("check", [export.path for export in exports]) if answer["verdict"] != "never"]
    assert answers
    for answer in answers:
        assert any("fails at every size" in finding["message"] for finding in answer["findings"])
