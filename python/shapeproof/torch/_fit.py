"""Checks that the installed PyTorch has the private parts that we rely on, in the form that we know."""

import inspect

import torch

from shapeproof import Error

_OLDEST = (2, 15)
_TESTED = "2.15 and 2.16"
# An option that we don't know could change what a question means.
_QUESTION_PARAMETERS = {"self", "expr", "unbacked_only", "compute_hint", "size_oblivious", "axioms", "var_to_range"}
_METHODS = ("_maybe_evaluate_static", "simplify", "replace", "get_pruned_guards", "produce_guards_verbose")
_STATE = (
    "backed_var_to_val",
    "deferred_runtime_asserts",
    "frozen",
    "guards",
    "replacements",
    "should_record_events",
    "source_name_to_debug_name",
    "var_to_range",
    "var_to_sources",
)


def refusal(cause: object) -> Error:
    return Error(f"shapeproof.torch doesn't fit PyTorch {torch.__version__}: {cause}. It is tested with {_TESTED}.")


def require_fit() -> None:
    if tuple(int(part) for part in torch.__version__.split(".")[:2]) < _OLDEST:
        raise refusal("that release is too old")

    from torch.fx.experimental.proxy_tensor import _extract_tensor_metadata
    from torch.fx.experimental.symbolic_shapes import ShapeEnv

    known = vars(ShapeEnv).keys() | vars(ShapeEnv()).keys()
    if missing := [name for name in _METHODS + _STATE if name not in known]:
        raise refusal(f"its ShapeEnv has no {missing[0]}")
    parameters = inspect.signature(ShapeEnv._maybe_evaluate_static).parameters
    if strange := sorted(parameters.keys() - _QUESTION_PARAMETERS):
        raise refusal(f"ShapeEnv._maybe_evaluate_static has the unknown parameter {strange[0]}")
    if "axioms" not in parameters or parameters["axioms"].kind is not inspect.Parameter.KEYWORD_ONLY:
        raise refusal("ShapeEnv._maybe_evaluate_static doesn't take axioms by keyword")
    if not {"placeholders", "sources"} <= inspect.signature(ShapeEnv.produce_guards_verbose).parameters.keys():
        raise refusal("ShapeEnv.produce_guards_verbose doesn't take placeholders and sources")
    if list(inspect.signature(_extract_tensor_metadata).parameters)[1:] != ["include_contiguity"]:
        raise refusal("_extract_tensor_metadata has other parameters")
