"""Losses over sequences and over many classes, and measures of a model."""

from ..operands import by_example, filled, lengths_of, optional, with_all_results
from ..placeholder_kernel import compare_statically
from . import generates


@generates("warpctc")
@by_example
def warpctc(p):
    batch = p.size()
    x, labels = p.input([p.size(), batch, p.size(2, 5)]), p.input([batch, p.size()], "int32")
    lengths = lengths_of(p, batch), lengths_of(p, batch)
    p.relies_on_agreement(x, labels, *lengths)
    return with_all_results(p.op(x, labels, *lengths, p.integer(0, 2), False), 2)


@generates("warprnnt")
@by_example
def warprnnt(p):
    batch, longest = p.shape(2, 2)
    x, labels = p.input([batch, p.size(), longest + 1, p.size(2, 5)]), p.input([batch, longest], "int32")
    p.relies_on(lambda x, labels: len(x) != 4 or labels == [x[0], x[2] - 1], x, labels)
    lengths = lengths_of(p, batch, "int32"), lengths_of(p, batch, "int32")
    p.relies_on_agreement(labels, *lengths)
    return with_all_results(p.op(x, labels, *lengths, p.integer(0, 2), 0.0), 2)


@generates("hsigmoid_loss")
@by_example
def hsigmoid_loss(p):
    batch, width, classes = p.size(), p.size(), p.integer(2, 5)
    nodes = p.one_of(classes - 1)
    operands = [p.input([batch, width]), p.input([batch, 1], "int64"), p.input([nodes, width]), optional(p, [nodes, 1])]
    path = [batch, p.size()]
    operands += [p.input(path, "int64"), p.input(path, "int64")] if p.chance(0.3) else [None, None]
    p.relies_on_agreement(*operands)
    if operands[-1] is None:
        p.relies_on(lambda weight: weight[0] >= classes - 1, operands[2])
    return with_all_results(p.op(*operands, classes, False), 1)


@generates("nce")
@by_example
def nce(p):
    batch, width, classes = p.size(), p.size(), p.one_of(6)
    x, labels = p.input([batch, width]), p.input([batch, p.size(1, 2)], "int64")
    weight, bias, importance = p.input([classes, width]), optional(p, [classes, 1]), optional(p, [batch, 1])
    p.relies_on_agreement(x, labels, weight, bias, importance)
    p.relies_on(lambda shape: shape[0] == 6, weight)
    sampling = {"custom_neg_classes": [], "num_neg_samples": 2, "sampler": p.integer(0, 1), "seed": 0}
    flags = {"is_sparse": False, "remote_prefetch": False, "is_test": p.chance()}
    operands = [x, labels, weight, bias, importance, None, None, None]
    return p.write_op(operands, ["float32", "float32", "int64"], num_total_classes=6, **sampling, **flags)[0]


@generates("margin_cross_entropy")
@by_example
def margin_cross_entropy(p):
    compare_statically(p)
    batch = p.size()
    x, labels = p.input([batch, p.size()]), p.input([batch, p.one_of(1)], "int64")
    p.relies_on_agreement(x, labels)
    return p.op(x, labels, True, 0, 0, 1, 1.0, 0.5, 0.0, 64.0)


@generates("class_center_sample")
@by_example
def class_center_sample(p):
    return p.op(p.input([p.size()], "int64"), 4, p.integer(1, 5), 0, 0, 1, False, 0)


@generates("identity_loss", "identity_loss_")
@by_example
def identity_loss(p):
    return p.op(p.input(p.shape()), p.integer(0, 2))


@generates("accuracy")
@by_example
def accuracy(p):
    dims = p.shape(2, 2)
    x, indices = p.input(dims), p.input(dims, "int64")
    p.relies_on_agreement(x, indices)
    return p.op(x, indices, p.input([dims[0], p.one_of(1)], "int64"))


@generates("auc")
@by_example
def auc(p):
    rows, steps = p.size(), p.integer(0, 2)
    x, labels = p.input([rows, p.size(1, 2)]), p.input([rows, 1], "int64")
    shape = [(steps + 1) * 4 + 1] if steps else [1, 4]
    counts = p.input(shape, "int64"), p.input(shape, "int64")
    p.relies_on_agreement(x, labels, *counts)
    return p.op(x, labels, *counts, None, "ROC", 3, steps)


@generates("accuracy_check")
@by_example
def accuracy_check(p):
    dims = p.shape(1, 3)
    x, y = p.input(dims, fill=filled(1)), p.input(dims, fill=filled(1))
    p.relies_on_agreement(x, y)
    return p.op(x, y, "check", 1e-5, 1e-8, False)


@generates("check_numerics")
@by_example
def check_numerics(p):
    return p.op(p.input(p.shape()), "op", "x", p.pick(0, 1), -1, "")
