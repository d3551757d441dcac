"""Reading windows against a question: which are worth the cross-encoder's time, and its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from readladder.core.fitted import probability, regressions
from readladder.indexer.meaning.encoder import CrossEncoder
from readladder.ranker.build import Build
from readladder.ranker.cards.windows import Window, windows_of
from readladder.ranker.search.candidates import Candidates

WEIGHTS = Path(__file__).with_name("answers.json")

_NAME = 120  # characters of a title or a heading that are read with a window
_LINES = 6  # of a window, that are read one by one
_MOST_WINDOWS = 60  # of a section, which only a huge paragraph or table has
# What makes a window worth reading, beside its section's relevance: its share of the query,
# its passage's cosine, and being the first.
_WORDS, _MEANING, _OPENING = 0.8, 1.5, 0.15


class Passage(NamedTuple):
    section: int
    names: tuple[str, ...]  # its page's title and its heading
    window: Window
    promise: float


@dataclass(frozen=True)
class Reader:
    build: Build
    found: Candidates
    model: CrossEncoder

    def passages(self, sections: Iterable[int]) -> list[Passage]:
        """Their windows, the most promising first."""
        found = (passage for section in sections for passage in self._passages(section))
        return sorted(found, key=lambda each: -each.promise)

    def score(self, passage: Passage, text: str | None = None) -> float:
        """The cross-encoder's, for the window or a part of it."""
        named = "".join(f"{name}. " for name in passage.names) + (text or passage.window.text)
        return _scored(self.model, self.found.query.text, named)

    def best_line(self, passage: Passage) -> int | None:
        """The one that answers, if any can. Each is read alone, or it would gain from others."""
        lines, share_in = passage.window.lines, self.found.expansion.share_in
        likely = sorted(passage.window.statements(), key=lambda at: -share_in(lines[at].text))
        scores = {at: self.score(passage, lines[at].text) for at in sorted(likely[:_LINES])}
        return max(scores, key=scores.__getitem__, default=None)

    def chance(self, passage: Passage, line: int) -> float:
        """That the window answers the question."""
        return probability(regressions(WEIGHTS)["answers"], self.signals(passage, line))

    def signals(self, passage: Passage, line: int) -> dict[str, float]:
        """The cross-encoder is fooled by a question's form, so its subject is looked for too."""
        share_in, alone = self.found.expansion.share_in, passage.window._replace(own=(line,))
        return {
            "score": max(self.score(passage), self.score(passage, alone.text)),
            "in the line": share_in(*passage.names, alone.text),
            "in the window": share_in(*passage.names, passage.window.text),
        }

    def _passages(self, section: int) -> Iterable[Passage]:
        build, found = self.build, self.found
        about, blocks = build.catalog.section(section)
        title = build.catalog.head(build.catalog.page_of.item(section)).title
        names = tuple(each[:_NAME] for each in dict.fromkeys((title, about.heading)) if each)
        relevance = found.scores.item(found.sections.searchsorted(section)) / self._best
        windows = windows_of(blocks, build.manifest.language)
        cosines = [0.0]
        if build.vectors and found.vector is not None:
            cosines = build.vectors.by_passage(found.vector, section)
        for at, window in enumerate(windows[:_MOST_WINDOWS]):
            held = found.expansion.share_in(*names, window.text)
            near = cosines[int((at + 0.5) * len(cosines) / len(windows))]
            promise = _WORDS * held + _MEANING * near + _OPENING * (not at)
            yield Passage(section, names, window, relevance + promise)

    @cached_property
    def _best(self) -> float:
        return float(self.found.scores.max())


@lru_cache(4096)  # The slider asks the same question at each level.
def _scored(model: CrossEncoder, question: str, text: str) -> float:
    return model.score(question, text)
