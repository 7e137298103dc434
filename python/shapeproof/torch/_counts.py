from dataclasses import dataclass


@dataclass
class Counts:
    """What the prover has done so far."""

    asked: int = 0
    """The questions that PyTorch could not decide. One that a ShapeEnv repeats is counted once."""
    settled: int = 0
    """Those of them that were proved true or false, or to have one value."""
    dropped_guards: int = 0
    """The guards that were needed when PyTorch added them, but followed from later ones."""
    seconds: float = 0.0
