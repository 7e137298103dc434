#include <algorithm>
#include <functional>

#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"

namespace shapeproof::core::paddle {
namespace {

/// Most kernels take the shapes that automatic differentiation gives them on trust, so others are not followed.
void expect(Op& op, Cond as_derived) {
    op.inexact("the operands of a gradient op are not known to have the shapes of its forward op", !as_derived);
}

void expect_like(Op& op, const Tensor& actual, const Tensor& expected) {
    if (expected.kind != ValueKind::sequence) return expect(op, same_dims(actual.shape(), expected.shape()));
    expect(op, !actual.uniform && actual.items.size() == expected.items.size());
    for (Int i = 0; i < std::min(actual.items.count(), expected.items.count()); ++i) {
        expect_like(op, actual.items[i], expected.items[i]);
    }
}

std::string_view forward_type(const Op& op) {
    return op.type().substr(0, std::min(op.type().find("_sparse_grad"), op.type().rfind("_grad")));
}

/// A file gives no type to a gradient that nothing needs, and the kernel then gets no place to put it.
bool is_wanted(const Op& op, Int result) {
    const auto is_declared = [&](Int index) { return op.has_output(index) && op.declared_output(index) != nullptr; };
    return is_declared(result) ||
           (op.has_output(result) && std::ranges::none_of(all_axes(op.output_count()), is_declared));
}

/// The gradient ops that run on empty operands wherever their forward op does. Many others crash.
bool takes_empty_operands(const Op& op) {
    static const List<std::string_view> always{"add",
                                               "concat",
                                               "conv2d",
                                               "conv2d_transpose",
                                               "conv3d",
                                               "conv3d_transpose",
                                               "cross_entropy_with_softmax",
                                               "depthwise_conv2d",
                                               "diagonal",
                                               "divide",
                                               "embedding",
                                               "expand",
                                               "gather",
                                               "bilinear_interp",
                                               "nearest_interp",
                                               "clip",
                                               "prelu",
                                               "max",
                                               "maximum",
                                               "mean",
                                               "multiply",
                                               "pad3d",
                                               "pool2d",
                                               "pool3d",
                                               "slice",
                                               "stack",
                                               "strided_slice",
                                               "subtract",
                                               "sum",
                                               "tile",
                                               "where"};
    static const List<std::string_view> if_all_are_wanted{"batch_norm", "layer_norm", "linear_v2", "matmul"};
    const auto lists = [&](const List<std::string_view>& types) {
        return std::ranges::count(types, forward_type(op)) != 0;
    };
    const auto is_given = [&](Int index) { return is_wanted(op, index) || !op.has_input(index); };
    if (forward_type(op) == "group_norm") return is_wanted(op, 0) && is_wanted(op, 1) && is_wanted(op, 2);
    return lists(always) || (lists(if_all_are_wanted) && std::ranges::all_of(all_axes(op.output_count()), is_given));
}

void note_if_empty(Op& op, const Tensor& operand) {
    if (operand.ranked && is_float(operand.type)) {
        op.inexact("what Paddle does with an empty operand of this op is not known", is_empty(operand.dims));
    }
    for (const Tensor& item : operand.items) note_if_empty(op, item);
}

void note_empty_operands(Op& op) {
    if (takes_empty_operands(op)) return;
    for (Int index = 0; index < op.input_count(); ++index) {
        if (op.has_input(index)) note_if_empty(op, op.input(index));
    }
}

/// Each result is the gradient of the operand at that position.
void output_gradients(Op& op, const Ints& positions) {
    for (Int i = 0; i < positions.count(); ++i) {
        op.output(i, op.has_input(positions[i]) ? with_new_contents(op.input(positions[i])) : scratch_tensor());
    }
}

/// The shared rule. It runs the forward op's rule on the operands at `forward`, and holds the gradient at `incoming`
/// to its first result. `saved` has the positions of that op's results, where they are passed too.
void backward(Op& op, const Ints& forward, Int incoming, const Ints& gradients, const Ints& saved = {}) {
    note_empty_operands(op);
    output_gradients(op, gradients);
    const List<Tensor> results = results_of(op, forward_type(op), forward, std::max<Int>(saved.count(), 1));
    expect_like(op, op.input(incoming), results[0]);
    constexpr Int greatest_common_rank = 6;
    op.inexact("many gradient kernels have a limit of their own on the rank",
               std::max(op.input(0).dims.count(), results[0].dims.count()) > greatest_common_rank);
    for (Int i = 0; i < saved.count(); ++i) {
        if (op.has_input(saved[i])) expect_like(op, op.input(saved[i]), results[i]);
    }
}

/// The first `count` operands and the gradient have one shape.
template <Int count>
void pointwise(Op& op) {
    output_gradients(op, {0, 0});
    for (Int index = 1; index < count; ++index) expect_like(op, op.input(index), op.input(0));
}

/// The same for the ops that are more than an activation.
template <Int count>
void pointwise_unless_empty(Op& op) {
    note_empty_operands(op);
    pointwise<count>(op);
}

void reshape_backward(Op& op) {
    output_gradients(op, {0});
    expect(op, same_product(op.shape(0), op.shape(1)));
}

void expand_as_backward(Op& op) {
    note_empty_operands(op);
    output_gradients(op, {0});
    const Shape& result = op.shape(1);
    const Shape x = with_leading_ones(op.shape(0), result.count());
    expect(op, x.count() == result.count());
    for (Int i = 0; i < result.count(); ++i) expect(op, x[i] == 1 || x[i] == result[i]);
}

void transpose_backward(Op& op) {
    const Ints order = distinct_axes(op, op.integers("perm"), op.input(0).rank());
    Ints inverse(order.size());
    if (order.count() != op.input(0).rank()) op.give_up("the permutation is too short");
    for (Int i = 0; i < order.count(); ++i) inverse[order[i]] = i;
    op.output(0, with_new_contents(transposed(op, op.input(0), inverse)));
}

/// The op is undone by another, whose factor has another name.
void pixel_shuffle_backward(Op& op) {
    const bool shuffled = op.type() == "pixel_shuffle_grad";
    const Attribute* given = op.attribute(shuffled ? "upscale_factor" : "downscale_factor");
    if (given == nullptr) op.give_up("the factor is missing");
    note_empty_operands(op);
    Attribute factor = *given;
    factor.name = shuffled ? "downscale_factor" : "upscale_factor";
    op.output(0, results_of(op, shuffled ? "pixel_unshuffle" : "pixel_shuffle", {0}, 1, {factor})[0]);
}

/// The mask is not read in a test.
void dropout_backward(Op& op) {
    output_gradients(op, {1});
    if (!op.flag("is_test")) expect_like(op, op.input(0), op.input(1));
}

/// It takes the labels and the softmax, and the gradient of the forward op's second result.
void cross_entropy_backward(Op& op) {
    note_empty_operands(op);
    output_gradients(op, {1});
    expect_like(op, op.input(2), results_of(op, forward_type(op), {1, 0}, 2)[1]);
}

/// The forward op has worked the gradient out, and this one scales it for each sequence.
void sequence_loss_backward(Op& op) {
    note_empty_operands(op);
    output_gradients(op, {0});
    expect_like(op, op.input(2), op.input(0));
    expect(op, same_dims(op.shape(3), op.type() == "warpctc_grad" ? Shape{op.shape(0)[1], 1} : Shape{op.shape(0)[0]}));
}

void matmul_backward(Op& op) {
    backward(op, {0, 1}, 2, {0, 1});
    const Int first = op.input(0).rank();
    const Int second = op.input(1).rank();
    op.inexact("the gradient of a product of batches of different ranks fails at some sizes",
               first != second && std::min(first, second) > 2);
}

/// The kernel adds the number of indices to a negative one, where the forward kernel adds the length.
void index_select_backward(Op& op) {
    const Dim length = op.shape(0)[op.axis(op.integer("axis", 0), op.input(0).rank())];
    op.require_within(op.input(1), 0, length - 1, "the indices must be from {} to {}, but one is {}",
                      product(op.shape(1)) != length);
    backward(op, {0, 1}, 2, {0});
}

/// The kernels work out the gradients of the scale and the bias together or not at all.
void drop_lone_gradient(Op& op) {
    if (is_wanted(op, 1) == is_wanted(op, 2)) return;
    op.inexact("only one of the scale and the bias gets a gradient, which Paddle may leave unset", true);
    for (const Int index : {1, 2}) op.output(index, scratch_tensor());
}

void batch_norm_backward(Op& op) {
    backward(op, {0, 5, 6, 1, 2}, 8, {0, 1, 2});
    drop_lone_gradient(op);
}

void layer_norm_backward(Op& op) { backward(op, {0, 1, 2}, 5, {0, 1, 2}, {omitted, 3, 4}); }

void instance_norm_backward(Op& op) {
    op.require(is_wanted(op, 0), "Paddle needs the input of an instance norm to take a gradient");
    layer_norm_backward(op);
    drop_lone_gradient(op);
}

void prelu_backward(Op& op) {
    backward(op, {0, 1}, 2, {0, 1});
    op.inexact("the kernel may crash unless both operands take a gradient", !is_wanted(op, 0) || !is_wanted(op, 1));
}

void grid_sample_backward(Op& op) {
    backward(op, {0, 1}, 2, {0, 1});
    op.inexact("the kernel may crash if the image takes no gradient", !is_wanted(op, 0));
}

void max_pool_with_index_backward(Op& op) {
    backward(op, {0}, 2, {0}, {omitted, 1});
    const Ints kernel = op.integers("kernel_size");
    const Ints paddings = op.integers("paddings", Ints(kernel.size(), 0));
    op.inexact("the kernel crashes on a window that lies wholly in the padding",
               op.flag("ceil_mode") || !std::ranges::equal(paddings, kernel, std::less()));
}

void rnn_backward(Op& op) {
    op.require(!op.flag("is_test"), "in test mode the forward op keeps nothing for its gradient");
    backward(op, {0, 1, 2, 3}, 7, {0, 1, 2}, {4});
    expect_like(op, op.input(8), op.input(1));
}

void fused_attention_backward(Op& op) {
    output_gradients(op, {3, 4, 6, 8, 9, 10, 11, 12, 1, 2, 7, 13, 18, 19, 22, 20, 21, 23, 25, 26, 27});
    expect_like(op, op.input(0), results_of(op, "fused_attention", {1, 9, 10, 2, 3, omitted, 5, 7, 8, 11, 12}, 20)[19]);
}

void flash_attention_backward(Op& op) { backward(op, {0, 1, 2, omitted, 6}, 7, {0, 1, 2}, {3}); }

/// The first list has the forward op's operands, whose contents are not read.
void einsum_backward(Op& op) {
    backward(op, {0}, 2, {0});
    const std::string_view equation = op.text("equation");
    const List<Tensor>& operands = tensor_list(op, 0);
    if (operands.count() != 2 || equation.find('.') != std::string_view::npos) return;
    const std::string_view second = equation.substr(equation.find(',') + 1, operands[1].dims.size());
    for (Int axis = 0; axis < operands[0].rank(); ++axis) {
        const std::size_t other = second.find(equation.substr(static_cast<std::size_t>(axis), 1));
        if (other == std::string_view::npos) continue;
        op.inexact("the gradient of an einsum that broadcasts fails at some sizes",
                   operands[0].dims[axis] != operands[1].dims[static_cast<Int>(other)]);
    }
}

void addmm_backward(Op& op) {
    backward(op, {0, 1, 2}, 3, {0, 1, 2});
    op.require(op.input(0).rank() != 1 || is_wanted(op, 0), "the kernel crashes if a vector addend takes no gradient");
}

void unstack_backward(Op& op) {
    note_empty_operands(op);
    follow(op, "stack");
}

/// How many elements the mask selects is a property of its contents, so the gradient's length can't be checked.
void masked_select_backward(Op& op) {
    op.inexact("what Paddle does with an empty operand of this op is not known", is_empty(op.shape(0)));
    output_gradients(op, {0});
    expect(op, same_dims(op.shape(0), op.shape(1)) && op.input(2).rank() == 1);
    op.take_for_granted("the gradient of a masked_select has an element for each one that was selected");
}

/// The op has only the forward op's result, which is shaped like its operand.
void square_matrix_backward(Op& op) {
    pointwise_unless_empty<2>(op);
    const Shape& x = op.shape(0);
    expect(op, x.count() >= 2 ? x[-2] == x[-1] : Cond(false));
}

void deformable_conv_backward(Op& op) {
    backward(op, {0, 1, 2, 3}, 4, {0, 1, 2, 3});
    if (!op.has_input(3) || (is_wanted(op, 1) && is_wanted(op, 3))) return;
    op.inexact("the kernel may crash unless both the offsets and the mask take a gradient", true);
    op.output(3, scratch_tensor());
}

void biased_convolution_backward(Op& op) { backward(op, {0, 1, 2}, 3, {0, 1, 2}); }

}  // namespace

void register_gradients(Registry& registry) {
    add_ops(registry, {"ceil_grad", "floor_grad", "rint_grad", "round_grad", "trunc_grad"}, pointwise<1>);
    add_ops(
        registry,
        {"tril_grad", "triu_grad", "label_smooth_grad", "channel_shuffle_grad", "temporal_shift_grad", "set_value_grad",
         "fake_quantize_dequantize_abs_max_grad", "fake_quantize_dequantize_moving_average_abs_max_grad",
         "fake_channel_wise_quantize_dequantize_abs_max_grad"},
        pointwise_unless_empty<1>);
    add_ops(registry, {"abs_grad",       "acos_grad",        "acosh_grad",
                       "asin_grad",      "asinh_grad",       "atan_grad",
                       "atanh_grad",     "celu_grad",        "cos_grad",
                       "cosh_grad",      "digamma_grad",     "erf_grad",
                       "erfinv_grad",    "exp_grad",         "expm1_grad",
                       "gelu_grad",      "hardshrink_grad",  "hardsigmoid_grad",
                       "hardswish_grad", "hardtanh_grad",    "leaky_relu_grad",
                       "lgamma_grad",    "log_grad",         "log10_grad",
                       "log1p_grad",     "log2_grad",        "log_softmax_grad",
                       "logit_grad",     "logsigmoid_grad",  "mish_grad",
                       "pow_grad",       "reciprocal_grad",  "relu_grad",
                       "relu6_grad",     "rsqrt_grad",       "selu_grad",
                       "sigmoid_grad",   "sin_grad",         "sinh_grad",
                       "softmax_grad",   "softplus_grad",    "softshrink_grad",
                       "softsign_grad",  "sqrt_grad",        "square_grad",
                       "stanh_grad",     "swish_grad",       "tan_grad",
                       "tanh_grad",      "tanh_shrink_grad", "thresholded_relu_grad"},
            pointwise<2>);
    add_ops(registry, {"clip_grad", "gumbel_softmax_grad", "huber_loss_grad"}, pointwise_unless_empty<2>);
    add_ops(registry, {"elu_grad", "silu_grad"}, pointwise<3>);
    add_ops(registry, {"bce_loss_grad_", "log_loss_grad"}, pointwise_unless_empty<3>);
    add_ops(registry, {"reshape_grad", "flatten_grad", "squeeze_grad", "unsqueeze_grad"}, reshape_backward);
    add_ops(registry, {"expand_as_grad"}, expand_as_backward);
    add_ops(registry, {"transpose_grad"}, transpose_backward);
    add_ops(registry, {"pixel_shuffle_grad", "pixel_unshuffle_grad"}, pixel_shuffle_backward);
    add_ops(registry, {"unstack_grad"}, unstack_backward);
    add_ops(registry, {"einsum_grad"}, einsum_backward);
    add_ops(registry, {"dropout_grad"}, dropout_backward);
    add_ops(registry, {"cross_entropy_with_softmax_grad"}, cross_entropy_backward);
    add_ops(registry, {"warpctc_grad", "warprnnt_grad"}, sequence_loss_backward);
    add_ops(registry, {"matmul_grad"}, matmul_backward);
    add_ops(registry, {"index_select_grad"}, index_select_backward);
    add_ops(registry, {"prelu_grad"}, prelu_backward);
    add_ops(registry, {"grid_sample_grad"}, grid_sample_backward);
    add_ops(registry, {"max_pool2d_with_index_grad", "max_pool3d_with_index_grad"}, max_pool_with_index_backward);
    add_ops(registry, {"masked_select_grad"}, masked_select_backward);
    add_ops(registry, {"inverse_grad", "cholesky_grad"}, square_matrix_backward);
    add_ops(registry, {"rnn_grad"}, rnn_backward);

    add_ops(
        registry,
        {"mean_all_grad", "squared_l2_norm_grad", "l1_norm_grad", "stack_grad", "unfold_grad", "repeat_interleave_grad",
         "frame_grad", "overlap_add_grad", "trace_grad", "diagonal_grad", "var_grad", "fft_r2c_grad"},
        [](Op& op) { backward(op, {0}, 1, {0}); });
    add_ops(registry,
            {"sum_grad", "mean_grad", "cumsum_grad", "concat_grad", "expand_grad", "tile_grad", "roll_grad", "pad_grad",
             "pad3d_grad"},
            [](Op& op) { backward(op, {0, 2}, 1, {0}); });
    add_ops(registry, {"slice_grad", "strided_slice_grad"}, [](Op& op) { backward(op, {0, 2, 3, 4}, 1, {0}); });
    add_ops(registry,
            {"amax_grad", "amin_grad", "logsumexp_grad", "p_norm_grad", "pool3d_grad", "maxout_grad", "cumprod_grad",
             "det_grad", "matrix_power_grad"},
            [](Op& op) { backward(op, {0}, 2, {0}, {1}); });
    add_ops(registry, {"max_grad", "min_grad", "prod_grad", "frobenius_norm_grad", "pool2d_grad"},
            [](Op& op) { backward(op, {0, 3}, 2, {0}, {1}); });
    add_ops(registry, {"norm_grad"}, [](Op& op) { backward(op, {0}, 2, {0}, {omitted, 1}); });
    add_ops(registry, {"argsort_grad"}, [](Op& op) { backward(op, {1}, 2, {1}, {omitted, 0}); });
    add_ops(registry, {"topk_grad"}, [](Op& op) { backward(op, {0, 3}, 2, {0}, {omitted, 1}); });
    add_ops(registry,
            {"add_grad",
             "subtract_grad",
             "multiply_grad",
             "maximum_grad",
             "minimum_grad",
             "atan2_grad",
             "fmax_grad",
             "fmin_grad",
             "elementwise_pow_grad",
             "bmm_grad",
             "mv_grad",
             "dot_grad",
             "matmul_with_flatten_grad",
             "conv2d_grad",
             "conv3d_grad",
             "depthwise_conv2d_grad",
             "conv3d_transpose_grad",
             "swiglu_grad",
             "gather_nd_grad",
             "index_sample_grad",
             "take_along_axis_grad",
             "kldiv_loss_grad",
             "remainder_grad",
             "kron_grad",
             "stft_grad"},
            [](Op& op) { backward(op, {0, 1}, 2, {0, 1}); });
    add_ops(registry, {"gather_grad", "conv2d_transpose_grad", "depthwise_conv2d_transpose_grad"},
            [](Op& op) { backward(op, {0, 1, 3}, 2, {0, 1}); });
    add_ops(registry, {"divide_grad", "dist_grad", "triangular_solve_grad"},
            [](Op& op) { backward(op, {0, 1}, 3, {0, 1}, {2}); });
    add_ops(registry, {"embedding_grad", "embedding_sparse_grad"}, [](Op& op) { backward(op, {0, 1}, 2, {1}); });
    add_ops(registry, {"addmm_grad"}, addmm_backward);
    add_ops(registry,
            {"baddbmm_grad", "linear_v2_grad", "roi_align_grad", "psroi_pool_grad",
             "sigmoid_cross_entropy_with_logits_grad"},
            [](Op& op) { backward(op, {0, 1, 2}, 3, {0, 1, 2}); });
    add_ops(registry, {"roi_pool_grad"}, [](Op& op) { backward(op, {0, 1, 2}, 4, {0}, {omitted, 3}); });
    add_ops(registry, {"deformable_conv_grad"}, deformable_conv_backward);
    add_ops(registry, {"affine_grid_grad"}, [](Op& op) { backward(op, {0, 2}, 1, {0}); });
    add_ops(registry, {"unpool_grad", "unpool3d_grad"}, [](Op& op) { backward(op, {0, 1, 4}, 3, {0}, {2}); });
    add_ops(registry, {"where_grad"}, [](Op& op) { backward(op, {0, 1, 2}, 3, {1, 2}); });
    add_ops(registry, {"masked_fill_grad", "index_put_grad"}, [](Op& op) { backward(op, {0, 1, 2}, 3, {0, 2}); });
    add_ops(registry, {"lerp_grad"}, [](Op& op) { backward(op, {0, 1, 2}, 4, {0, 1}, {3}); });
    add_ops(registry, {"nll_loss_grad"}, [](Op& op) { backward(op, {0, 1, 2}, 4, {0}, {omitted, 3}); });
    add_ops(registry, {"scatter_grad", "scatter_nd_add_grad", "index_add_grad"},
            [](Op& op) { backward(op, {2, 0, 1}, 2, {2, 1}); });
    add_ops(registry, {"set_value_with_tensor_grad"}, [](Op& op) { backward(op, {1, 0, 2, 3, 4}, 1, {1, 0}); });
    add_ops(registry,
            {"linear_interp_grad", "bilinear_interp_grad", "bicubic_interp_grad", "trilinear_interp_grad",
             "nearest_interp_grad"},
            [](Op& op) { backward(op, {0, 1, 2, 3}, 4, {0}); });
    add_ops(registry, {"layer_norm_grad"}, layer_norm_backward);
    add_ops(registry, {"instance_norm_grad"}, instance_norm_backward);
    add_ops(registry, {"group_norm_grad_"}, [](Op& op) { backward(op, {0, 1, 2}, 6, {0, 1, 2}, {3, 4, 5}); });
    add_ops(registry, {"batch_norm_grad"}, batch_norm_backward);
    add_ops(registry, {"flash_attn_grad"}, off_cpu<flash_attention_backward>);
    add_ops(registry, {"fused_attention_grad"}, off_cpu<fused_attention_backward>);
    add_ops(registry, {"depthwise_conv2d_bias_grad", "depthwise_conv3d_bias_grad"},
            off_cpu<biased_convolution_backward>);
}

}  // namespace shapeproof::core::paddle
