"""Lets PyTorch ask shapeproof the questions about sizes that it can't decide by itself."""

import contextlib
import importlib.util
from collections.abc import Iterator

if importlib.util.find_spec("torch") is None:
    raise ModuleNotFoundError(
        'shapeproof.torch needs PyTorch, which the extra "shapeproof[torch]" installs', name="torch"
    )

from shapeproof.torch import _fit
from shapeproof.torch._counts import Counts

__all__ = ["Counts", "prover"]


@contextlib.contextmanager
def prover(*, query_timeout: float = 1.0) -> Iterator[Counts]:
    """Until the `with` block ends, PyTorch needs no guard for what shapeproof proves, in any thread.

    A question that is still open after `query_timeout` seconds is left to PyTorch. The counts grow as it asks.
    Raises `shapeproof.Error` if the installed PyTorch can't be hooked.
    """
    try:
        _fit.require_fit()
        from shapeproof.torch import _hook, _prover
    except (ImportError, AttributeError) as error:
        raise _fit.refusal(error) from error
    answerer = _prover.Prover(query_timeout)
    with _hook.installed(answerer):
        yield answerer.counts
