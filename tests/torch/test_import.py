import subprocess
import sys


def test_importing_shapeproof_leaves_an_installed_pytorch_alone():
    program = (
        "import importlib.util, shapeproof, sys; print(bool(importlib.util.find_spec('torch')), 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["True", "False"]


def test_without_pytorch_the_error_names_the_extra():
    program = "import shapeproof, sys; sys.modules['torch'] = None; shapeproof.torch.prover()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert 'ModuleNotFoundError: shapeproof.torch needs PyTorch, which the extra "shapeproof[torch]"' in done.stderr
