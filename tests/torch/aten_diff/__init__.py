"""Holds the ATen rules to PyTorch on the CPU. docs/testing.md describes it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "dialects"))
