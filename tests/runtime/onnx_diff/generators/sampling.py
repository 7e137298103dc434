"""Resizing, sampling and regions."""

from ..catalog import generator

SCALES = (1, 1, 2, 2, 3, 1.5, 1.25, 0.5, 0.7, 1.3, 1 / 3, 10 / 7, 2**0.5, 0.1, 2.1)


def resized_axes(c, rank):
    """Mostly those that the linear and cubic kernels take."""
    if rank < 4 or c.chance(0.15):
        return range(rank)
    return (1, 2) if rank == 4 and c.chance(0.25) else range(2, rank)


def scales_of(c, rank, axes):
    resized = resized_axes(c, rank)
    choices = [scale for scale in SCALES if scale >= 1 or c.op == "Resize" or c.rarely()]
    scales = [float(c.pick(*choices)) if axis in resized else 1.0 for axis in axes]
    return [*scales[:-1], *c.pick([], [0.0], [-1.0], [1.0, 1.0])] if c.rarely() else scales


def mode_of(c):
    return "area" if c.chance(0.02) else c.pick(None, "nearest", "linear", "linear", "cubic")


def image_of(c):
    return c.dims(c.pick(1, 2, 3, 4, 4, 4, 4, 5), greatest=c.pick(4, 10))


@generator("Upsample")
def upsample(c):
    x = image_of(c)
    scales = scales_of(c, len(x), range(len(x))) or [2.0, 2.0]
    if c.opset < 9:
        c.apply([c.input(x)], scales=scales, mode=mode_of(c))
    else:
        c.apply([c.input(x), c.constant(scales, "f32")], mode=mode_of(c))


@generator("Resize", unknown=0.1)
def resize(c):
    x = image_of(c)
    rank = len(x)
    if c.opset < 11:
        c.apply([c.input(x), c.constant(scales_of(c, rank, range(rank)), "f32")], mode=mode_of(c))
        return
    listed = c.rng.sample(range(rank), c.between(1, min(rank, 2))) if c.opset >= 18 and c.chance(0.4) else None
    axes = listed or range(rank)
    empty = c.constant([], "f32") if c.opset < 13 or c.chance(0.2) else None
    by_sizes = c.chance(0.5)
    resized = resized_axes(c, rank)
    sizes = c.misranked([c.size(greatest=9) if axis in resized else x[axis] for axis in axes])
    coordinates = c.pick(None, "asymmetric", "align_corners", "pytorch_half_pixel", "tf_crop_and_resize")
    is_short = c.rarely()
    region = c.constant([0] * len(axes) + [1] * (len(axes) - is_short), "f32")
    # With axes, the runtime reads past a short region.
    c.invalid_when(lambda at: is_short and listed and coordinates == "tf_crop_and_resize")
    c.apply(
        [
            c.input(x),
            region if coordinates == "tf_crop_and_resize" else empty,
            c.constant(scales_of(c, rank, axes), "f32") if not by_sizes or c.chance(0.02) else empty,
            c.computed(sizes) if by_sizes else None,
        ],
        mode=mode_of(c),
        coordinate_transformation_mode=coordinates,
        exclude_outside=c.maybe(1, 0.05),
        antialias=c.maybe(1, 0.2) if c.opset >= 18 else None,
        axes=listed,
        keep_aspect_ratio_policy=c.maybe(c.pick("not_larger", "not_smaller"), 0.4 if by_sizes else 0.03)
        if c.opset >= 18
        else None,
    )


@generator("GridSample")
def grid_sample(c):
    axes = c.pick(1, 3) if c.rarely() else c.pick(2, 2, 3) if c.opset >= 20 else 2
    x = c.dims(axes + 2, greatest=4)
    modes = ("linear", "cubic") if (c.opset >= 20) != c.rarely() else ("bilinear", "bicubic")
    c.apply(
        [c.input(x), c.input(c.misranked([c.like(x[0]), *c.dims(axes, greatest=4), c.like(axes)]))],
        mode=c.pick(None, "nearest", *modes),
        padding_mode=c.pick(None, "zeros", "border", "reflection"),
        align_corners=c.pick(None, 1),
    )


@generator("AffineGrid")
def affine_grid(c):
    axes = c.pick(2, 3)
    size = c.dims(axes + 2, greatest=4)
    c.apply([c.input(c.misranked(c.like([size[0], axes, axes + 1]))), c.computed(c.misranked(size))])


@generator("RoiAlign", opsets=(10, 16, 21))
def roi_align(c):
    regions = c.size(greatest=3)
    indices = c.constant([c.between(0, 1)] * int(regions)) if c.chance(0.3) else c.input([c.like(regions)], "i64")
    c.apply(
        [c.input(c.misranked(c.dims(4))), c.input(c.misranked([regions, c.like(4)])), indices],
        output_height=c.maybe(c.between(0, 3)),
        output_width=-1 if c.rarely() else c.maybe(c.between(1, 3)),
        sampling_ratio=-1 if c.rarely() else c.pick(None, 2),
        mode="min" if c.rarely() else c.pick(None, "avg", "max"),
    )


@generator("MaxRoiPool", opsets=(7, 21))
def max_roi_pool(c):
    regions = c.constant([[c.between(0, 2), 0, 0, 1, 1]], "f32") if c.chance(0.3) else None
    c.apply(
        [c.input(c.misranked(c.dims(4))), regions or c.input(c.misranked([c.size(), c.like(5)]), fill=0)],
        pooled_shape=c.pick([2], [0, 2]) if c.rarely() else [c.between(1, 3), c.between(1, 3)],
        spatial_scale=0.0 if c.rarely() else c.maybe(0.5),
    )


@generator("NonMaxSuppression")
def non_max_suppression(c):
    batch, classes, boxes = c.dims(3, greatest=4)
    c.apply(
        [
            c.input(c.misranked([batch, boxes, c.like(4)])),
            c.input([c.like(batch), classes, c.like(boxes)]),
            c.maybe(c.ints([c.pick(-1, 0, 1, 1, 3, 2**63 - 1)]), 0.9),
            c.maybe(c.constant([1.5 if c.rarely() else 0.5], "f32")),
            c.maybe(c.constant([1.0], "f32")),
        ],
        center_point_box=2 if c.rarely() else c.pick(None, 1),
    )
