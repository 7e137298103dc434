"""Measures the speed targets, beside onnx, and prints them as Markdown tables. A figure that misses is bold."""

import argparse
import json
import statistics
import subprocess
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from cliffs import CLIFFS, write_graph
from families import FAMILIES, family_file
from measure import Figures, clock_seconds, measure_peer, measure_shapeproof, table

ROOT = Path(__file__).resolve().parents[1]
LARGE = 100_000


def marked(text: str, *, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def ratio(value: float, target: float, digits: int = 1) -> str:
    return marked(f"{value:.{digits}f}", is_met=value <= target)


def seconds(value: float, target: float) -> str:
    return marked(f"{value:.3f} s", is_met=value <= target)


def shown(figures: Figures) -> str:
    return f"{figures.seconds:.3f} s, {figures.bytes / 1e6:.0f} MB"


@dataclass
class Targets:
    program: Path
    folder: Path
    shared: Path
    sizes: Sequence[int]

    def write_graphs(self, sizes: Sequence[int], variants: Sequence[str]) -> None:
        """On all cores, and before anything is timed."""
        wanted = [(name, nodes, variant) for nodes in sizes[::-1] for name in FAMILIES for variant in variants]
        with ProcessPoolExecutor() as pool:
            for written in [pool.submit(family_file, self.folder, *graph) for graph in wanted]:
                written.result()

    def families(self) -> None:
        self.write_graphs(self.sizes, [""])
        rows = []
        for name in FAMILIES:
            times: dict[int, float] = {}
            for nodes in self.sizes:
                model = family_file(self.folder, name, nodes)
                ours = measure_shapeproof(self.program, model, 5 if nodes <= LARGE else 3)
                times[nodes] = ours.seconds
                if nodes < LARGE:
                    continue
                theirs = measure_peer("onnx", self.program, model, 1, count=False)
                if theirs is None:
                    raise RuntimeError(f"onnx failed on {model}")
                rows.append([
                    name, f"{nodes:,}", shown(ours), shown(theirs),
                    ratio(ours.seconds / theirs.seconds, 0.07, 3), ratio(ours.bytes / theirs.bytes, 0.2, 2),
                    ratio(ours.seconds / times[nodes // 10], 11) if nodes // 10 in times else "",
                ])  # fmt: skip
        table(["Family", "Nodes", "shapeproof", "onnx", "Time", "Memory", "Against a tenth"], rows)

    def commands(self) -> None:
        self.write_graphs([LARGE], ["", "copy", "conflict"])
        rows = []
        for name in FAMILIES:
            model, copy, conflict = (family_file(self.folder, name, LARGE, kind) for kind in ("", "copy", "conflict"))
            check = clock_seconds(5, self.program, "check", model)
            others: list[list[str | Path]] = [
                ["compare", model, copy],
                ["infer", model, "-o", self.folder / "inferred.onnx"],
                ["explain", model, "y"],
            ]
            multiples = [ratio(clock_seconds(3, self.program, *words) / check, 2.5) for words in others]
            with_conflict = clock_seconds(3, self.program, "check", conflict) / check
            rows.append([name, f"{check:.3f} s", *multiples, f"{with_conflict:.1f}"])
        table(["Family", "`check`", "`compare`", "`infer -o`", "`explain`", "`check` with a conflict"], rows)

    def answer(self, model: Path) -> str:
        done = subprocess.run([self.program, "check", model, "--json"], capture_output=True, text=True, check=False)
        if not done.stdout:
            return "refused at a limit" if "limit" in done.stderr else "error"
        answer = json.loads(done.stdout)
        if answer["verdict"] != "unknown":
            return "decided"
        return "unknown at a limit" if "limit" in answer["unknown"][0]["reason"] else "unknown"

    def cliffs(self) -> None:
        rows = []
        for name, cliff in CLIFFS.items():
            small, large = self.folder / "cliff.onnx", self.folder / "tenfold-cliff.onnx"
            write_graph(cliff.build, cliff.count, small)
            write_graph(cliff.build, 10 * cliff.count, large)
            once, tenfold = (clock_seconds(3, self.program, "check", model) for model in (small, large))
            first, second = self.answer(small), self.answer(large)
            is_met = tenfold <= 20 * once if second == "decided" else second.endswith("limit") and tenfold <= 1
            rows.append([
                f"{cliff.count:,} {name}",
                marked(f"{once:.3f} s, {first}", is_met=once <= 0.3 and first == "decided"),
                marked(f"{tenfold:.3f} s, {second}", is_met=is_met),
            ])  # fmt: skip
        table(["Graph", "`check`", "At ten times the size"], rows)

    def models(self) -> None:
        rows = []
        for name, target in (("models", 0.15), ("deployed", 0.15), ("slow", 0.3)):
            paths = sorted((self.shared / name).glob("*.onnx"))
            times = {path: clock_seconds(3, self.program, "check", path) for path in paths}
            if not times:
                continue
            slowest = max(times, key=times.__getitem__)
            decided = sum(self.answer(path) == "decided" for path in paths)
            rows.append([
                f"`{name}`", f"{decided} of {len(paths)}", f"{statistics.median(times.values()):.3f} s",
                f"{seconds(times[slowest], target)} (`{slowest.stem}`)",
            ])  # fmt: skip
        table(["Folder", "Decided", "Median", "Slowest"], rows)


def main() -> None:
    parts = ["families", "commands", "cliffs", "models"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--program", type=Path, default=ROOT / "build/shapeproof")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/bench", help="for the generated graphs")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="with the folders of models")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, LARGE, 1_000_000])
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    targets = Targets(arguments.program, arguments.folder, arguments.shared, arguments.sizes)
    for part in arguments.only:
        getattr(targets, part)()


if __name__ == "__main__":
    main()
