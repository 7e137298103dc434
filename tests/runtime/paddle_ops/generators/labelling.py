"""Decoders and measures of label sequences."""

from ..operands import by_example, filled, lengths_of
from ..placeholder_kernel import compare_statically
from . import generates


@generates("viterbi_decode")
@by_example
def viterbi_decode(p):
    batch, tags = p.shape(2, 2)
    x, transitions, lengths = p.input([batch, p.size(), tags]), p.input([tags, tags]), lengths_of(p, batch)
    p.relies_on_agreement(x, transitions)
    return p.op(x, transitions, lengths, p.chance())


@generates("crf_decoding")
@by_example
def crf_decoding(p):
    rows, tags = p.shape(1, 2), p.size()
    x = p.input([*rows, tags]) if len(rows) == 2 else p.sequence([*rows, tags])
    labels = (p.input if len(rows) == 2 else p.sequence)(p.pick(rows, [*rows, 1]), "int64") if p.chance() else None
    lengths = lengths_of(p, rows[0]) if len(rows) == 2 else None
    if lengths is not None:
        p.relies_on_agreement(x, labels, lengths)
    return p.op(x, p.input([tags + 2, tags]), labels, lengths)


@generates("ctc_align")
@by_example
def ctc_align(p):
    batch = p.size()
    x, lengths = p.input([batch, p.size()], "int32"), p.input([batch, 1], "int32", filled(1))
    p.relies_on_agreement(x, lengths)
    return p.op(x, lengths, 0, p.chance(), 0)


@generates("gather_tree")
@by_example
def gather_tree(p):
    dims = p.shape(3, 3)
    return p.op(p.input(dims, "int64"), p.input(dims, "int64"))


@generates("top_p_sampling")
@by_example
def top_p_sampling(p):
    compare_statically(p)
    batch, k = p.size(), p.pick(0, 2)
    x, limits = p.input([batch, p.size()], "float16"), p.input([batch, 1], "float16")
    p.relies_on_agreement(x, limits)
    return p.op(x, limits, None, None, -1, k, "truncated")[: 4 if k else 2]


@generates("edit_distance")
@by_example
def edit_distance(p):
    batch = p.size()
    guesses, truths = (p.input([batch, p.size()], "int64") for _ in range(2))
    lengths = lengths_of(p, batch), lengths_of(p, batch)
    p.relies_on_agreement(*lengths)
    return p.op(guesses, truths, *lengths, p.chance())


@generates("chunk_eval")
@by_example
def chunk_eval(p):
    batch = p.size()
    if p.chance():
        return p.op(p.sequence([batch, 1], "int64"), p.sequence([batch, 1], "int64"), None, 2, "IOB", [])
    dims = [batch, p.size(), *p.pick([], [1])]
    guesses, truths, lengths = p.input(dims, "int64"), p.input(dims, "int64"), lengths_of(p, batch)
    p.relies_on_agreement(guesses, lengths)
    return p.op(guesses, truths, lengths, 2, "IOB", [])
