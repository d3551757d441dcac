"""The paper's Figures 3 and 4, side by side. This needs matplotlib, the `plot` extra."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from crawler.errors import BadInput, Unavailable
from ranker.paper.curves import Point
from ranker.paper.selection import SHARES

FORMATS = (".png", ".svg", ".pdf")
_PANELS = {"pages": "Figure 3: page selection", "concepts": "Figure 4: concept selection"}
_LINES = {
    "rank": ("by search rank", "o-", "#0b5394"),
    "tf-idf": ("by TF-IDF", "o-", "#0b5394"),
    "random": ("at random", "s--", "#b45f06"),
}


def check_plot(path: Path) -> None:
    """Refuse, before any work is done, a plot that could not be written."""
    if find_spec("matplotlib") is None:
        raise Unavailable("Plots need matplotlib: install readladder with its `plot` extra.")
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"Can't plot to {path}: end the name in one of {', '.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise BadInput(f"Can't plot to {path}: there is no folder {path.parent}; make it first.")


def plot(points: Sequence[Point], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (selected, title) in zip(panels, _PANELS.items(), strict=True):
        for by, (label, style, colour) in _LINES.items():
            if line := [each for each in points if (each.selected, each.by) == (selected, by)]:
                shares, accuracies = zip(*((p.share, p.pairwise) for p in line), strict=True)
                axes.plot(shares, accuracies, style, color=colour, label=label)
        axes.axhline(0.5, color="grey", linestyle=":", label="chance")
        axes.set_xticks(SHARES, [f"{share:.0%}" for share in SHARES])
        axes.set(title=title, xlabel=f"Share of {selected} selected")
        axes.legend(frameon=False)
    panels[0].set_ylabel("Pairwise accuracy")
    figure.savefig(path, dpi=150)
