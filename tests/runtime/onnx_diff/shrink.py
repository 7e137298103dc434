"""Makes a case that disagrees as small as it can, by dropping nodes."""

from .builder import names_read
from .compare import compare


def _without(nodes, dropped):
    """Also without the nodes that need its results."""
    lost, kept = set(), []
    for node in nodes:
        if node is dropped or lost & names_read(node):
            lost.update(node.output)
        else:
            kept.append(node)
    return kept


def shrink(disagreement, runtime):
    while True:
        case = disagreement.case
        candidates = (_without(case.nodes, node) for node in case.nodes)
        smaller = compare((case.with_nodes(nodes) for nodes in candidates if nodes), runtime).disagreements
        if not smaller:
            return disagreement
        disagreement = min(smaller, key=lambda each: len(each.case.nodes))
