"""Times shapeproof's whole process, and its peers' loading and inference."""

import json
import os
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from peers import resolved_count, results_of

ONNX_SECONDS, OTHER_SECONDS, PEER_BYTES = 120, 30, 12 << 30


@dataclass
class Figures:
    seconds: float
    bytes: int
    solver_calls: int | None = None
    resolved: int | None = None


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def clock_seconds(repeats: int, *command: str | Path) -> float:
    """The median time from the start of the process to its end."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        times.append(time.perf_counter() - start)
        if done.returncode < 0:
            raise RuntimeError(f"{command} crashed: {done.stderr!r}")
    return statistics.median(times)


def measure_shapeproof(program: Path, model: Path, repeats: int) -> Figures:
    # A child of this process would start with our peak memory as its own, so a small program measures that.
    check = [str(program), "check", str(model), "--stats"]
    watched = subprocess.run(["/usr/bin/time", "-f", "%M kB", *check], capture_output=True, text=True, check=False)
    found = re.search(r"(\d+) solver calls.*?(\d+) kB", watched.stderr, re.DOTALL)
    if not found:
        raise RuntimeError(watched.stderr)
    return Figures(clock_seconds(repeats, *check), 1024 * int(found[2]), int(found[1]))


def count_dims(program: Path, model: Path) -> tuple[int, int]:
    """Of the nodes' results: the dims that shapeproof resolves, and all that it knows of."""
    answer = json.loads(subprocess.run([program, "infer", "--json", model], capture_output=True, check=False).stdout)
    results, symbols = results_of(model)
    for name, text in answer["definitions"].items():
        symbols |= {name} if resolved_count([[text]], symbols) else set()
    shapes = [value["shape"] or [] for name, value in answer["values"].items() if name in results]
    return resolved_count(shapes, symbols), sum(map(len, shapes))


def measure_peer(peer: str, program: Path, model: Path, repeats: int, *, count: bool) -> Figures | None:
    """None where the peer fails, or passes its limit on time or memory."""
    runs: list[dict[str, float]] = []
    command = [sys.executable, str(Path(__file__).with_name("peers.py")), peer, str(model), str(program)]
    # A long run varies little, and repeating it would take most of the benchmark's time.
    while len(runs) < repeats and sum(run["seconds"] for run in runs) < 5:
        try:
            done = subprocess.run(
                command,
                env=os.environ | {"COUNT_DIMS": "1" if count and not runs else "", "OMP_NUM_THREADS": "1"},
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES)),
                capture_output=True,
                timeout=ONNX_SECONDS if peer == "onnx" else OTHER_SECONDS,
                check=True,
            )
        except subprocess.SubprocessError:
            return None
        runs.append(json.loads(done.stdout.splitlines()[-1]))
    return Figures(
        statistics.median(run["seconds"] for run in runs),
        int(statistics.median(run["bytes"] for run in runs)),
        resolved=int(runs[0]["resolved"]) if count and peer != "plain Z3" else None,
    )


def cpu_seconds(*command: str | Path) -> float:
    """Unlike the clock, this varies little on a busy machine."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1, 3):
        raise RuntimeError(f"{command} gave no answer, and ended with {child.returncode}")
    return usage.ru_utime + usage.ru_stime
