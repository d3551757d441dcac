"""Find my level: which passage to show next, and what a reader's answers come to.

The answers so far are the whole state, so the same answers always lead to the same passage.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from readladder.core.page import Block, Kind
from readladder.core.scale import STEPS
from readladder.ranker.build import Build
from readladder.ranker.results import PageSummary
from readladder.text.definitions.exposition import is_exposition, is_task
from readladder.text.definitions.statements import stands_alone
from readladder.text.roles import Role
from readladder.text.tex.formulas import FORMULA

Answer = Literal["easy", "right", "hard", "skip"]  # "skip" asks for another passage

ROUNDS = 4
MOST_ANSWERS = 24  # with the skips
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
    stocked = [step for step in STEPS if (build.steps == step).any()] or [*STEPS]
    unseen = {step: _passages(build, step) for step in stocked}
    verdicts: list[tuple[int, Answer]] = []

    def next_passage() -> Passage | None:
        wanted = best_fit(verdicts, stocked)
        nearest = sorted(stocked, key=lambda step: abs(step - wanted))
        return next((passage for step in nearest for passage in unseen[step]), None)

    passage = next_passage()
    for answer in answers:
        if passage:
            if answer != "skip":
                verdicts.append((passage.step, answer))
            passage = next_passage() if len(verdicts) < ROUNDS else None
    return Placement(best_fit(verdicts, stocked) if verdicts else None, passage)


def best_fit(verdicts: Sequence[tuple[int, Answer]], levels: Sequence[int] = STEPS) -> int:
    """The level that goes least against the answers. Of several, the middle one: a bisection."""

    def misfit(level: int) -> int:
        return sum(
            max(0, step + 1 - level) if answer == "easy"
            else max(0, level - step + 1) if answer == "hard"
            else abs(level - step)
            for step, answer in verdicts
        )  # fmt: skip

    least = min(map(misfit, levels))
    best = [level for level in levels if misfit(level) == least]
    return best[(len(best) - 1) // 2]


def _passages(build: Build, step: int) -> Iterator[Passage]:
    """One from each of the pages that are most squarely at the step, in words as in ideas."""
    levels = build.levels
    numbers = np.flatnonzero(build.steps == step)
    doubt = abs(levels.level[numbers] - step) + abs(levels.language_level[numbers] - step) / 2
    language, second_best = build.manifest.language, []
    for number in numbers[np.argsort(doubt, kind="stable")[:_PAGES_TRIED]].tolist():
        blocks = build.catalog[number].blocks
        whole = [block.text for block in blocks if _is_whole_prose(block, language)]
        # On a worksheet, even a paragraph that asks nothing is most often a problem's story.
        roles = build.explanations.roles[slice(*build.catalog.section_bounds[number : number + 2])]
        telling = [text for text in whole if is_exposition(text, language)]
        # The one whose words are of middling length is the most typical.
        if texts := sorted(telling, key=lambda text: len(text) / text.count(" ")):
            passage = Passage(texts[len(texts) // 2], step, build.page_summary(number))
            if Role.EXERCISE not in roles:
                yield passage
            else:
                second_best.append(passage)
    yield from second_best


def _is_whole_prose(block: Block, language: str) -> bool:
    """Sentences with no hole and no task, long enough to judge and short enough to read."""
    text, bare = block.text, FORMULA.sub("=", block.text)
    return (
        block.kind is Kind.PARAGRAPH
        and bare.count(" ") + 1 in _WORDS
        and len(_NOT_PROSE.findall(bare)) < len(bare) * 0.025
        and stands_alone(text, language)
        and not is_task(text, language)
    )
