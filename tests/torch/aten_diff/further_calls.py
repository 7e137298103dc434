"""Calls of the ops that OpInfo's samples don't reach."""

import torch

aten = torch.ops.aten


def with_scalars(x, n):
    for name in [
        "add",
        "sub",
        "subtract",
        "mul",
        "multiply",
        "div",
        "divide",
        "true_divide",
        "floor_divide",
        "remainder",
        "fmod",
        "rsub",
        "copysign",
    ]:
        getattr(aten, name).Scalar(x, 2)
        getattr(aten, name).Scalar(n, 2)
    for name in ["eq", "ne", "not_equal", "lt", "less", "le", "less_equal", "gt", "greater", "ge", "greater_equal"]:
        getattr(aten, name).Scalar(n, 2)
    for name in ["and", "or", "xor"]:
        for op in (getattr(aten, f"bitwise_{name}"), getattr(aten, f"__{name}__"), getattr(aten, f"__i{name}__")):
            op.Scalar(n.clone(), 2)
            op.Tensor(n.clone(), n)
    for op in (aten.__lshift__, aten.__rshift__):
        op.Scalar(n, 1)
        op.Tensor(n, n)
    aten.bitwise_left_shift.Tensor_Scalar(n, 1)
    aten.bitwise_right_shift.Tensor_Scalar(n, 1)
    aten.div.Scalar_mode(n, 2, rounding_mode="floor")
    aten.remainder.Scalar_Tensor(5, n)
    aten.floor_divide_.Tensor(n.clone(), n)
    aten.pow.Scalar(2, x)
    aten.pow.Tensor_Scalar(n, 2)
    aten.pow_.Scalar(x.clone(), 2)
    aten.pow_.Tensor(x.clone(), x)
    aten.atan2.out(x, x[0], out=torch.empty(0))
    aten.where.Scalar(x > 0, 1, 2)
    aten.where.ScalarSelf(x > 0, 1, x)
    aten.where.ScalarOther(x > 0, x, 1)
    aten.fill.Tensor(x, torch.tensor(2.0))
    aten.bucketize.Scalar(1, x[0])
    aten.searchsorted.Scalar(x[0], 1)
    aten.isin.Tensor_Scalar(n, 1)
    for name in ("clamp", "clip"):
        getattr(aten, name).default(n, 2, 5)
    aten.clamp_min.default(n, 2)
    aten.clamp_max.default(n, 2)


def with_indices(x, n):
    volume, rows, columns = torch.randn(2, 3, 4, 5), torch.tensor([[0], [-1]]), torch.tensor([0, 1, 1])
    for indices in ([rows], [None, columns], [rows, columns], [rows, None, columns], [None, None, rows, columns]):
        part = aten.index.Tensor(volume, indices)
        aten._unsafe_index.Tensor(volume, indices)
        aten.index_put.default(volume, indices, part)
        aten._unsafe_index_put.default(volume, indices, part[0])
    aten.index.Tensor(volume, [volume[:, :, 0, 0] > 0])
    aten.index.Tensor(volume, [None, volume[0, :, 0, 0] > 0])
    aten.index_put.default(volume, [volume > 0], torch.tensor(1.0))
    aten.repeat_interleave.Tensor(columns)
    aten.where.default(x > 0)
    aten.nonzero_numpy.default(x)
    aten._unique2.default(n, True, True, True)
    aten.embedding_dense_backward.default(torch.randn(3, 4), columns, 5, -1, False)
    aten._embedding_bag.default(x, columns, torch.tensor([0, 2]))
    aten.embedding_bag.default(x, columns, torch.tensor([0, 2]))


def on_images():
    x, filters, scale = torch.randn(2, 4, 7, 6), torch.randn(6, 2, 3, 3), torch.rand(4)
    geometry = ([2, 1], [1, 0], [1, 1], False, [0, 0], 2)
    y = aten.convolution.default(x, filters, None, *geometry)
    aten.convolution_backward.default(y, x, filters, [6], *geometry, [True, True, True])
    y, where = aten.max_pool2d_with_indices.default(x, [3, 2], [2, 2])
    aten.max_pool2d_with_indices_backward.default(y, x, [3, 2], [2, 2], [0, 0], [1, 1], False, where * 0)
    aten.avg_pool2d_backward.default(y, x, [3, 2], [2, 2], [0, 0], False, True, None)
    aten._adaptive_avg_pool2d_backward.default(y, x)
    y, mean, rstd = aten.native_group_norm.default(x, scale, scale, 2, 4, 42, 2, 1e-5)
    aten.native_group_norm_backward.default(y, x, mean, rstd, scale, 2, 4, 42, 2, [True, True, True])
    y, mean, rstd = aten.native_layer_norm.default(x, [6], x[0, 0, 0], x[0, 0, 0], 1e-5)
    aten.native_layer_norm_backward.default(y, x, [6], mean, rstd, x[0, 0, 0], x[0, 0, 0], [True, True, True])
    aten._native_batch_norm_legit_no_training.default(x, scale, scale, scale, scale, 0.1, 1e-5)
    aten._native_batch_norm_legit_functional.default(x, scale, scale, scale, scale, True, 0.1, 1e-5)
    aten._weight_norm.default(filters, torch.rand(6, 1, 1, 1))
    aten._weight_norm.default(filters[0], torch.rand(1, 1, 3), 2)
    aten.affine_grid_generator.default(torch.randn(2, 2, 3), [2, 4, 7, 6], False)
    aten.col2im.default(torch.randn(2, 8, 9), [4, 4], [2, 2], [1, 1], [0, 0], [1, 1])
    aten.contiguous.default(x, memory_format=torch.channels_last)
    aten.native_dropout.default(x, 0.5, True)
    for mode in ("bilinear", "bicubic"):
        torch.nn.functional.interpolate(x, scale_factor=1.5, mode=mode, antialias=True)
    for image in (x[0], x, x[None]):
        torch.nn.functional.interpolate(image, scale_factor=0.7, mode="nearest-exact")


def recurrent():
    x = torch.randn(5, 2, 3)
    torch.nn.LSTM(3, 4, 2, bidirectional=True)(x)
    torch.nn.LSTM(3, 4, batch_first=True, proj_size=2)(x)
    torch.nn.GRU(3, 4, batch_first=True)(x)
    torch.nn.RNN(3, 4)(x)
    torch.nn.RNN(3, 4, nonlinearity="relu")(x)


def further_calls():
    x, n = torch.randn(3, 4), torch.arange(1, 13).view(3, 4)
    with_scalars(x, n)
    with_indices(x, n)
    on_images()
    recurrent()
    for op in (
        aten.alias,
        aten.detach,
        aten.lift_fresh,
        aten.numpy_T,
        aten.mT,
        aten.zero,
        aten.max,
        aten.min,
        aten.prod,
    ):
        op.default(x)
    aten._conj.default(torch.randn(3, dtype=torch.complex64))
    aten.slice_scatter.default(x, x[:, ::2], 1, None, 9, 2)
    aten.copy.default(x, x[0])
    aten.resize.default(x, [2, 5])
    aten.transpose_.default(x.clone(), 0, 1)
    aten.type_as.default(x, n)
    aten.to.other(x, n)
    aten.to.dtype(x, torch.float32)
    aten.to.dtype_layout(n, dtype=torch.float32)
    aten.to.device(x, torch.device("cpu"), torch.float64)
    aten.split.sizes(x, [1, 2])
    aten.unsafe_split_with_sizes.default(x, [1, 2])
    aten.argsort.stable(x, stable=True)
    aten.count_nonzero.dim_IntList(x, [0])
    aten.norm.Scalar(x)
    aten.norm.ScalarOpt_dim(x, 1, [1])
    aten.meshgrid.default([x[0], x[:, 0]])
    aten.linalg_matmul.default(x, x.T)
    aten.stft.default(torch.randn(2, 40), 8, 2, None, torch.rand(8), return_complex=True)
    for op in (aten.var, aten.std, aten.var_mean, aten.std_mean):
        op.default(x)
        op.dim(x, [1])
    for op in (aten.hann_window, aten.hamming_window):
        op.default(5)
        op.periodic(5, False)
    aten.rand.default([2, 3])
    aten.uniform.default(x)
    aten.normal_.default(x.clone())
    aten.bernoulli.p(x, 0.5)
    aten.bernoulli_.float(x.clone())
    aten.randperm.default(5)
    aten.randint.default(5, [2, 3])
    aten.arange.default(5)
    aten.arange.start(2, 5)
    aten.eye.default(3)
