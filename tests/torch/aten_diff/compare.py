"""Compares shapeproof's answers for a case with PyTorch's runs."""

import math
import re
from collections import Counter

import torch

import shapeproof

from .case import Case
from .unchecked import is_unchecked

POINTS = 6
# The exporter has checked the types and the options, and no size changes them.
NOT_ABOUT_SHAPES = re.compile(
    r"not implemented for|dtype|scalar type|[Ee]xpected .*(Long|Float|Double|Bool|floating|complex)|can't be cast"
    r"|only supports? (floating|real|complex|boolean)|not supported (for|on)|non-complex|[Uu]nsupported input type"
    r"|expects a (real|complex)|rounding_mode|probability|non-negative p|overflow|reduce argument|approximate"
    r"|(beta|delta|lambda|lambd) |values for|indexing must|mode .* not|[Uu]nrecognized|[Ii]nvalid normalization"
    r"|should be the same$|on a bool tensor|detach views|[ar]tol must"
)


def evaluated(expression, definitions, sizes):
    """None where it names a size that isn't known."""
    scope = dict(sizes)
    try:
        for name, text in definitions.items():
            if (value := evaluated(text, {}, scope)) is not None:
                scope[name] = value
        return eval(str(expression), {"min": min, "max": max}, scope)
    except (NameError, ZeroDivisionError):
        return None


def run(case, sizes, template):
    """The results, or the error."""
    try:
        results = case.results_at(sizes)
        if len(results) < len(template):
            return IndexError("too few results")
        if (axis := case.merged_axis(template)) is not None:
            dims = list(results[0].shape)
            if len(dims) != template[0].dim():
                return None
            results[0].view([*dims[:axis], math.prod(dims[axis : axis + 2]), *dims[axis + 2 :]])
    except (RuntimeError, IndexError, ValueError) as error:
        return None if NOT_ABOUT_SHAPES.search(str(error)) else error
    return results[: len(template)]


class Answer:
    def __init__(self, archive, dims):
        self.analysis = shapeproof.Analysis(archive, dims=dims, timeout=10)
        self.check = self.analysis.check()
        self.inference = self.analysis.infer()

    def runs_at(self, sizes):
        return evaluated(self.check.valid_when, self.check.definitions, sizes)


def wrong_results(answer, sizes, results, counts):
    for i, result in enumerate(results):
        value = answer.inference.values.get(f"y{i}")
        if value is None or not isinstance(result, torch.Tensor):
            continue
        dims = [evaluated(dim, answer.inference.definitions, sizes) for dim in value.shape or ()]
        counts.update(dims=result.dim(), exact_dims=sum(dim is not None for dim in dims))
        if value.shape is None:
            continue
        if len(dims) != result.dim() or any(
            dim not in (None, real) for dim, real in zip(dims, result.shape, strict=True)
        ):
            yield f"result {i} is {list(result.shape)}, not {value.shape}"
        elif not result.is_floating_point() and not result.is_complex() and 0 < result.numel() <= 64:
            ours = [evaluated(element, {}, sizes) for element in answer.analysis.elements(f"y{i}") or ()]
            real = result.flatten().tolist()
            if any(element not in (None, true) for element, true in zip(ours, real, strict=False)):
                yield f"result {i} holds {real}, not {ours}"


def cause_of_refusal(archive, sizes):
    conflicts = shapeproof.check(archive, dims=sizes).conflicts
    return conflicts[0][-1].message if conflicts and conflicts[0] else ""


def compare(name, arguments, seed):
    """The counts, and a line for each disagreement."""
    case, counts, faults = Case(name, arguments, seed), Counter(cases=1), []
    points = list(case.points(POINTS))
    template = next((case.results_at(sizes) for sizes in points if run(case, sizes, []) == []), [])
    archive = case.program(template).archive()
    general = Answer(archive, {})
    for sizes in points:
        outcome = run(case, sizes, template)
        if outcome is None or outcome == []:
            continue
        in_range = all(sizes.values())
        answers = [general] * in_range
        if not in_range or general.check.verdict == "unknown":
            answers.append(Answer(archive, sizes))
        ran = isinstance(outcome, list)
        counts.update(runs=1, failing=not ran, decided=answers[-1].check.verdict != "unknown")
        for answer in answers:
            says = answer.runs_at(sizes)
            if ran and says is not None and not says:
                cause = cause_of_refusal(archive, sizes)
                problems = [] if is_unchecked(name, cause) else [f"it runs, but: {cause}"]
            elif ran:
                problems = list(wrong_results(answer, sizes, outcome, counts if answer is answers[-1] else Counter()))
            else:
                is_promised = says and answer.check.verdict != "unknown" and not answer.check.data_conditions
                problems = [f"it fails: {str(outcome).splitlines()[0][:160]}"] * bool(is_promised)
            merging = "" if (axis := case.merged_axis(template)) is None else f", merging axis {axis}"
            faults += [f"{seed}: {problem}\n      {case} at {sizes}{merging}" for problem in problems]
    return counts, faults[:1]
