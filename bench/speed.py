"""Measures shapeproof beside all its peers on real models, and plots time against size."""

import argparse
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
from families import FAMILIES, family_file, write_heavy
from measure import Figures, count_dims, measure_peer, measure_shapeproof, table
from peers import PEERS

ROOT = Path(__file__).resolve().parents[1]
Row = dict[str, Figures | None]


@dataclass
class Bench:
    program: Path
    folder: Path
    repeats: int
    slow_peers_up_to: int

    def ours(self, model: Path) -> Figures:
        return measure_shapeproof(self.program, model, max(self.repeats, 5))

    def row(self, model: Path, peers: Sequence[str], *, count: bool) -> Row:
        theirs = {peer: measure_peer(peer, self.program, model, self.repeats, count=count) for peer in peers}
        return {"shapeproof": self.ours(model), **theirs}

    def plot(self, sizes: Sequence[int], plot: Path) -> None:
        figure, panels = plt.subplots(2, 3, figsize=(11, 6.5), sharex=True, sharey=True, layout="constrained")
        for family, panel in zip(FAMILIES, panels.flat, strict=True):
            rows: dict[int, Row] = {}
            for nodes in sizes:
                peers = list(PEERS) if nodes <= self.slow_peers_up_to else ["onnx"]
                rows[nodes] = self.row(family_file(self.folder, family, nodes), peers, count=False)
            for colour, name in enumerate(["shapeproof", *PEERS]):
                points = {nodes: figures.seconds for nodes, row in rows.items() if (figures := row.get(name))}
                panel.loglog(list(points), list(points.values()), marker="o", color=f"C{colour}", label=name)
            panel.set_title(family)
        figure.supxlabel("nodes")
        figure.supylabel("seconds")
        figure.legend(*panels[0][0].get_legend_handles_labels(), loc="outside upper center", ncols=5)
        figure.savefig(plot, dpi=80)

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
    parts = ["plot", "models", "weights"]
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
    if "plot" in arguments.only:
        bench.plot(arguments.sizes, arguments.plot)
    if "models" in arguments.only and (models := sorted(arguments.models.glob("*.onnx"))):
        bench.models(models)
    if "weights" in arguments.only:
        bench.weights()


if __name__ == "__main__":
    main()
