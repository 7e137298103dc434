import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]


def test_the_tables_are_those_of_the_installed_runtime(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/onnx_tables.py", tmp_path / "tables.inc"], check=True)
    committed = (ROOT / "src/dialects/onnx/schema/tables.inc").read_text().splitlines()
    assert (tmp_path / "tables.inc").read_text().splitlines() == committed, "run scripts/onnx_tables.py"
