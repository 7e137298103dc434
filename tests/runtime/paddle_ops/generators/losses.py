"""Losses."""

from ..operands import late_input, optional, with_all_results
from . import generates


@generates("bce_loss", "huber_loss", "kldiv_loss", "sigmoid_cross_entropy_with_logits")
def pointwise_loss(p):
    dims = p.shape(1, 3)
    x, label = p.input(dims), p.input(dims)
    if p.chance(0.1):
        p.redeclare(label, dims[1:])
    if p.op_name == "sigmoid_cross_entropy_with_logits":
        return p.op(x, label, optional(p, dims), p.chance(), -100)
    if p.op_name == "kldiv_loss":
        return p.op(x, label, p.pick("none", "mean", "sum", "batchmean"), p.chance())
    return with_all_results(p.op(x, label, 1.0), 2) if p.op_name == "huber_loss" else p.op(x, label)


@generates("log_loss")
def log_loss(p):
    dims = [p.size(), p.one_of(1)]
    return p.op(late_input(p, dims), late_input(p, dims), 1e-4)


@generates("nll_loss")
def nll_loss(p):
    batch, classes, lengths = p.size(), p.size(), p.pick([], p.shape(2, 2))
    x = p.input([batch, classes, *lengths])
    # With no classes it is the labels' contents that fail, which is a data condition.
    p.leave_out(lambda shape: shape[1] == 0, x)
    label = p.input([batch, *lengths], "int64")
    return p.op(x, label, optional(p, [classes]), -100, p.pick("none", "mean", "sum"))


@generates("cross_entropy_with_softmax")
def cross_entropy_with_softmax(p):
    dims, soft = p.shape(1, 3), p.chance()
    axis = p.axis(len(dims))
    label = list(dims)
    if not soft:
        label[axis] = p.one_of(1)
    if p.chance(0.15):
        p.spoil(numeric_stable_mode=False)
    x, label = late_input(p, dims), late_input(p, label, "float32" if soft else "int64")
    return p.op(x, label, soft, p.chance(0.8), True, -100, axis)


@generates("label_smooth")
def label_smooth(p):
    dims = p.shape(1, 3)
    labels, prior = p.input(dims), optional(p, [1, dims[-1]])
    if prior is not None:
        p.relies_on(lambda labels, prior: prior[1] == labels[-1], labels, prior)
    return p.op(labels, prior, 0.1)
