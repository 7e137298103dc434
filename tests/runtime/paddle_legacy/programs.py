"""Programs in the forms that Paddle 1 and 2 export. Together they have every family of ops that is mapped."""

from .builder import FLOAT32, INT32, INT64

PROGRAMS = {}
# Paddle's translation of these can't be analysed, or fails where the original runs.
NOT_TRANSLATED = set()

UNARY = """abs acos acosh asin asinh atan atanh ceil celu cos cosh elu erf exp expm1 floor gelu leaky_relu log log10
log1p log2 logit logsigmoid mish reciprocal relu relu6 round rsqrt selu sigmoid sign silu sin sinh softplus softshrink
softsign sqrt square stanh swish tan tanh tanh_shrink thresholded_relu trunc brelu hard_shrink hard_sigmoid hard_swish
isfinite_v2 isinf_v2 isnan_v2 assign share_data pow scale softmax log_softmax is_empty mean fill_any_like"""
BINARY = """elementwise_add elementwise_sub elementwise_mul elementwise_div elementwise_floordiv elementwise_mod
elementwise_max elementwise_min elementwise_pow elementwise_fmax elementwise_fmin
equal not_equal less_than less_equal greater_than greater_equal
logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor equal_all"""


def program(make):
    PROGRAMS[make.__name__] = make
    return make


def not_translated(make):
    NOT_TRANSLATED.add(make.__name__)
    return program(make)


def convolved(p, x, filters, stride=1):
    weights = p.weight(filters, x.shape[1], 3, 3)
    y = p.op("conv2d", Input=x, Filter=weights, strides=[stride] * 2, paddings=[1, 1], data_format="NCHW")
    mean, variance = p.weight(filters), p.weight(filters)
    statistics = {"Mean": mean, "Variance": variance, "Scale": p.weight(filters), "Bias": p.weight(filters)}
    y = p.op("batch_norm", X=y, is_test=True, into={"MeanOut": mean, "VarianceOut": variance}, **statistics)
    return p.op("hard_swish", X=y)


def pooled(p, x, size, **attributes):
    return p.op("pool2d", X=x, ksize=[size] * 2, strides=[size] * 2, paddings=[0, 0], pooling_type="max", **attributes)


@program
def classifier(p):
    x = convolved(p, p.input("n", 3, "h", "w"), 4, stride=2)
    x = p.op("depthwise_conv2d", Input=x, Filter=p.weight(4, 1, 3, 3), groups=4, strides=[1, 1], paddings=[1, 1])
    x = p.op("elementwise_add", X=x, Y=p.weight(4), axis=1)
    x = p.op("flatten_contiguous_range", X=pooled(p, x, 1, adaptive=True), start_axis=1, stop_axis=3)
    x = p.op("matmul_v2", X=p.op("dropout", X=x, is_test=True), Y=p.weight(5, 4), trans_y=True)
    return [p.op("softmax", X=x), *p.op("top_k_v2", ["Out", "Indices"], X=x, k=2)]


@program
def text_detector(p):
    fine = convolved(p, p.input("n", 3, "h", "w"), 4)
    coarse = convolved(p, fine, 4, stride=2)
    resized = p.op("nearest_interp_v2", X=coarse, scale=[2.0, 2.0], interp_method="nearest", data_layout="NCHW")
    x = p.op("concat", X=[p.op("elementwise_add", X=fine, Y=resized), fine], axis=1)
    return p.op("conv2d_transpose", Input=x, Filter=p.weight(8, 1, 2, 2), strides=[2, 2], paddings=[0, 0])


@program
def text_recogniser(p):
    x = pooled(p, convolved(p, p.input("n", 3, 2, "w"), 4), 2)
    x = p.op("transpose2", X=p.op("squeeze2", X=x, axes=[2]), axis=[2, 0, 1])
    states = [
        p.op(
            "fill_constant_batch_size_like", Input=x, shape=[2, -1, 3], input_dim_idx=1, output_dim_idx=1, dtype=FLOAT32
        )
        for _ in range(2)
    ]
    weights = [p.weight(12, columns) for columns in (4, 3, 4, 3)] + [p.weight(12) for _ in range(4)]
    cell = {"mode": "LSTM", "hidden_size": 3, "input_size": 4, "num_layers": 1, "is_bidirec": True, "is_test": True}
    y, states = p.op("rnn", ["Out", "State"], {"State": 2}, Input=x, PreState=states, WeightList=weights, **cell)
    return [p.op("arg_max", X=y, axis=2, dtype=INT32), *states]


@program
def segmenter(p):
    x = p.input("n", 3, "h", "w")
    y = convolved(p, x, 4, stride=2)
    size = p.op("slice", Input=p.op("shape", Input=x), axes=[0], starts=[2], ends=[2**31 - 1])
    whole = p.op("bilinear_interp_v2", X=y, OutSize=size, interp_method="bilinear")
    listed = p.op("bicubic_interp_v2", X=y, SizeTensor=[p.size(x, 3), p.constant(5)], interp_method="bicubic")
    fixed = p.op("nearest_interp_v2", X=y, out_h=3, out_w=7, interp_method="nearest")
    return [p.op("arg_max", X=whole, axis=1), listed, fixed]


@program
def transformer(p):
    x = p.op("lookup_table_v2", Ids=p.input("n", "t", dtype="int64"), W=p.weight(9, 6))
    x = p.op("layer_norm", X=x, Scale=p.weight(6), Bias=p.weight(6), begin_norm_axis=2)
    heads = p.op("transpose2", X=p.op("reshape2", X=x, shape=[0, 0, 3, 2]), axis=[0, 2, 1, 3])
    query, key, value = p.op("split", counts={"Out": 3}, X=heads, num=3, axis=1)
    scores = p.op("elementwise_add", X=p.op("matmul_v2", X=query, Y=key, trans_y=True), Y=p.input("n", 1, 1, "t"))
    y = p.op("matmul_v2", X=p.op("softmax", X=scores), Y=value)
    return p.op("reshape2", X=y, ShapeTensor=[p.size(x, 0), p.constant(-1)], shape=[-1, -1])


@program
def one_stage_detector(p):
    image = p.input("n", 3, "h", "w")
    x = convolved(p, image, 14, stride=2)
    head = {"anchors": [1, 2, 3, 4], "class_num": 2, "conf_thresh": 0.0, "downsample_ratio": 2}
    boxes, scores = p.op("yolo_box", ["Boxes", "Scores"], X=x, ImgSize=p.input("n", 2, dtype="int32"), **head)
    inputs = {"BBoxes": boxes, "Scores": p.op("transpose2", X=scores, axis=[0, 2, 1])}
    limits = {"score_threshold": 0.0, "nms_top_k": 9, "keep_top_k": 3}
    priors = p.op("prior_box", Input=x, Image=image, min_sizes=[2.0], aspect_ratios=[2.0], variances=[0.1] * 4)
    priors = p.op("reshape2", X=priors, shape=[-1, 4])
    return [
        *p.op("multiclass_nms3", ["Out", "Index", "NmsRoisNum"], **inputs, **limits),
        *p.op("matrix_nms", ["Out", "RoisNum"], post_threshold=0.0, **inputs, **limits),
        p.op("box_coder", PriorBox=priors, TargetBox=p.input("m", 4), variance=[0.1] * 4),
        p.op("nms", Boxes=priors, iou_threshold=0.5),
    ]


@program
def two_stage_detector(p):
    x = convolved(p, p.input(1, 3, 4, 4), 4)
    anchors = p.input(16, 4)
    inputs = {"Scores": p.input(1, 1, 4, 4), "BboxDeltas": x, "ImShape": p.input(1, 2), "Anchors": anchors}
    limits = {"pre_nms_topN": 5, "post_nms_topN": 3, "nms_thresh": 0.5, "min_size": 0.0, "eta": 1.0}
    rois, count = p.op("generate_proposals_v2", ["RpnRois", "RpnRoisNum"], Variances=anchors, **inputs, **limits)
    lists = {"MultiFpnRois": 2, "MultiLevelRoIsNum": 2}
    levels = {"min_level": 2, "max_level": 3, "refer_level": 2, "refer_scale": 8}
    boxes, counts, order = p.op(
        "distribute_fpn_proposals", [*lists, "RestoreIndex"], lists, FpnRois=rois, RoisNum=count, **levels
    )
    pooling = {"X": x, "ROIs": boxes[0], "RoisNum": counts[0], "pooled_height": 2, "pooled_width": 3}
    return [p.op("roi_align", **pooling), p.op("roi_pool", **pooling), order]


@program
def decoder_loop(p):
    x = p.input("n", "t", 4)
    steps, i = p.cast(p.size(x, 1), INT64), p.constant(0, INT64)
    state = p.op("reduce_mean", X=x, dim=[1])
    scores = p.op("fill_any_like", X=x, value=0.0)
    goes_on = p.op("less_than", X=i, Y=steps)
    with p.loop(goes_on):
        after = p.op("scale", X=i, bias=1.0)
        place = {"StartsTensorList": [i], "EndsTensorList": [after], "axes": [1]}
        step = p.op("slice", Input=x, starts=[-1], ends=[-1], infer_flags=[-1], decrease_axis=[1], **place)
        p.assign(p.op("elementwise_add", X=state, Y=step), state)
        p.op("set_value", Input=scores, ValueTensor=state, steps=[1], decrease_axes=[1], into={"Out": scores}, **place)
        p.assign(after, i)
        p.assign(p.op("less_than", X=i, Y=steps), goes_on)
    return [scores, state]


@program
def elementwise(p):
    x, a, b = p.input("n", 3), p.input("n", 1, dtype="int32"), p.input("n", "m", dtype="int32")
    mask = p.op("logical_not", X=p.op("less_than", X=x, Y=x))
    return [
        *(p.op(kind, X=x) for kind in UNARY.split()),
        *(p.op(kind, X=a, Y=b) for kind in BINARY.split()),
        p.op("bitwise_not", X=a),
        p.op("atan2", X1=x, X2=x),
        p.op("clip", X=x, min=0.0, Max=p.constant(2, FLOAT32), max=0.0),
        p.op("lerp", X=x, Y=x, Weight=x),
        *(p.op(kind, Input=x, Other=x) for kind in ("allclose", "isclose")),
        p.op("sum", X=[x, x]),
        p.op("where", Condition=mask, X=x, Y=x),
        p.op("prelu", X=x, Alpha=p.weight(1), mode="all"),
    ]


@program
def creation(p):
    x = p.input("n", "m")
    n, shape = p.size(x, 0), p.op("shape", Input=x)
    stored = p.op("assign_value", shape=[2], dtype=INT32, values=[2, 3])
    return [
        p.op("fill_constant", ShapeTensor=stored, shape=[], dtype=FLOAT32),
        p.op("fill_constant", ShapeTensorList=[p.op("increment", X=n, step=2.0), n], shape=[-1, -1], dtype=INT64),
        p.op("range", Start=p.constant(1), End=p.op("pow", X=n, factor=2.0), Step=p.constant(2)),
        p.op("linspace", Start=p.constant(0, FLOAT32), Stop=p.constant(1, FLOAT32), Num=n, dtype=FLOAT32),
        p.op("one_hot_v2", X=p.input("n", dtype="int64"), depth=4),
        p.op("sequence_mask", X=p.input("n", dtype="int64"), maxlen=4, out_dtype=FLOAT32),
        p.op("eye", num_rows=2, num_columns=3, dtype=FLOAT32),
        p.op("size", Input=x),
        p.op("randperm", n=3, dtype=INT64),
        p.op("randint", ShapeTensor=shape, low=0, high=3, dtype=INT64),
        *(p.op(kind, ShapeTensor=shape, dtype=FLOAT32) for kind in ("empty", "uniform_random", "gaussian_random")),
    ]


@program
def rearranging(p):
    x, line = p.input("n", 2, "m"), p.input("k")
    n = p.size(x, 0)
    cube = p.op("unsqueeze2", X=x, axes=[1, 2])
    return [
        cube,
        p.op("flip", X=x, axis=[0]),
        p.op("roll", X=x, shifts=[1], axis=[2]),
        p.op("stack", X=[x, x], axis=-1),
        *p.op("split", counts={"Out": 2}, X=x, sections=[1, -1], axis=1),
        *p.op("unbind", counts={"Out": 2}, X=x, axis=1),
        *p.op("unstack", counts={"Y": 2}, X=x, axis=1, num=2),
        *p.op("meshgrid", counts={"Out": 2}, X=[line, line]),
        *p.op("broadcast_tensors", counts={"Out": 2}, X=[x, p.input(1, 1, 1)]),
        p.op("tile", X=x, repeat_times=[2, 1, 3]),
        p.op("tile", X=line, repeat_times_tensor=[n], repeat_times=[-1]),
        p.op("expand_v2", X=line, expand_shapes_tensor=[n, p.constant(-1)], shape=[-2, -1]),
        p.op("expand_as_v2", X=p.input(2, 1), Y=x, target_shape=[-1, 2, -1]),
        p.op("repeat_interleave", X=x, Repeats=2, dim=2),
        *(p.op("tril_triu", X=x, lower=lower, diagonal=0) for lower in (False, True)),
        *(p.op(kind, Input=x) for kind in ("diagonal", "diag_embed")),
        p.op("diag_v2", X=line, offset=1),
        p.op("pad", X=line, paddings=[1, 2]),
        p.op("pad3d", X=cube, paddings=[1, 2, 0, 1, 0, 0], mode="constant", data_format="NCDHW"),
    ]


@program
def indexing(p):
    x, index = p.input("n", 4), p.input("k", dtype="int64", fill=0)
    column = p.input("k", 1, dtype="int64", fill=0)
    each_row = p.cast(p.op("fill_any_like", X=x, value=0.0), INT64)
    rows = p.op("gather", X=x, Index=index)
    return [
        rows,
        p.op("gather", X=x, Index=index, axis=1),
        p.op("gather_nd", X=x, Index=column),
        p.op("index_select", X=x, Index=p.weight(3, dtype="int64"), dim=1),
        p.op("index_sample", X=x, Index=each_row),
        p.op("take_along_axis", Input=x, Index=each_row, Axis=1),
        p.op("put_along_axis", Input=x, Index=each_row, Value=x, Axis=1, Reduce="assign"),
        p.op("scatter", X=x, Ids=index, Updates=rows),
        p.op("scatter_nd_add", X=x, Index=column, Updates=p.op("gather_nd", X=x, Index=column)),
        p.op("index_put", x=x, indices=[index], value=rows),
        p.op("strided_slice", Input=x, axes=[0], starts=[1], ends=[2**31 - 1], strides=[2], infer_flags=[1]),
        p.op("set_value", Input=x, axes=[1], starts=[0], ends=[2], steps=[1], shape=[1], values=[1.0], dtype=FLOAT32),
        p.op("masked_select", X=x, Mask=p.op("equal", X=x, Y=x)),
        p.op("where_index", Condition=x),
        *p.op("unique", ["Out", "Index"], X=index, is_sorted=True, return_inverse=True, dtype=INT64),
    ]


@program
def reductions(p):
    x = p.input("n", 3, "m")
    mask = p.op("equal", X=x, Y=x)
    return [
        *(p.op(f"reduce_{kind}", X=x, dim=[0, -1], keep_dim=True) for kind in ("sum", "mean", "max", "min", "prod")),
        *(p.op(f"reduce_{kind}", X=mask, dim=[1]) for kind in ("any", "all")),
        p.op("reduce_sum", X=mask, dim=[1], in_dtype=0, out_dtype=INT64),
        p.op("logsumexp", X=x, axis=[1]),
        p.op("p_norm", X=x, axis=1, keepdim=True),
        p.op("norm", X=x, axis=1),
        p.op("cumsum", X=x, axis=0),
        p.op("cumprod", X=x, dim=2),
        p.op("arg_min", X=x, axis=1, keepdims=True),
        p.op("argsort", "Indices", X=x, axis=1),
        p.op("top_k_v2", X=x, K=p.size(x, 0), axis=2),
    ]


@program
def layers(p):
    x, matrix = p.input("n", 4, 2, "w"), p.input("n", 3)
    volume, line = p.op("unsqueeze2", X=x, axes=[2]), p.op("reduce_sum", X=x, dim=[2])
    cubic = {"strides": [1, 1, 2], "paddings": [0, 0, 0]}
    planar = {"strides": [1, 1], "paddings": [0, 0], "dilations": [1, 1]}
    theta = p.op("stack", X=[matrix, matrix], axis=1)
    offsets = p.op("slice", Input=x, axes=[1], starts=[0], ends=[2])
    return [
        p.op("conv3d", Input=volume, Filter=p.weight(2, 4, 1, 1, 1), dilations=[1, 1, 1], **cubic),
        p.op("conv3d_transpose", Input=volume, Filter=p.weight(4, 2, 1, 1, 2), dilations=[1, 1, 1], **cubic),
        p.op("pool3d", X=volume, ksize=[1, 2, 1], pooling_type="avg", **cubic),
        p.op("max_pool2d_with_index", "Mask", X=x, ksize=[2, 1], strides=[1, 2], paddings=[0, 0]),
        p.op("deformable_conv_v1", Input=x, Offset=offsets, Filter=p.weight(2, 4, 1, 1), im2col_step=1, **planar),
        p.op("linear_interp_v2", X=line, out_w=3, interp_method="linear"),
        p.op("trilinear_interp_v2", X=volume, scale=[2.0] * 3, interp_method="trilinear"),
        p.op("group_norm", X=x, Scale=p.weight(4), Bias=p.weight(4), groups=2),
        p.op("instance_norm", X=x, Scale=p.weight(4), Bias=p.weight(4)),
        p.op("maxout", X=x, groups=2),
        p.op("pixel_shuffle", X=x, upscale_factor=2),
        p.op("pixel_unshuffle", X=p.input("n", 1, 2, 4), downscale_factor=2),
        p.op("channel_shuffle", X=x, groups=2),
        p.op("temporal_shift", X=x, seg_num=1),
        p.op("unfold", X=x, kernel_sizes=[2, 1], strides=[1, 1], paddings=[0] * 4, dilations=[1, 1]),
        p.op("grid_sampler", X=x, Grid=p.op("affine_grid", Theta=theta, OutputShape=p.op("shape", Input=x))),
        p.op("bmm", X=p.op("transpose2", X=line, axis=[0, 2, 1]), Y=line),
        p.op("dot", X=matrix, Y=matrix),
        p.op("addmm", Input=p.weight(2), X=matrix, Y=p.weight(3, 2)),
        p.op("einsum", counts={"InnerCache": 2, "XShape": 2}, Operands=[matrix, matrix], equation="ab,cb->ac"),
    ]


@program
def rarer_layers(p):
    x, ids = p.input("n", 4, 2, 2), p.input("t", "n", 2, dtype="int64", fill=0)
    window = {"ksize": [2, 2], "strides": [2, 2], "paddings": [0, 0]}
    small, places = p.op("max_pool2d_with_index", ["Out", "Mask"], X=x, **window)
    blocks = {"kernel_sizes": [2, 2], "strides": [1, 1], "paddings": [0] * 4, "dilations": [1, 1]}
    steps = {"Input": p.input("n", "t", 3), "Transition": p.weight(3, 3), "Length": p.input("n", dtype="int64")}
    return [
        p.op("unpool", X=small, Indices=places, unpooling_type="max", output_size=[2, 3], **window),
        p.op("fold", X=p.input("n", 8, 1), output_sizes=[2, 2], **blocks),
        p.op("inverse", Input=p.input("n", 1, 1)),
        p.op("multinomial", X=p.input("n", 3), num_samples=2),
        p.op("gather_tree", Ids=ids, Parents=ids),
        p.op("viterbi_decode", "Scores", include_bos_eos_tag=False, **steps),
    ]


@not_translated
def quantised(p):
    x, scale = p.input("n", 3), p.input(1)
    linear = {"Scale": scale, "ZeroPoint": p.weight(1), "quant_axis": -1, "is_test": True}
    return [
        p.op("dequantize_linear", X=p.op("quantize_linear", X=x, **linear), **linear),
        p.op("fake_quantize_dequantize_abs_max", X=x),
        p.op("fake_channel_wise_quantize_dequantize_abs_max", X=x, quant_axis=1),
        p.op("fake_quantize_dequantize_moving_average_abs_max", X=x, InScale=scale, is_test=True),
    ]


@not_translated
def quantised_in_two_steps(p):
    x = p.input("n", 3)
    whole, scale = p.op("fake_quantize_abs_max", ["Out", "OutScale"], X=x)
    columns, scales = p.op("fake_channel_wise_quantize_abs_max", ["Out", "OutScale"], X=x, quant_axis=1)
    return [
        p.op("fake_dequantize_max_abs", X=whole, Scale=scale, max_range=127.0),
        p.op("fake_channel_wise_dequantize_max_abs", X=columns, Scales=[scales], quant_bits=[8], quant_axis=1),
        p.op("fake_quantize_moving_average_abs_max", X=x, InScale=scale, is_test=True),
    ]


@not_translated
def signals(p):
    x = p.input("n", 9)
    framing = {"hop_length": 2, "axis": -1}
    forward = {"axes": [1], "normalization": "backward", "forward": True}
    spectrum = p.op("fft_c2c", X=p.op("fft_r2c", X=x, onesided=True, **forward), **forward)
    pairs = p.op(
        "as_real", X=p.op("stft", X=x, Window=p.weight(4), n_fft=4, hop_length=2, normalized=False, onesided=True)
    )
    return [
        p.op("overlap_add", X=p.op("frame", X=p.input("t"), frame_length=3, **framing), **framing),
        p.op("fft_c2r", X=spectrum, axes=[1], normalization="backward", forward=False, last_dim_size=9),
        p.op("real", X=p.op("conj", X=p.op("as_complex", X=pairs))),
        p.op("imag", X=p.op("complex", X=x, Y=p.input("n", 1))),
    ]


@not_translated
def linear_algebra(p):
    x, square, sides = p.input("n", "m"), p.input("n", 1, 1), p.input("n", 1, "m")
    return [
        p.op("cholesky", X=square),
        p.op("matrix_power", X=p.input(2, 2), n=2),
        p.op("determinant", Input=square),
        *(p.op(kind, X=square, Y=sides) for kind in ("solve", "triangular_solve", "kron", "dist")),
        p.op("mv", X=x, Vec=p.input("m")),
        p.op("trace", Input=sides, axis1=0, axis2=2),
    ]


@not_translated
def rarer_tensor_ops(p):
    x, labels = p.input("n", 3), p.input("n", 1, dtype="int64")
    return [
        p.op("one_hot_v2", X=labels, depth=3, dtype=INT64),
        p.op("softmax_with_cross_entropy", "Loss", Logits=x, Label=labels),
        p.op("index_add", X=x, Index=p.input("k", dtype="int64"), AddValue=p.input("n", "k"), axis=1),
        p.op("searchsorted", SortedSequence=x, Values=p.input("n", "k"), out_int32=True),
        p.op("repeat_interleave", X=x, RepeatsTensor=p.constant(2, INT64, [3]), dim=1),
        *p.op("kthvalue", ["Out", "Indices"], X=x, k=2, axis=1, keepdim=True),
    ]


@not_translated
def paddle_1_images(p):
    x = p.input("n", 4, "h", "w")
    return [
        p.op("nearest_interp", X=x, scale=2.0, out_h=3, out_w=3, interp_method="nearest"),
        p.op("nearest_interp", X=p.input("n", 10, 20, 1), scale=0.7, interp_method="nearest", data_layout="NHWC"),
        p.op("bilinear_interp", X=x, out_h=4, out_w=3, interp_method="bilinear"),
        p.op("bilinear_interp", X=x, SizeTensor=[p.size(x, 3), p.constant(2)], scale=2.0, interp_method="bilinear"),
        p.op("shuffle_channel", X=p.op("lrn", X=x), group=2),
        p.op("transpose", X=p.op("reshape", X=x, shape=[0, -1]), axis=[1, 0]),
    ]


@not_translated
def paddle_1_products(p):
    x = p.input("n", "t", 4)
    scores = p.op("matmul", X=x, Y=p.input("n", "s", 4), transpose_Y=True, alpha=0.5)
    return [
        p.op("elementwise_mul", X=scores, Y=p.input("n"), axis=0),
        p.op("elementwise_sub", X=p.input("t"), Y=x, axis=1),
        p.op("matmul", X=x, Y=p.weight(4, 2)),
        p.op("mul", X=x, Y=p.weight(4, 2), x_num_col_dims=2),
        p.op("top_k", X=x, k=2),
        p.op("reduce_sum", X=x, dim=[0], reduce_all=True),
    ]


@not_translated
def scalar_beside_list(p):
    """Before Paddle 2.5, a size was a list of one. It is now a scalar, beside constants that are still lists."""
    x = p.input("n", "m", 3)
    n = p.op("slice", Input=p.op("shape", Input=x), axes=[0], starts=[0], ends=[1], decrease_axis=[0])
    bounds = {"axes": [0, 1], "starts": [1, 0], "ends": [2, 9], "strides": [1, 2], "infer_flags": [1, 1]}
    return [
        p.op("fill_constant", ShapeTensorList=[n, p.constant(5)], shape=[-1, 5], dtype=FLOAT32),
        p.op("strided_slice", Input=x, decrease_axis=[0], **bounds),
    ]


@not_translated
def tensor_attributes(p):
    x = p.input("n", "c", 1, "w")
    axis = p.constant(2, INT64)
    return [p.op("reduce_sum", X=x, dim=[axis]), p.op("arg_max", X=x, axis=axis), p.op("squeeze2", X=x, axes=[axis])]


@not_translated
def branches(p):
    x, y = p.input("n", 3), p.input("m", 3)
    is_long = p.op("greater_than", X=p.size(x, 0), Y=p.constant(3))
    chosen = p.either(is_long, lambda: p.op("concat", X=[x, y], axis=0), lambda: p.op("elementwise_add", X=x, Y=y))
    with p.only_if(p.op("less_than", X=p.size(y, 0), Y=p.constant(3))):
        p.assign(p.op("concat", X=[chosen, chosen], axis=0), chosen)
    return chosen


@not_translated
def collecting_loop(p):
    x = p.input("n", 3)
    rows, i, array = p.size(x, 0), p.constant(0), p.array()
    last = p.op("assign_value", shape=[1], dtype=FLOAT32, values=[1.77113e27])  # stands for "not yet assigned"
    goes_on = p.op("less_than", X=i, Y=rows)
    with p.loop(goes_on):
        is_wide = p.op("greater_than", X=rows, Y=p.constant(3))
        p.assign(p.either(is_wide, lambda: p.op("concat", X=[x, x], axis=0), lambda: x), last)
        p.append(array, last)
        p.op("increment", X=i, step=1.0, into={"Out": i})
        p.op("less_than", X=i, Y=rows, into={"Out": goes_on})
    first = p.op("slice", Input=array, axes=[0], starts=[0], ends=[1], decrease_axis=[0], infer_flags=[1])
    return [
        last,
        first,
        p.op("read_from_array", X=array, I=p.constant(1, INT64)),
        *(p.op("tensor_array_to_tensor", X=array, axis=0, use_stack=stacks) for stacks in (False, True)),
    ]


@not_translated
def joined_chunks(p):
    x = p.input("n", "t")
    length, start, array = p.size(x, 1), p.constant(0), p.array()
    goes_on = p.op("less_than", X=start, Y=length)
    with p.loop(goes_on):
        end = p.op("scale", X=start, bias=2.0)
        bounds = {"StartsTensorList": [start], "EndsTensorList": [end], "starts": [-1], "ends": [-1]}
        p.append(array, p.op("slice", Input=x, axes=[1], infer_flags=[-1], **bounds))
        p.op("less_than", X=p.assign(end, start), Y=length, into={"Out": goes_on})
    return p.op("tensor_array_to_tensor", X=array, axis=1)


@not_translated
def unequal_items(p):
    array = p.array()
    p.append(array, p.input("n", "k"))
    p.append(array, p.input("m", "k"))
    p.op("assert", Cond=p.op("less_than", X=p.size(p.input("n"), 0), Y=p.constant(5)), Data=[p.constant(0)])
    return p.op("tensor_array_to_tensor", X=array, axis=0)
