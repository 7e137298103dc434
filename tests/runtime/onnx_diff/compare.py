"""Holds shapeproof's one symbolic answer for a case against the runtime at several sizes."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

import onnx
from onnx import helper

from .answers import ask, evaluate, scope_of
from .builder import TYPES
from .runtime import Outcome
from .sizes import Point

BATCH = 100
NEAR_POINTS = 4
LARGEST_INPUT = 200_000
LARGEST_SIZE = 300
LOAD_DOUBT = "may refuse to load"
OUT_OF_MEMORY = ("bad_alloc", "Failed to allocate", "bad allocation", "array is too big")


@dataclass
class Disagreement:
    case: object
    message: str

    def __str__(self):
        return f"seed {self.case.seed}: {self.message}\n{onnx.printer.to_text(self.case.model())}"


@dataclass
class Report:
    """`counts` has the keys of COLUMNS. The first three count cases, the next three runs, the last two dims."""

    COLUMNS = ("cases", "compared", "unknown", "valid", "invalid", "skipped", "dims", "open dims")

    counts: Counter = field(default_factory=Counter)
    disagreements: list = field(default_factory=list)
    unknown: list = field(default_factory=list)

    def shortfalls(self, unknown_share):
        """Why agreement would mean little. Small samples get some slack."""
        cases, counts = self.counts["cases"], self.counts
        if counts["unknown"] > unknown_share * cases + 2 * (unknown_share * cases) ** 0.5 + 1:
            yield f"{counts['unknown']} of {cases} verdicts are unknown, such as {self.unknown[0]}"
        if counts["compared"] < cases / 2 - 3:
            yield f"only {counts['compared']} of {cases} cases could be compared"
        if cases >= 30 and counts["valid"] < (counts["valid"] + counts["invalid"]) / 10:
            yield f"only {counts['valid']} runs were valid"


def compare(cases, runtime, near_points=NEAR_POINTS):
    report = Report()
    cases = iter(cases)
    while batch := list(islice(cases, BATCH)):
        models = [(case.model().SerializeToString(), case.symbols()) for case in batch]
        for case, (model, _), answer in zip(batch, models, ask(models), strict=True):
            report.counts["cases"] += 1
            if fault := _first_fault(case, model, answer, runtime, near_points, report):
                report.disagreements.append(Disagreement(case, fault))
    return report


def _points(case, check, near_points):
    """Each is (sizes, what they are, whether shapeproof promised that they run or fail)."""
    drawn, symbols = Point(case.drawn), case.symbols()
    rng = random.Random(case.seed)
    yield drawn, "the drawn sizes", None
    if check.get("witness") is not None and check["verdict"] != "unknown":
        yield Point(drawn | check["witness"]), "the witness", True
    if check.get("counterexample"):
        yield (Point(drawn | check["counterexample"]["sizes"]), "the counterexample", False)
    for _ in range(near_points if symbols else 0):
        point = Point(drawn)
        first = rng.choice(symbols)
        value = drawn[first]
        moved = max(rng.choice((0, 1, value - 1, value + 1, value + 2, value * 2, rng.randint(0, value + 8))), 0)
        # Symbols that were drawn equal often must be, so moving them together reaches other valid sizes.
        together = rng.random() < 0.5
        point.update({name: moved for name in symbols if name == first or (together and drawn[name] == value)})
        if point != drawn:
            yield point, "near sizes", None


def _outcome(case, model, point, runtime):
    """None where there is nothing to compare with."""
    if max(point.values(), default=0) > max([LARGEST_SIZE, *case.drawn.values()]):
        return None
    for when, shapes in case.expectations:
        if when(point):
            return shapes and _expected(shapes(point))
    if case.largest_input(point) > LARGEST_INPUT:
        return None
    feeds = case.feeds(point)
    outcome = runtime.run(model, feeds, case.uses_reference)
    skipped = any(words in outcome.message for words in OUT_OF_MEMORY)
    return None if outcome.status == "no kernel" or skipped else outcome


def _expected(shapes):
    if shapes is None:
        return Outcome("failed", "the spec forbids it")
    tensors = {}
    for name, shape in shapes.items():
        typed = isinstance(shape, tuple) and len(shape) == 2 and isinstance(shape[0], str)
        tensors[name] = (TYPES[shape[0]], list(shape[1])) if typed else (None, list(shape))
    return Outcome("ran", tensors=tensors)


def _is_rightly_doubted(case, model, check, runtime):
    """The answer says that the model may not load, and it doesn't."""
    if not any(LOAD_DOUBT in unknown["reason"] for unknown in check["unknown"]):
        return False
    outcome = _outcome(case, model, Point(case.drawn), runtime)
    return outcome is not None and "InferenceError" in outcome.message


def _first_fault(case, model, answer, runtime, near_points, report):
    if answer.error:
        # The reader refuses a malformed model, which is right if the runtime does too.
        outcome = _outcome(case, model, Point(case.drawn), runtime)
        refused = "exited with 2" in answer.error and (outcome is None or outcome.status != "ran")
        return None if refused else answer.error
    if answer.check["verdict"] == "unknown" and not _is_rightly_doubted(case, model, answer.check, runtime):
        report.counts["unknown"] += 1
        report.unknown.append(f"{case.seed} {answer.check['unknown'][:1]}")
    compared = False
    for point, role, promised in _points(case, answer.check, near_points):
        try:
            says = evaluate(answer.check["valid_when"], scope_of(answer.check, point))
        except ZeroDivisionError:
            return f"valid_when divides by zero at {point}"
        outcome = _outcome(case, model, point, runtime)
        if outcome is None:
            report.counts["skipped"] += 1
            continue
        report.counts["valid" if outcome.status == "ran" else "invalid"] += 1
        report.counts["compared"] += not compared
        compared = True
        try:
            fault = _validity_fault(case, answer.check, says, promised, outcome)
            fault = fault or _shape_fault(answer.infer, point, outcome, report.counts)
        except ZeroDivisionError:
            fault = "a shape divides by zero"
        if fault:
            sizes = " ".join(f"{name}={point[name]}" for name in case.symbols())
            return f"at {role} ({sizes}), {fault}"
    return None


def _validity_fault(case, check, says, promised, outcome):
    verdict, condition = check["verdict"], check["valid_when"]
    if says is None:
        return None if verdict == "unknown" else f"valid_when is not over the input sizes: {condition}"
    if promised is not None and bool(says) != promised:
        return f"valid_when is {says}: {condition}"
    if not says and outcome.status == "ran":
        reason = check.get("counterexample") or check.get("conflict")
        return f"FALSE ALARM: it runs, but valid_when is {condition}; {reason}"
    excused = verdict == "unknown" or (case.data_may_fail and check.get("data_conditions"))
    if says and outcome.status != "ran" and not excused:
        return f"FALSE PROOF: valid_when is {condition}, but {outcome.message[-400:]}"
    return None


def _type_name(number):
    if number == onnx.TensorProto.STRING:
        return "string"
    return helper.tensor_dtype_to_np_dtype(number).name.replace("e8m0fnu", "e8m0").replace("e2m1fn", "e2m1")


def _shape_fault(infer, point, outcome, counts):
    scope = scope_of(infer, point)
    for name, (element, real) in outcome.tensors.items():
        value = infer["values"].get(name, {})
        shape = value.get("shape")
        counts["dims"] += len(real)
        if element and value.get("type") not in (None, "unknown", _type_name(element)):
            return f"WRONG TYPE: {name} is {_type_name(element)}, not {value['type']}"
        if shape is None:
            counts["open dims"] += len(real)
            continue
        if element and value.get("type") in (None, "unknown") and not infer.get("unknown"):
            return f"NO TYPE: {name} is {_type_name(element)}"
        said = [evaluate(dim, scope) for dim in shape]
        counts["open dims"] += said.count(None)
        if len(said) != len(real) or any(dim not in (None, size) for dim, size in zip(said, real, strict=True)):
            return f"WRONG SHAPE: {name} is {real}, not {shape} = {said}"
    return None
