#include "dialects/paddle/legacy/op_table.h"

#include <algorithm>
#include <vector>

namespace shapeproof::core::paddle::legacy {
namespace {

bool has_operands(const Operation& op, const Program& /*program*/) { return !op.inputs.empty(); }
bool has_sections(const Operation& op, const Program& /*program*/) { return op.integer("num") <= 0; }
bool splits_evenly(const Operation& op, const Program& /*program*/) {
    return op.integer("num") > 0 && op.integer("axis") >= 0;
}
bool keeps_lower(const Operation& op, const Program& /*program*/) { return op.integer("lower") != 0; }
bool sorts(const Operation& op, const Program& /*program*/) { return op.integer("is_sorted") != 0; }
bool checks_range(const Operation& op, const Program& /*program*/) { return op.integer("allow_out_of_range") == 0; }
bool has_counts(const Operation& op, const Program& /*program*/) { return !op.input("RepeatsTensor").empty(); }
bool has_steps(const Operation& op, const Program& /*program*/) { return op.attribute("steps") != nullptr; }

/// Only the kernels of arithmetic follow another `axis`.
bool aligns_last_axes(const Operation& op, const Program& /*program*/) { return op.integer("axis", -1) == -1; }

bool sets_tensor(const Operation& op, const Program& program) {
    return has_steps(op, program) && !op.input("ValueTensor").empty();
}

bool takes_no_array(const Operation& op, const Program& program) {
    const auto is_array = [&](VariableId variable) { return program.variables[variable].is_array(); };
    return std::ranges::none_of(op.inputs,
                                [&](const Slot& slot) { return std::ranges::any_of(slot.variables, is_array); });
}

bool takes_one_item(const Operation& op, const Program& program) {
    return !takes_no_array(op, program) && op.integer("decrease_axis", -1) == 0;
}

}  // namespace

std::span<const Mapping> mappings() {
    static const std::vector<Mapping> all{
        // Elementwise.
        {"abs acos acosh asin asinh atan atanh ceil celu cos cosh elu erf exp expm1 floor gelu leaky_relu log log10 "
         "log1p log2 logit logsigmoid mish reciprocal relu relu6 round rsqrt selu sigmoid sign silu sin sinh softplus "
         "softshrink softsign sqrt square stanh swish tan tanh tanh_shrink thresholded_relu trunc logical_not "
         "bitwise_not brelu:hardtanh hard_shrink:hardshrink hard_sigmoid:hardsigmoid hard_swish:hardswish "
         "isfinite_v2:isfinite isinf_v2:isinf isnan_v2:isnan assign share_data as_complex as_real conj imag real"},
        {"elementwise_add:add elementwise_sub:subtract elementwise_mul:multiply elementwise_div:divide "
         "elementwise_floordiv:floor_divide elementwise_mod:remainder elementwise_max:maximum elementwise_min:minimum "
         "elementwise_pow",
         "X Y"},
        {"elementwise_fmax:fmax elementwise_fmin:fmin equal not_equal less_than less_equal greater_than greater_equal "
         "logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor equal_all complex",
         "X Y", "Out", "", aligns_last_axes},
        {"atan2", "X1 X2"},
        {"allclose isclose", "Input Other"},
        {"lerp", "X Y Weight"},
        {"print", "In"},
        {"cast", "X", "Out", "out_dtype:dtype"},
        {"clip", "X Min Max"},
        {"increment", "X", "Out", "step:value"},
        {"pow", "X", "Out", "factor:y"},
        {"scale", "X ScaleTensor"},
        {"sum:add_n", "X*", "Out", "", takes_no_array},
        {"where", "Condition X Y"},

        // Making tensors.
        {"fill_constant:full_with_tensor", "ValueTensor ShapeTensor|ShapeTensorList*", "Out", "", has_operands},
        {"fill_constant:full assign_value randperm", ""},
        {"fill_any_like:full_like fill_any:fill", "X @value"},
        {"fill_constant_batch_size_like:full_batch_size_like shape size:numel", "Input", "Out", "", takes_no_array},
        {"empty randint uniform_random:uniform gaussian_random:gaussian", "ShapeTensor|ShapeTensorList*"},
        {"multinomial", "X @num_samples"},
        {"eye", "@num_rows @num_columns"},
        {"linspace", "Start Stop Num"},
        {"range:arange", "Start End Step"},
        {"one_hot_v2:one_hot", "X depth_tensor", "Out", "depth:num_classes", checks_range},
        {"sequence_mask", "X MaxLenTensor", "Y", "maxlen:max_len"},

        // Rearranging.
        {"reshape2:reshape reshape", "X ShapeTensor*|Shape"},
        {"flatten_contiguous_range:flatten flip is_empty diag_v2:diag"},
        {"squeeze2:squeeze", "X @axes", "Out", "axes:axis"},
        {"unsqueeze2:unsqueeze", "X AxesTensor|AxesTensorList*", "Out", "axes:axis"},
        {"transpose2:transpose transpose", "X", "Out", "axis:perm"},
        {"diagonal diag_embed trace", "Input"},
        {"roll", "X ShiftsTensor"},
        {"concat", "X* AxisTensor", "Out", "axis=0", takes_no_array},
        {"stack", "X*", "Y", "", takes_no_array},
        {"split:split_with_num", "X AxisTensor", "Out*", "axis=0", splits_evenly},
        {"split", "X SectionsTensorList* AxisTensor", "Out*", "axis=0", has_sections},
        {"unbind", "X", "Out*"},
        {"unstack", "X", "Y*"},
        {"tile", "X RepeatTimes|repeat_times_tensor*|@repeat_times"},
        {"expand_v2:expand", "X Shape|expand_shapes_tensor*"},
        {"expand_as_v2:expand_as", "X Y"},
        {"broadcast_tensors meshgrid", "X*", "Out*"},
        {"repeat_interleave:repeat_interleave_with_tensor_index", "X RepeatsTensor", "Out", "dim:axis", has_counts},
        {"repeat_interleave", "X", "Out", "Repeats:repeats dim:axis"},
        {"tril_triu:tril", "X", "Out", "", keeps_lower},
        {"tril_triu:triu"},
        {"pad", "X @pad_value"},
        {"pad3d", "X Paddings", "Out", "value:pad_value"},

        // Indexing.
        {"slice", "Input StartsTensor|StartsTensorList* EndsTensor|EndsTensorList*", "Out", "", takes_no_array},
        {"strided_slice",
         "Input StartsTensor|StartsTensorList* EndsTensor|EndsTensorList* StridesTensor|StridesTensorList*", "Out", "",
         takes_no_array},
        {"set_value:set_value_with_tensor", "Input ValueTensor StartsTensorList* EndsTensorList* StepsTensorList*",
         "Out", "", sets_tensor},
        {"set_value", "Input StartsTensorList* EndsTensorList* StepsTensorList*", "Out", "", has_steps},
        {"gather", "X Index Axis", "Out", "axis=0"},
        {"gather_nd index_sample", "X Index"},
        {"index_select", "X Index", "Out", "dim:axis"},
        {"take_along_axis", "Input Index", "Result", "Axis:axis"},
        {"put_along_axis", "Input Index Value", "Result", "Axis:axis"},
        {"index_put", "x indices* value", "out"},
        {"index_add", "X Index AddValue"},
        {"searchsorted", "SortedSequence Values"},
        {"scatter", "X Ids Updates"},
        {"scatter_nd_add", "X Index Updates"},
        {"masked_select", "X Mask", "Y"},
        {"where_index:nonzero", "Condition"},
        {"unique", "X", "Out Indices Index Counts", "", sorts},

        // Reductions.
        {"reduce_sum:sum", "X @dim", "Out", "dim:axis keep_dim:keepdim out_dtype:dtype"},
        {"reduce_mean:mean reduce_max:max reduce_min:min reduce_prod:prod reduce_any:any reduce_all:all", "X @dim",
         "Out", "dim:axis keep_dim:keepdim"},
        {"mean:mean_all logsumexp p_norm cumprod"},
        {"cumsum", "X @axis", "Out", "axis=-1"},
        {"arg_max:argmax arg_min:argmin", "X @axis"},
        {"argsort kthvalue", "X", "Out Indices"},
        {"top_k_v2:topk top_k:topk", "X K", "Out Indices", "k=1"},

        // Layers.
        {"matmul_v2:matmul", "X Y", "Out", "trans_x:transpose_x trans_y:transpose_y"},
        {"matmul:legacy_matmul", "X Y", "Out", "transpose_X:transpose_x transpose_Y:transpose_y"},
        {"mul:matmul_with_flatten bmm dot", "X Y"},
        {"addmm", "Input X Y"},
        {"inverse", "Input", "Output"},
        {"einsum", "Operands*"},
        {"conv2d conv3d depthwise_conv2d", "Input Filter", "Output"},
        {"conv2d_transpose conv3d_transpose depthwise_conv2d_transpose", "Input Filter @output_size", "Output"},
        {"deformable_conv deformable_conv_v1:deformable_conv", "Input Offset Filter Mask", "Output"},
        {"pool2d pool3d", "X @ksize", "Out", "ksize:kernel_size"},
        {"max_pool2d_with_index max_pool3d_with_index", "X", "Out Mask", "ksize:kernel_size"},
        {"batch_norm sync_batch_norm", "X Mean Variance Scale Bias", "Y", "data_layout:data_format"},
        {"group_norm instance_norm layer_norm", "X Scale Bias", "Y", "data_layout:data_format"},
        {"softmax log_softmax norm maxout pixel_shuffle pixel_unshuffle channel_shuffle temporal_shift"},
        {"lrn shuffle_channel"},
        {"softmax_with_cross_entropy:cross_entropy_with_softmax", "Logits Label", "Softmax Loss"},
        {"fold unfold", "X", "Y"},
        {"unpool", "X Indices @output_size"},
        {"dropout", "X Seed @dropout_prob", "Out", "dropout_implementation:mode"},
        {"prelu", "X Alpha"},
        {"lookup_table_v2:embedding", "Ids W"},
        {"rnn", "Input PreState* WeightList* SequenceLength", "Out - State*"},
        {"viterbi_decode", "Input Transition Length", "Scores Path"},
        {"gather_tree", "Ids Parents"},
        {"linear_interp_v2:linear_interp bilinear_interp_v2:bilinear_interp bicubic_interp_v2:bicubic_interp "
         "trilinear_interp_v2:trilinear_interp nearest_interp_v2:nearest_interp",
         "X OutSize SizeTensor* Scale", "Out", "data_layout:data_format"},
        {"bilinear_interp:legacy_bilinear_interp nearest_interp:legacy_nearest_interp", "X OutSize SizeTensor*", "Out",
         "data_layout:data_format"},
        {"grid_sampler:grid_sample", "X Grid", "Output"},
        {"affine_grid", "Theta OutputShape", "Output"},
        {"quantize_linear dequantize_linear", "X Scale ZeroPoint InAccum InState", "Y"},
        {"fake_quantize_abs_max fake_channel_wise_quantize_abs_max fake_quantize_dequantize_abs_max "
         "fake_channel_wise_quantize_dequantize_abs_max",
         "X", "Out OutScale"},
        {"fake_quantize_moving_average_abs_max fake_quantize_dequantize_moving_average_abs_max",
         "X InScale InAccum InState"},
        {"fake_dequantize_max_abs", "X Scale"},
        {"fake_channel_wise_dequantize_max_abs", "X Scales*"},

        // Signals and linear algebra.
        {"frame overlap_add fft_c2c fft_c2r fft_r2c cholesky matrix_power"},
        {"stft", "X Window"},
        {"determinant:det", "Input"},
        {"solve triangular_solve kron dist", "X Y"},
        {"mv", "X Vec"},

        // Detection.
        {"yolo_box", "X ImgSize", "Boxes Scores"},
        {"prior_box", "Input Image", "Boxes Variances"},
        {"box_coder", "PriorBox PriorBoxVar TargetBox", "OutputBox"},
        {"roi_align roi_pool psroi_pool", "X ROIs RoisNum"},
        {"generate_proposals_v2:generate_proposals", "Scores BboxDeltas ImShape Anchors Variances",
         "RpnRois RpnRoiProbs RpnRoisNum", "pre_nms_topN:pre_nms_top_n post_nms_topN:post_nms_top_n"},
        {"distribute_fpn_proposals", "FpnRois RoisNum", "MultiFpnRois* MultiLevelRoIsNum* RestoreIndex"},
        {"multiclass_nms3", "BBoxes Scores RoisNum", "Out Index NmsRoisNum"},
        {"matrix_nms", "BBoxes Scores", "Out Index RoisNum"},
        {"nms", "Boxes", "KeepBoxesIdxs"},

        // Arrays and assertions.
        {"write_to_array:array_write_", "Array X I"},
        {"read_from_array:array_read", "X I"},
        {"lod_array_length:array_length"},
        {"slice:slice_array_dense", "Input StartsTensor|StartsTensorList* EndsTensor|EndsTensorList*", "Out", "",
         takes_one_item},
        {"tensor_array_to_tensor:array_to_tensor", "X", "Out", "joins_unequal=1"},
        {"assert", "Cond Data*", ""},
    };
    return all;
}

}  // namespace shapeproof::core::paddle::legacy
