"""Gradient ops, as automatic differentiation makes them from the programs of the other generators."""

import paddle
from paddle.autograd import ir_backward

from ..program import flattened, ops
from . import generates, generator_of
from .elementwise import WITH_ATTRIBUTES

POINTWISE = """abs acos acosh asin asinh atan atanh ceil celu cos cosh digamma elu erf erfinv exp expm1 floor gelu
hardshrink hardsigmoid hardswish hardtanh leaky_relu lgamma log log10 log1p log2 logit logsigmoid mish pow reciprocal
relu relu6 rint round rsqrt selu sigmoid silu sin sinh softplus softshrink softsign sqrt square stanh swish tan tanh
tanh_shrink thresholded_relu trunc"""
# The rules of these gradients hold for empty operands too.
MAY_BE_EMPTY = """add batch_norm bilinear_interp clip concat conv2d conv2d_transpose conv3d conv3d_transpose
cross_entropy_with_softmax depthwise_conv2d diagonal divide dropout embedding expand flatten gather group_norm
layer_norm linear_v2 log_softmax matmul max maximum mean multiply nearest_interp pad3d pool2d pool3d prelu slice softmax
squeeze stack strided_slice subtract sum tile transpose unsqueeze where"""
NEVER_EMPTY = """addmm affine_grid amax amin argsort atan2 baddbmm bce_loss bicubic_interp bmm channel_shuffle cholesky
cumprod cumsum deformable_conv depthwise_conv2d_transpose det dist dot einsum elementwise_pow expand_as
fake_channel_wise_quantize_dequantize_abs_max fake_quantize_dequantize_abs_max
fake_quantize_dequantize_moving_average_abs_max fft_r2c fmax fmin frame frobenius_norm gather_nd grid_sample
gumbel_softmax huber_loss index_add index_put index_sample instance_norm inverse kldiv_loss kron l1_norm label_smooth
lerp linear_interp log_loss logsumexp masked_fill matmul_with_flatten matrix_power max_pool2d_with_index
max_pool3d_with_index maxout mean_all min minimum mv nll_loss norm overlap_add p_norm pad pixel_shuffle pixel_unshuffle
prod psroi_pool remainder repeat_interleave rnn roi_align roi_pool roll scatter scatter_nd_add set_value
set_value_with_tensor sigmoid_cross_entropy_with_logits squared_l2_norm stft swiglu take_along_axis temporal_shift topk
trace triangular_solve tril trilinear_interp triu unfold unpool unpool3d unstack var warpctc warprnnt"""


def gradients_of(p, results):
    inputs = [entry.value for entry in p.inputs.values() if entry.offset is None and not entry.value.stop_gradient]
    if not inputs or not results or any(result.stop_gradient for result in results):
        raise ValueError("the result has no gradient")
    return flattened(ir_backward.grad(results, inputs, allow_unused=True))


@generates("pointwise_grad")
def pointwise(p):
    """One program has them all."""
    p.is_differentiated = True
    x = p.input(p.shape(1, 4))
    return gradients_of(p, [ops.add_n([getattr(ops, name)(x, *WITH_ATTRIBUTES[name]) for name in POINTWISE.split()])])


@generates("index_select_grad")
def index_select(p):
    """The indices are not negative, since the kernel would write out of bounds."""
    p.is_differentiated = True
    p.never_empty()
    dims = p.shape(1, 3)
    return gradients_of(p, [ops.index_select(p.input(dims), p.input([p.size()], "int64"), p.axis(len(dims)))])


@generates("masked_select_grad")
def masked_select(p):
    """The mask has the input's shape, as in `x[mask]`."""
    p.is_differentiated = True
    p.never_empty()
    x = p.input(p.shape(1, 3))
    return gradients_of(p, [ops.masked_select(x, x > p.pick(-9.0, 0.5, 9.0))])


@generates("reshape_grad")
def reshape(p):
    """With the targets that models have. Proving equal counts for the forward generator's takes too long."""
    p.is_differentiated = True
    batch, length = p.shape(2, 2)
    x = p.input([batch, length, p.one_of(6)])
    target = p.pick([0, 0, 2, 3], [-1, 6], [0, -1, 2], [p.number(batch), -1, 3])
    result = ops.reshape(x, p.int_list(target))
    return [result, *gradients_of(p, [result])]


@generates(*(f"{name}_grad" for name in MAY_BE_EMPTY.split() + NEVER_EMPTY.split()))
def differentiated(p):
    name, p.op_name = p.op_name, p.op_name.removesuffix("_grad")
    p.is_differentiated = True
    if p.op_name not in MAY_BE_EMPTY.split():
        p.never_empty()
    results = flattened(generator_of(p.op_name)(p))
    if p.is_spoiled():
        raise ValueError("the gradient op would not get the spoiled attributes")
    gradients = gradients_of(p, results[-1:] if p.op_name.startswith("cross_entropy") else results[:1])
    if not any(op.name() == f"pd_op.{name}" for op in paddle.static.default_main_program().global_block().ops):
        raise ValueError("the program has no such gradient op")
    return [results[0], *gradients]
