"""The paper's Figures 3 and 4, side by side. This needs matplotlib, the `plot` extra."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from readladder.core.errors import BadInput, Unavailable
from readladder.ranker.evaluation.curves import Point
from readladder.ranker.levels.selection import SHARES

FORMATS = (".png", ".svg", ".pdf")
_PANELS = {
    ("Figure 3: page selection", "Share of pages selected"): {
        "ic-ranked-pages": "by search rank",
        "ic-random-pages": "at random",
    },
    ("Figure 4: concept selection", "Share of concepts selected"): {
        "ics": "by TF-IDF",
        "ic-random-concepts": "at random",
    },
}
_STYLES = (("o-", "#0b5394"), ("s--", "#b45f06"))


def check_plot(path: Path) -> None:
    """Refuse, before any work is done, a plot that could not be written."""
    if find_spec("matplotlib") is None:
        raise Unavailable(
            'Plots need matplotlib: in readladder\'s folder, run `pip install ".[plot]"`.'
        )
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"Can't plot to {path}: end the name in one of {', '.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise BadInput(f"Can't plot to {path}: there is no folder {path.parent}; make it first.")


def plot(points: Sequence[Point], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, ((title, across), lines) in zip(panels, _PANELS.items(), strict=True):
        for (name, label), (style, colour) in zip(lines.items(), _STYLES, strict=True):
            line = [point for point in points if point.selection == name]
            shares, accuracies = [p.share for p in line], [p.pairwise for p in line]
            label += "" if line else " (no page has one)"
            axes.plot(shares, np.array(accuracies, float), style, color=colour, label=label)
        axes.axhline(0.5, color="grey", linestyle=":", label="chance")
        axes.set_xticks(SHARES, [f"{share:.0%}" for share in SHARES])
        axes.set(title=title, xlabel=across)
        axes.grid(axis="y", alpha=0.2)
        axes.legend()
    panels[0].set_ylabel("Pairwise accuracy of ic")
    figure.savefig(path, dpi=150)
