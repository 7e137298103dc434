import subprocess
import sys


def test_importing_shapeproof_leaves_an_installed_pytorch_alone():
    program = (
        "import importlib.util, shapeproof, sys; print(bool(importlib.util.find_spec('torch')), 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["True", "False"]
