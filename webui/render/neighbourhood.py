"""Where things stand in the picture of a concept's neighbours. The template draws them."""

from dataclasses import dataclass
from typing import Literal

from readladder.core.scale import HARDEST
from readladder.ranker.results import ConceptDetail, ConceptSummary

_ROW = 36
_TILE = 12  # half a tile's side
_A_SIDE = 7  # neighbours


@dataclass(frozen=True)
class Node:
    concept: ConceptSummary
    x: int
    y: int
    label: Literal["start", "middle", "end"]  # how its name is anchored
    curve: str = ""  # the SVG path that joins it to the concept in focus
    first: bool = False  # it is one to learn first


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    focus: Node
    neighbours: list[Node]


def wide_picture(detail: ConceptDetail) -> Picture:
    """Easier neighbours fan out to the left, and harder ones to the right."""
    easier, harder = _sides(detail)
    height = max(len(easier), len(harder), 3) * _ROW
    focus = Node(detail, 370, height // 2, "middle")
    nodes = []
    for side, concepts in (-1, easier), (1, harder):
        x, bend = focus.x + side * 150, focus.x + side * 100
        for row, concept in enumerate(concepts):
            y = focus.y + (2 * row + 1 - len(concepts)) * _ROW // 2
            curve = f"M{focus.x} {focus.y}C{bend + side * 30} {focus.y} {bend} {y} {x} {y}"
            label: Literal["start", "end"] = "end" if side < 0 else "start"
            nodes.append(Node(concept, x, y, label, curve, concept in detail.learn_first))
    return Picture(2 * focus.x, height, focus, nodes)


def narrow_picture(detail: ConceptDetail) -> Picture:
    """For a phone: one column from easy to hard, with arcs beside it."""
    easier, harder = _sides(detail)
    focus = Node(detail, 70, len(easier) * _ROW + _ROW // 2, "start")
    nodes = []
    for row, concept in enumerate([*easier, detail, *harder]):
        if concept is not detail:
            y, x = row * _ROW + _ROW // 2, focus.x - _TILE
            bend = x - 8 - 9 * abs(row - len(easier))
            curve = f"M{x} {focus.y}C{bend} {focus.y} {bend} {y} {x} {y}"
            nodes.append(Node(concept, focus.x, y, "start", curve, concept in detail.learn_first))
    return Picture(320, (len(nodes) + 1) * _ROW, focus, nodes)


def _sides(detail: ConceptDetail) -> tuple[list[ConceptSummary], list[ConceptSummary]]:
    def level(concept: ConceptSummary) -> float:
        return concept.level or HARDEST

    closest = dict.fromkeys([*detail.learn_first, *detail.related])
    easier = [concept for concept in closest if level(concept) < level(detail)]
    harder = [concept for concept in closest if level(concept) >= level(detail)]
    return sorted(easier[:_A_SIDE], key=level), sorted(harder[:_A_SIDE], key=level)
