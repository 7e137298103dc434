"""What the calls return. The native module fills these by position."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Dim: TypeAlias = int | str
"""A number, or an expression in Python's syntax."""
Shape: TypeAlias = tuple[Dim, ...]
Outcome: TypeAlias = Literal["proved", "refuted", "unknown", "vacuous"]
Limit: TypeAlias = Literal["solver_resources", "solver_error", "time", "cancelled"]
"""What cut the work short."""


class Error(ValueError):
    """Bad input or bad use. The message names the cause, and the file where there is one."""


ExpressionKind: TypeAlias = Literal[
    "integer", "boolean", "symbol", "shape", "tuple", "axis", "rank", "numel", "negate", "add", "subtract", "multiply",
    "floor_div", "floor_mod", "trunc_div", "trunc_mod", "power", "shift_left", "shift_right", "min", "max", "select",
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "logical_and", "logical_or", "logical_not",
]  # fmt: skip


@dataclass(frozen=True)
class Expression:
    """A dim or a condition as a tree."""

    kind: ExpressionKind
    operands: tuple["Expression", ...]
    name: str
    """Of a `symbol`, or of the value in a `shape`, `axis`, `rank` or `numel`."""
    number: int
    """The value of an `integer` or a `boolean`, or the index of an `axis`."""


@dataclass(frozen=True)
class Symbol:
    name: str
    least: int
    greatest: int


@dataclass(frozen=True)
class Node:
    name: str
    op: str
    source: str
    inputs: list[str]
    outputs: list[str]


@dataclass(frozen=True)
class Place:
    """A node. All is empty where the subject is an assumption."""

    node: str
    op: str
    source: str
    index: int | None
    """For `Analysis.nodes`: this node, or the top-level one whose subgraph holds it."""


@dataclass(frozen=True)
class Requirement:
    place: Place
    message: str
    condition: str
    input_shapes: list[str]


@dataclass(frozen=True)
class Counterexample:
    sizes: dict[str, int]
    failure: Requirement


@dataclass(frozen=True)
class Clause:
    condition: str
    needed_by: list[Place]


@dataclass(frozen=True)
class BreakingInputs:
    """Inputs on which the graph fails, although these sizes are valid."""

    sizes: dict[str, int]
    contents: dict[str, int]
    """Some inputs, each with the number that all its elements have. It doesn't matter what the others hold."""


@dataclass(frozen=True)
class DataCondition:
    requirement: Requirement
    broken_at: dict[str, int]
    summary: str = ""
    """What it asks, in terms of the graph's inputs where that can be said."""
    inputs: list[str] = field(default_factory=list)
    """The inputs whose contents it may depend on."""
    broken_by: BreakingInputs | None = None
    """None if the condition is not decided: it is neither proved to hold nor known to break."""
    same_cause: list[Requirement] = field(default_factory=list)
    """Further requirements that repeat this one, or that are not decided for the same reason."""


@dataclass(frozen=True)
class BranchLimit:
    """What the sizes must meet, beyond `valid_when`, where tensor contents choose a certain branch."""

    when: str
    condition: str
    needed_by: list[Place]
    broken_at: dict[str, int]


@dataclass(frozen=True)
class Unknown:
    place: Place
    reason: str


@dataclass(frozen=True)
class Refusal:
    """A cause for which the runtime refuses to load the model, whatever the sizes."""

    kind: str
    place: Place
    message: str
    fix: str


@dataclass(frozen=True)
class AnnotationFault:
    """A shape that the file declares, and that the value doesn't have in every run."""

    value: str
    place: Place
    message: str
    fix: str


@dataclass(frozen=True)
class TypeChange:
    is_input: bool
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class CheckResult:
    verdict: Literal["always", "conditional", "never", "unknown"]
    valid_when: str
    """Exactly the sizes in range that run; for `unknown`, what is known to be necessary."""
    clauses: list[Clause]
    definitions: dict[str, str]
    witness: dict[str, int] | None
    counterexample: Counterexample | None
    conflicts: list[list[Requirement]]
    data_conditions: list[DataCondition]
    unknown: list[Unknown]
    symbols: list[Symbol]
    assumptions: list[str]
    limit: Limit | None = None
    """For `unknown`, where a limit is among the reasons."""
    branch_limits: list[BranchLimit] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    once_loaded: "CheckResult | None" = None
    """Beside `refusals`: the answer that would apply once the model loads."""
    certain_when: str = ""
    """For `unknown`, where false annotations are the only reason: the sizes that run all the same."""
    annotations: list[AnnotationFault] = field(default_factory=list)
    exported_ranges: list[Symbol] = field(default_factory=list)
    """The ranges that the file says it was exported for, where they are only notes that no runtime enforces."""


@dataclass(frozen=True)
class TensorType:
    element: str
    shape: Shape | None
    """None where the rank is unknown."""


@dataclass(frozen=True)
class Inference:
    values: dict[str, TensorType]
    definitions: dict[str, str]
    unknown: list[Unknown]
    symbols: list[Symbol]
    assumptions: list[str]


class _Decision:
    outcome: Outcome

    @property
    def proved(self) -> bool:
        return self.outcome == "proved"

    def __bool__(self) -> bool:
        # As a plain object, a refuted claim would count as true.
        raise TypeError("an answer is neither true nor false: use .proved or .outcome")


@dataclass(frozen=True)
class Answer(_Decision):
    outcome: Outcome
    counterexample: dict[str, int] | None
    """For `refuted`: sizes at which the graph runs and the claim is false."""
    reason: str
    limit: Limit | None = None
    """For `unknown`, where a limit is the reason."""


@dataclass(frozen=True)
class Comparison(_Decision):
    outcome: Outcome
    counterexample: Counterexample | None
    reason: str
    accepts_more: Literal["no", "yes", "unknown"]
    newly_accepted: Counterexample | None
    symbols: list[Symbol]
    assumptions: list[str]
    refusals: list[Refusal] = field(default_factory=list)
    """Every cause for which the runtime refuses to load the second model."""
    type_changes: list[TypeChange] = field(default_factory=list)


@dataclass(frozen=True)
class FixChange:
    place: Place
    message: str


@dataclass(frozen=True)
class FixObstacle:
    place: Place
    message: str
    fix: str
    """The option that settles it, or what to change in the export."""
    readings: dict[int, str]
    """The ways to understand the node's constants, by the numbers that `choices` takes."""


@dataclass(frozen=True)
class FixResult:
    """It is true if the model was repaired."""

    outcome: Literal["repaired", "declined", "unknown"]
    changes: list[FixChange]
    exported_at: dict[str, int]
    """The symbols that were baked into the model, with their sizes in the export."""
    notes: list[str]
    check: CheckResult | None
    """For `repaired`: the verdict on the new model."""
    obstacle: FixObstacle | None

    def __bool__(self) -> bool:
        return self.outcome == "repaired"


@dataclass(frozen=True)
class Bounds:
    least: int | None
    greatest: int | None
    tight: bool


@dataclass(frozen=True)
class DimClass:
    dim: Dim
    axes: list[tuple[str, int]]


@dataclass(frozen=True)
class Grounds:
    answer: Answer
    requirements: list[Requirement]
    minimal: bool
    assumptions: list[str] = field(default_factory=list)
    """Those that the proof uses, worded as in `Analysis.assumptions`."""


@dataclass(frozen=True)
class Guards:
    on_sizes: list[Clause]
    on_data: list[DataCondition]
    unknown: list[Unknown]


@dataclass(frozen=True)
class Finding:
    """Something that is likely a mistake, although it doesn't change the verdict."""

    kind: Literal[
        "pinned",
        "equal_symbols",
        "wrong_declaration",
        "dead_branch",
        "accident",
        "advice",
        "idle_guard",
        "strict_guard",
        "missing_guard",
        "mixed_samples",
    ]
    place: Place
    message: str
    fix: str
    causes: list[str]
    """The constants at fault, in words."""
    example: dict[str, int]
    """Sizes that show it, which run unless it is about a guard. Empty where it is about every run."""


@dataclass(frozen=True)
class Step:
    """One axis or element, or the contents, of a value that a dim comes from."""

    kind: Literal["input", "constant", "node"]
    value: str
    part: Literal["axis", "element", "contents"]
    index: int
    expression: str
    place: Place
    made_from: list[int]
    """The places of earlier steps."""


@dataclass(frozen=True)
class ExplainedAxis:
    axis: int
    dim: str
    steps: list[Step]
    """The last one gives the dim. Nodes that only hand a number on are left out."""
    varies: bool = False
    """It differs between the cases in which a subgraph runs. The steps are those of the last case."""
    is_checked: bool = False
    """For an operand: it is the axis that was asked for, or else one of the node's requirements is about it."""


@dataclass(frozen=True)
class ExplainedOperand:
    value: str
    axes: list[ExplainedAxis] | None
    """As the node gets them, whether or not it then fails. None where the rank is unknown."""
    elements: list[ExplainedAxis]
    """Those of a short list of integers, such as a target shape."""


@dataclass(frozen=True)
class ExplainedNode:
    place: Place
    requirements: list[Requirement]
    """Those that its operands don't always meet."""
    operands: list[ExplainedOperand]


@dataclass(frozen=True)
class Explanation:
    axes: list[ExplainedAxis] | None
    """None where the rank is unknown, and for a node."""
    definitions: dict[str, str]
    node: ExplainedNode | None = None
