"""Normalisations, softmaxes and losses."""

from ..catalog import generator


def with_some_ones(c, dims):
    return [1 if c.chance(0.15) else c.like(dim) for dim in dims]


@generator("BatchNormalization")
def batch_normalization(c):
    x = c.dims(0, 1) if c.rarely() else c.dims(2, 4)
    spatial = c.maybe(0, 0.3) if c.opset < 9 else None
    features = (x[1:] if spatial == 0 else x[1:2]) or [1]
    training = c.opset >= 14 and c.chance(0.3)
    c.apply(
        [c.input(x), *(c.input(c.like(features)) for _ in range(3)), c.input(c.misranked(features))],
        3 if c.opset >= 14 and training != c.rarely() else 1,
        spatial=spatial,
        training_mode=1 if training else None,
    )


@generator("InstanceNormalization")
def instance_normalization(c):
    x = c.dims(2) if c.rarely() else c.dims(3, 5)
    c.apply([c.input(x), c.input(c.like(x[1:2])), c.input(c.misranked(c.like(x[1:2])))])


@generator("LayerNormalization", "RMSNormalization")
def layer_normalization(c):
    x = c.dims(1, 4)
    axis = c.maybe(c.axis(len(x)), 0.7)
    normalised = x[c.pick(-1 if axis is None else axis, c.between(0, len(x))) :]
    full = c.op == "LayerNormalization"
    c.apply(
        [
            c.input(x),
            c.input(c.misranked(with_some_ones(c, normalised))),
            c.maybe(c.input(with_some_ones(c, normalised))) if full else None,
        ],
        c.between(1, 3) if full else 1,
        axis=axis,
    )


@generator("GroupNormalization", opsets=(18, 21), unknown=0.35)
def group_normalization(c):
    groups = c.between(1, 3)
    channels = c.size(groups * c.between(1, 2) + c.rarely())
    count = channels if (c.opset >= 21) != c.rarely() else groups
    c.apply(
        [c.input([c.size(), channels, *c.dims(0, 2)]), c.input(c.misranked([c.like(count)])), c.input([c.like(count)])],
        num_groups=groups,
    )


@generator("LpNormalization")
def lp_normalization(c):
    x = c.dims(0, 3)
    c.apply([c.input(x)], axis=c.maybe(c.axis(len(x))), p=3 if c.rarely() else c.pick(None, 1, 2))


@generator("LRN")
def local_response_normalization(c):
    c.apply(
        [c.input(c.misranked(c.dims(4)))],
        size=c.pick(0, 2) if c.rarely() else c.pick(1, 3, 5),
        alpha=0.0 if c.rarely() else None,
    )


@generator("MeanVarianceNormalization")
def mean_variance_normalization(c):
    x = c.dims(1, 4)
    c.apply([c.input(x)], axes=c.maybe([c.axis(len(x)) for _ in range(c.between(1, 2))]))


@generator("Softmax", "LogSoftmax", "Hardmax")
def softmax(c):
    x = c.dims(0, 4)
    c.apply([c.input(x)], axis=c.maybe(c.axis(len(x)), 0.7))


@generator("NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss")
def loss(c):
    x = c.dims(2, 4, 4)
    targets = c.misranked(c.like([x[0], *x[2:]]))
    known = c.constant([c.between(-2, 3) for _ in range(int(x[0]))]) if len(x) == 2 and c.chance(0.4) else None
    c.apply(
        [c.input(x), known or c.input(targets, "i64"), c.maybe(c.input(c.misranked([c.like(x[1])])))],
        c.pick(1, 2) if c.op == "SoftmaxCrossEntropyLoss" else 1,
        reduction=c.pick(None, "none", "none", "sum", "mean"),
        ignore_index=c.maybe(c.pick(-100, 3), 0.3),
    )
