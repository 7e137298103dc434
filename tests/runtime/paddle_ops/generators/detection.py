"""Boxes, anchors and proposals."""

import math

import paddle

from ..operands import input_exported_static, optional, sometimes_change_rank, sometimes_spoil, with_all_results
from ..program import ops
from . import generates


def counted_boxes(p, images, features=(1,)):
    """Returns the boxes, and the count for each image, which is not read if there is nothing to pool."""
    count = p.size()
    boxes = input_exported_static(p, [-1, 4], [count, p.one_of(4)])
    first = p.number(count)
    pools = p.op_name.startswith("roi")
    p.relies_on(lambda shape, first, x: shape == [first, 4] or (pools and 0 in (shape[0], *x)), boxes, first, features)
    counts = ops.concat([first] + [p.number(0)] * (images - 1), 0)
    return boxes, ops.cast(counts, paddle.int32)


@generates("yolo_box")
def yolo_box(p):
    anchors, classes, iou_aware, batch = (p.integer(1, 3), p.integer(1, 3), p.chance(), p.size())
    channels = anchors * (5 + classes + iou_aware)
    x = p.input([1, channels, 1, 1])
    p.redeclare(x, [batch, p.one_of(channels), p.size(), p.size()])
    sizes = p.input([1, 2], "int32", lambda shape, actual: 64)
    p.redeclare(sizes, [batch, p.one_of(2)])
    sometimes_spoil(p, {"anchors": [1]}, {"anchors": []}, {"class_num": 0}, {"iou_aware_factor": 2.0})
    return p.op(x, sizes, [10, 20] * anchors, classes, 0.01, 32, True, 1.0, iou_aware, 0.5)


@generates("yolo_loss")
def yolo_loss(p):
    mask, classes = p.rng.sample(range(3), p.integer(1, 3)), p.integer(1, 3)
    batch, side, boxes, channels = (p.size(), p.size(), p.size(), len(mask) * (5 + classes))
    x, truth = p.input([1, channels, 1, 1]), p.input([1, 1, 4])
    label, score = p.input([1, 1], "int32"), optional(p, [1, 1])
    p.redeclare(x, [batch, p.one_of(channels), side, side])
    p.redeclare(truth, [batch, boxes, p.one_of(4)])
    for each in (label, score):
        if each is not None:
            p.redeclare(each, [batch, boxes])
    p.relies_on(lambda x, truth: x[0] == truth[0] and (x[2] > 0 or 0 in truth[:2]), x, truth)
    if p.chance(0.1):
        p.spoil(**p.pick({"anchors": [1]}, {"anchor_mask": [3] * len(mask)}, {"class_num": 0}))
    return with_all_results(
        p.op(x, truth, label, score, [10, 13, 16, 30, 33, 23], mask, classes, 0.7, 32, True, 1.0), 3
    )


@generates("prior_box")
def prior_box(p):
    features, picture = p.input(p.shape(4, 4)), p.input(p.shape(4, 4))
    sometimes_change_rank(p, p.pick(features, picture), 2, 5)
    least = [1.0, 2.0][: p.integer(1, 2)]
    ratios = [p.pick(1.0, 2.0, 0.5, 3.0, 1 / 3) for _ in range(p.integer(1, 3))]
    greatest = [size + 1 for size in least] if p.chance(0.7) else []
    if greatest and p.chance(0.4):
        p.spoil(max_sizes=p.pick(least, [*greatest, 9.0]))
    return p.op(
        features, picture, least, greatest, ratios, [0.1] * 4, p.chance(), p.chance(), 0.0, 0.0, 0.5, p.chance()
    )


@generates("box_coder")
def box_coder(p):
    priors, axis, encodes = p.size(), p.integer(0, 1), p.chance()
    prior, variances = (p.input([priors, p.one_of(4)]), optional(p, [priors, p.one_of(4)]))
    rows = [p.size()] if encodes else [priors, p.size()] if axis else [p.size(), priors]
    code = "encode_center_size" if encodes else "decode_center_size"
    targets = input_exported_static(p, [-1] * len(rows) + [4], [*rows, p.one_of(4)])
    return p.op(prior, variances, targets, code, True, axis, [])


@generates("roi_align", "roi_pool")
def roi_pooling(p):
    images = p.integer(1, 2)
    x = p.input([p.one_of(images), *p.shape(3, 3)])
    boxes, counts = counted_boxes(p, images, x)
    if p.chance(0.1):
        p.spoil(**p.pick({"pooled_height": 0}, {"spatial_scale": 0.0}))
    options = (-1, p.chance()) if p.op_name == "roi_align" else ()
    return with_all_results(p.op(x, boxes, counts, p.integer(1, 3), p.integer(1, 3), 1.0, *options), 2)


@generates("generate_proposals")
def generate_proposals(p):
    images, anchors, height, width = (p.size(1, 3) for _ in range(4))
    scores, deltas = (p.input([images, anchors, height, width]), p.input([images, anchors * 4, height, width]))
    sizes = p.input([images, 2], fill=lambda shape, actual: 50)
    dims = p.pick([height, width, anchors, 4], [height * width * anchors, 4])
    boxes, variances = p.input(dims), p.input(dims)

    def consistent(scores, deltas, *lists):
        n, a, h, w = scores
        return 0 in scores or (deltas == [n, 4 * a, h, w] and all(math.prod(shape) == 4 * a * h * w for shape in lists))

    p.relies_on(consistent, scores, deltas, boxes, variances)
    return p.op(scores, deltas, sizes, boxes, variances, p.pick(0, 5), p.pick(0, 3), 0.5, 0.1, 1.0, p.chance())


@generates("distribute_fpn_proposals")
def distribute_fpn_proposals(p):
    images = p.integer(1, 2)
    boxes, counts = counted_boxes(p, images)
    p.relies_on(lambda shape: shape[0] != 1 or images == 1, boxes)
    if p.chance(0.1):
        p.spoil(max_level=1)
    return p.op(boxes, counts, 2, p.integer(2, 5), 3, 224, p.chance())


@generates("nms")
def nms(p):
    boxes = p.input([1, 4])
    p.redeclare(boxes, [p.size(), p.one_of(4)])
    sometimes_change_rank(p, boxes, 1, 3, 0.1)
    return p.op(boxes, 0.5)


@generates("multiclass_nms3", "matrix_nms")
def suppress_by_class(p):
    images, count, keep = p.size(1, 3), p.size(), p.pick(-1, 3)
    boxes, scores = (p.input([images, count, p.one_of(4)]), p.input([images, p.size(), count]))
    p.relies_on(lambda boxes, scores: boxes[0] == scores[0], boxes, scores)
    if p.op_name == "matrix_nms":
        return p.op(boxes, scores, 0.1, 10, keep, 0.0, False, 2.0, -1, True)
    return p.op(boxes, scores, None, 0.1, 10, keep, 0.3, True, 1.0, -1)
