"""Find my level: which passage to show next, and what a reader's answers come to.

The answers so far are the whole state, so the same answers always lead to the same passage.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from readladder.core.page import Kind
from readladder.core.scale import EASIEST, STEPS, steps
from readladder.ranker.build import Build
from readladder.ranker.results import PageSummary

Answer = Literal["easy", "right", "hard"]

ROUNDS = 4
_PAGES_TRIED = 60  # at each step
_WORDS = range(35, 131)
_NOT_PROSE = re.compile(r"[^\w\s.,;:'’“”\"()?!-]|[\d_]")


@dataclass(frozen=True)
class Passage:
    text: str
    step: int
    page: PageSummary


@dataclass(frozen=True)
class Placement:
    level: int | None  # the best guess so far; None before the first answer
    passage: Passage | None  # the one to ask about next; None when the level is settled


def place(build: Build, answers: Sequence[Answer]) -> Placement:
    unseen = {step: _passages(build, step) for step in STEPS}
    verdicts: list[tuple[int, Answer]] = []

    def next_passage() -> Passage | None:
        wanted = best_fit(verdicts)
        nearest = sorted(STEPS, key=lambda step: abs(step - wanted))
        return next((passage for step in nearest for passage in unseen[step]), None)

    passage = next_passage()
    for answer in answers:
        if passage:
            verdicts.append((passage.step, answer))
            passage = next_passage() if len(verdicts) < ROUNDS else None
    return Placement(best_fit(verdicts) if verdicts else None, passage)


def best_fit(verdicts: Sequence[tuple[int, Answer]]) -> int:
    """The level that goes least against the answers. Of several, the middle one: a bisection."""

    def misfit(level: int) -> int:
        return sum(
            max(0, step + 1 - level) if answer == "easy"
            else max(0, level - step + 1) if answer == "hard"
            else abs(level - step)
            for step, answer in verdicts
        )  # fmt: skip

    least = min(map(misfit, STEPS))
    best = [level for level in STEPS if misfit(level) == least]
    return best[(len(best) - 1) // 2]


def _passages(build: Build, step: int) -> Iterator[Passage]:
    """One from each of the pages that are most squarely at the step, in words as in ideas."""
    levels = build.levels
    numbers = np.flatnonzero(steps(levels.level) == step)
    doubt = abs(levels.level[numbers] - step) + abs(levels.language_level[numbers] - step) / 2
    for number in numbers[np.argsort(doubt, kind="stable")[:_PAGES_TRIED]].tolist():
        blocks = build.catalog[number].blocks
        paragraphs = (block.text for block in blocks if block.kind is Kind.PARAGRAPH)
        # A hard page has plain paragraphs too, so the higher the step, the longer the words.
        texts = sorted(filter(_stands_alone, paragraphs), key=lambda t: len(t) / t.count(" "))
        if texts:
            text = texts[len(texts) * (step - EASIEST) // len(STEPS)]
            yield Passage(text, step, build.page_summary(number))


def _stands_alone(text: str) -> bool:
    """Whole sentences of running prose, long enough to judge and short enough to read."""
    return (
        text.count(" ") + 1 in _WORDS
        and text[0].isupper()
        and text.endswith(".")
        and len(_NOT_PROSE.findall(text)) < len(text) * 0.04
    )
