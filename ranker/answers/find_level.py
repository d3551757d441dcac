"""Find my level: which passage to show next, and what a reader's answers come to.

The answers so far and a `draw` are the whole state, so they always lead to the same passage.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from readladder.core.page import Block, Kind
from readladder.core.scale import STEPS
from readladder.ranker.build import Build
from readladder.ranker.results import PageSummary
from readladder.text.definitions.exposition import is_exposition, is_task, suits_any_reader
from readladder.text.definitions.statements import stands_alone
from readladder.text.roles import Role
from readladder.text.tex.formulas import FORMULA

Answer = Literal["easy", "right", "hard", "skip"]  # "skip" asks for another passage

ROUNDS = 4
MOST_ANSWERS = 24  # with the skips
DRAWS = 1000
_POOL, _PAGES_TRIED = 8, 60  # at each step
_FEW = 4
_NAMED = 2  # concepts
_NEAR = 2  # blocks; a paragraph as near to a picture or a formula is often about it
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


def place(build: Build, answers: Sequence[Answer], draw: int = 0) -> Placement:
    stocked = [step for step in STEPS if (build.steps == step).any()] or [*STEPS]
    unseen = {step: _drawn(build, step, draw) for step in stocked}
    verdicts: list[tuple[int, Answer]] = []
    # A small domain has too few passages at one step to open differently each time.
    opening = best_fit([], stocked)
    if len(passages_at(build, opening)) < _FEW:
        near = [step for step in stocked if abs(step - opening) <= 1]
        openings = [each.step for step in near for each in passages_at(build, step)]
        opening = random.Random(draw).choice(openings or [opening])

    def next_passage() -> Passage | None:
        wanted = best_fit(verdicts, stocked) if verdicts else opening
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


def passages_at(build: Build, step: int) -> list[Passage]:
    """All that readers are shown at a step: one from each of its most typical pages."""
    pages = np.flatnonzero(build.steps == step)
    levels, graph = build.levels, build.graph
    doubt = abs(levels.level[pages] - step) + abs(levels.language_level[pages] - step) / 2
    # A typical page dwells on concepts that many others use.
    places, concepts, treatments = graph.edges_of(pages)
    weights = treatments.astype(float) ** 2
    shared = np.bincount(places, weights * np.log(graph.page_counts[concepts]), len(pages))
    typical = shared / (np.bincount(places, weights, len(pages)) + 1)
    best = pages[np.argsort(doubt - typical, kind="stable")[:_PAGES_TRIED]].tolist()
    found = ((page, *each) for page in best if (each := _passage_of(build, page)))
    ranked = sorted(islice(found, 3 * _POOL), key=lambda each: -each[1])
    # One that names no concept, such as a licence, is used only where none does.
    pool = [each for each in ranked if each[1] or not ranked[0][1]][:_POOL]
    return [Passage(text, step, build.page_summary(page)) for page, _, text in pool]


def _drawn(build: Build, step: int, draw: int) -> Iterator[Passage]:
    pool = passages_at(build, step)
    yield from random.Random(f"{draw} {step}").sample(pool, len(pool))


def _passage_of(build: Build, page: int) -> tuple[int, str] | None:
    """The merit and text of a page's best paragraph. One that opens a section leans on least."""
    texts, language, title = [], build.manifest.language, build.catalog.head(page).title
    if build.language_of(page) != language:
        return None
    for section in range(*build.catalog.section_bounds[page : page + 2]):
        if build.explanations.roles[section] != Role.EXPLANATION:
            continue
        blocks = build.catalog.section(section)[1]
        for at, block in enumerate(blocks):
            beside = blocks[max(at - _NEAR, 0) : at + _NEAR + 1]
            if (
                _is_whole_prose(block, language)
                and is_exposition(block.text, language)
                and suits_any_reader(f"{title}. {block.text}", language)
                and not any(each.kind in (Kind.PICTURE, Kind.FORMULA) for each in beside)
                and not (at and blocks[at - 1].text.endswith((":", "?")))
            ):
                opens = not any(each.kind is Kind.PARAGRAPH for each in blocks[:at])
                texts.append((opens, block.text))

    def rated(opens: bool, text: str) -> tuple[int, int, str]:
        named = len({number for _, _, number in build.lookups.matcher.spans(text)})
        return min(named, _NAMED) + _NAMED * (opens and named > 0), named, text

    best = max((rated(*each) for each in texts), default=None)
    return None if best is None or build.is_struck(best[2]) else (best[0], best[2])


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
