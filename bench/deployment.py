"""Times the guards for a BERT request, and `plan` beside `check` on generated graphs: deployment.py [PROGRAM] [NODES]

All times are CPU time, and the least of several runs. It exits 1 if a target is missed.
"""

import resource
import runpy
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import onnx
from families import FAMILIES, write_family
from graph_writer import GraphWriter

PYTHON_TARGET, C_TARGET, PLAN_TARGET, RUNS = 5e-6, 100e-9, 3, 5
INPUTS = ("input_ids", "attention_mask", "token_type_ids")

# The call goes through a volatile pointer, so that the compiler can't do the check ahead of time.
C_LOOP = r"""
#include <time.h>
#include "guard.h"
int main(void) {
    enum { calls = 10000000 };
    bool (*volatile check)(const guard_input*, char*, size_t) = guard_check;
    int64_t dims[2] = {8, 128};
    const guard_input inputs[3] = {{2, dims}, {2, dims}, {2, dims}};
    char message[256];
    const clock_t start = clock();
    for (int i = 0; i < calls; ++i) {
        dims[1] = 1 + i % 512;
        if (!check(inputs, message, sizeof message)) return 1;
    }
    printf("%g", (double)(clock() - start) / CLOCKS_PER_SEC / calls);
}
"""


def write_bert(path: Path) -> None:
    """BERT's three inputs and its table of 512 positions, which are all that its guard has to check."""
    g = GraphWriter()
    ids, mask, types = (g.input(name, ["batch", "sequence"], onnx.TensorProto.INT64) for name in INPUTS)
    length = g.node("Gather", g.node("Shape", ids), g.constant(1))
    positions = g.node("Gather", g.weight(512, 768), g.node("Range", g.constant(0), length, g.constant(1)))
    tokens = g.node("Add", g.node("Gather", g.weight(30522, 768), ids), g.node("Gather", g.weight(2, 768), types))
    visible = g.node("Unsqueeze", g.node("Cast", mask, to=onnx.TensorProto.FLOAT), g.constant([2]))
    g.output(g.node("Mul", g.node("Add", tokens, positions), visible))
    g.save(path)


def guard_seconds(program: str, folder: Path) -> tuple[float, float]:
    """For one request, in Python and in C."""
    write_bert(folder / "bert.onnx")
    for name in "guard.py", "guard.h":
        subprocess.run([program, "guard", folder / "bert.onnx", "-o", folder / name], capture_output=True, check=True)
    scope = runpy.run_path(str(folder / "guard.py")) | {"shapes": dict.fromkeys(INPUTS, (8, 128))}
    calls = 50_000
    in_python = min(timeit.repeat("check(shapes)", timer=time.process_time, number=calls, globals=scope)) / calls
    (folder / "loop.c").write_text(C_LOOP)
    subprocess.run(["cc", "-O2", folder / "loop.c", "-o", folder / "loop"], check=True)
    return in_python, min(float(subprocess.check_output(folder / "loop")) for _ in range(RUNS))


def cpu_seconds(*command: str | Path) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode not in (0, 1):
            sys.exit(f"{command} gave no answer")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(RUNS))


def main(program: str = "build/shapeproof", nodes: str = "100000") -> int:
    with tempfile.TemporaryDirectory() as folder:
        in_python, in_c = guard_seconds(program, Path(folder))
        print(f"guard for a BERT request: {in_python * 1e6:.2f} microseconds in Python, {in_c * 1e9:.1f} ns in C")
        met = in_python < PYTHON_TARGET and in_c < C_TARGET
        for family in FAMILIES:
            model = Path(folder, f"{family}.onnx")
            write_family(family, int(nodes), model)
            check, plan = (cpu_seconds(program, command, model) for command in ("check", "plan"))
            print(f"{family:9} check {check * 1000:6.1f} ms, plan {plan * 1000:6.1f} ms, {plan / check:.2f} times")
            met = met and plan <= PLAN_TARGET * check
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
