"""Measures shapeproof beside its peers, prints Markdown tables, and plots time against size."""

import argparse
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
from families import FAMILIES, write_family, write_heavy
from measure import Figures, count_dims, measure_peer, measure_shapeproof
from peers import PEERS

ROOT = Path(__file__).resolve().parents[1]
Row = dict[str, Figures | None]


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def shown(figures: Figures | None) -> str:
    return f"{figures.seconds:.3f} s, {figures.bytes / 1e6:.0f} MB" if figures else "failed"


@dataclass
class Bench:
    program: Path
    folder: Path
    repeats: int
    slow_peers_up_to: int

    def graph(self, family: str, nodes: int, *, conflict: bool = False) -> Path:
        path = self.folder / f"{family}-{nodes}{'-conflict' if conflict else ''}.onnx"
        if not path.exists() or path.stat().st_mtime < Path(__file__).with_name("families.py").stat().st_mtime:
            write_family(family, nodes, path, conflict=conflict)
        return path

    def ours(self, model: Path) -> Figures:
        return measure_shapeproof(self.program, model, max(self.repeats, 5))

    def row(self, model: Path, peers: Sequence[str], *, count: bool) -> Row:
        theirs = {peer: measure_peer(peer, self.program, model, self.repeats, count=count) for peer in peers}
        return {"shapeproof": self.ours(model), **theirs}

    def families(self, sizes: Sequence[int], plot: Path) -> None:
        figure, panels = plt.subplots(2, 3, figsize=(11, 6.5), sharex=True, sharey=True, layout="constrained")
        lines = []
        for family, panel in zip(FAMILIES, panels.flat, strict=True):
            rows: dict[int, Row] = {}
            for nodes in sizes:
                peers = list(PEERS) if nodes <= self.slow_peers_up_to else ["onnx"]
                rows[nodes] = self.row(self.graph(family, nodes), peers, count=False)
                lines.append([family, f"{nodes:,}", *self.compared(family, nodes, rows)])
            for colour, name in enumerate(["shapeproof", *PEERS]):
                points = {nodes: figures.seconds for nodes, row in rows.items() if (figures := row.get(name))}
                panel.loglog(list(points), list(points.values()), marker="o", color=f"C{colour}", label=name)
            panel.set_title(family)
        figure.supxlabel("nodes")
        figure.supylabel("seconds")
        figure.legend(*panels[0][0].get_legend_handles_labels(), loc="outside upper center", ncols=5)
        figure.savefig(plot, dpi=80)
        heads = [
            "Family",
            "Nodes",
            "shapeproof",
            "Z3 calls",
            "onnx",
            "Against onnx",
            "Against a tenth",
            "With a conflict",
        ]
        table(heads, lines)

    def compared(self, family: str, nodes: int, rows: dict[int, Row]) -> list[str]:
        def ratios(a: Figures, b: Figures | None) -> str:
            return f"{a.seconds / b.seconds:.2f}, {a.bytes / max(b.bytes, 1):.2f}" if b else ""

        ours, theirs = rows[nodes]["shapeproof"], rows[nodes]["onnx"]
        assert ours is not None
        conflict = self.ours(self.graph(family, nodes, conflict=True)) if nodes == 100_000 else None
        tenth = rows.get(nodes // 10, {}).get("shapeproof")
        slower = f"{conflict.seconds / ours.seconds:.2f}" if conflict else ""
        return [shown(ours), str(ours.solver_calls), shown(theirs), ratios(ours, theirs), ratios(ours, tenth), slower]

    def models(self, paths: Sequence[Path]) -> None:
        rows = [self.row(path, list(PEERS), count=True) for path in paths]
        ours = [figures for row in rows if (figures := row["shapeproof"])]
        counts = [count_dims(self.program, path) for path in paths]
        for figures, (resolved, _) in zip(ours, counts, strict=True):
            figures.resolved = resolved
        lines = []
        for name in ("shapeproof", *PEERS):
            done = [
                (f, base, dims) for row, base, (_, dims) in zip(rows, ours, counts, strict=True) if (f := row[name])
            ]
            if not done:
                continue
            share = sum(f.resolved or 0 for f, _, _ in done) / sum(dims for _, _, dims in done)
            lines.append([
                name,
                f"{len(done)} of {len(rows)}",
                f"{1000 * statistics.median(f.seconds for f, _, _ in done):.1f} ms",
                f"{max(f.seconds for f, _, _ in done):.3f} s",
                f"{statistics.median(f.bytes for f, _, _ in done) / 1e6:.0f} MB",
                f"{statistics.geometric_mean(f.seconds / base.seconds for f, base, _ in done):.1f}",
                f"{share:.1%}" if share else "",
            ])  # fmt: skip
        table(["Tool", "Finished", "Median", "Slowest", "Memory", "Time against shapeproof", "Dims resolved"], lines)
        calls = [figures.solver_calls or 0 for figures in ours]
        print(f"Z3 calls: {sum(calls)} in all, on {sum(map(bool, calls))} of {len(calls)} models.\n")

    def weights(self) -> None:
        lines = []
        for embedded in (False, True):
            path = self.folder / "weights.onnx"
            write_heavy(path, embedded=embedded)
            figures = measure_shapeproof(self.program, path, 200)
            lines.append([f"{path.stat().st_size / 1e6:,.2f} MB", f"{1000 * figures.seconds:.2f} ms"])
            path.unlink()
        table(["File", "shapeproof"], lines)


def main() -> None:
    parts = ["families", "models", "weights"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--program", type=Path, default=ROOT / "build/shapeproof")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/bench", help="for the generated graphs")
    parser.add_argument("--models", type=Path, default=ROOT.parent / "shared/models")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=3, help="runs of each peer")
    parser.add_argument("--slow-peers-up-to", type=int, default=1_000, metavar="NODES")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs/speed.png")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.program, arguments.folder, arguments.repeats, arguments.slow_peers_up_to)
    if "families" in arguments.only:
        bench.families(arguments.sizes, arguments.plot)
    if "models" in arguments.only and (models := sorted(arguments.models.glob("*.onnx"))):
        bench.models(models)
    if "weights" in arguments.only:
        bench.weights()


if __name__ == "__main__":
    main()
