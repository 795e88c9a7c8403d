"""Draw best responses against their training time: `python -m tools.arena.plot LABEL=CSV...`."""

import argparse
import csv
from pathlib import Path

from tools.arena.game import Score

PICTURE = Path(__file__).parents[2] / "docs/pictures/response.png"


def draw(curves, path):
    """`curves` has, for each label, a file that `tools.arena.exploit --csv` wrote."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for label, source in curves.items():
        rows = list(csv.DictReader(Path(source).read_text().splitlines()))
        minutes = [float(row["minutes"]) for row in rows]
        scores = [Score(int(row["wins"]), int(row["games"])) for row in rows]
        axes.plot(minutes, [100 * score.share for score in scores], "o-", label=label)
        lows = [100 * score.interval[0] for score in scores]
        highs = [100 * score.interval[1] for score in scores]
        axes.fill_between(minutes, lows, highs, alpha=0.2)
    axes.axhline(25, color="grey", linestyle=":", label="a fair share")
    axes.set_ylim(bottom=20)
    axes.set_xlabel("The best response's training, in minutes of one core")
    axes.set_ylabel("Its wins against three, in %")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="+", metavar="LABEL=CSV")
    parser.add_argument("--out", type=Path, default=PICTURE)
    args = parser.parse_args()
    if not all("=" in curve for curve in args.curves):
        parser.error("give each curve as LABEL=CSV")
    draw(dict(curve.split("=", 1) for curve in args.curves), args.out)


if __name__ == "__main__":
    main()
