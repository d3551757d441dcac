"""Reading windows against a question: which are worth the cross-encoder's time, and its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from readladder.indexer.meaning.encoder import CrossEncoder
from readladder.ranker.build import Build
from readladder.ranker.cards.windows import Window, windows_of
from readladder.ranker.fitted import probability, regressions
from readladder.ranker.search.candidates import Candidates
from readladder.text.words import stem, words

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

    def score(self, passage: Passage, line: int | None = None) -> float:
        """The cross-encoder's, for the window or one of its lines."""
        window = passage.window if line is None else passage.window._replace(own=(line,))
        text = "".join(f"{name}. " for name in passage.names) + window.text
        return _scored(self.model, self.found.query.text, text)

    def best_line(self, passage: Passage) -> int | None:
        """The one that answers, if any can. A question answers nothing."""
        lines, own = passage.window
        telling = [at for at in own if not lines[at].text.endswith("?")]
        likely = sorted(telling, key=lambda at: -self._share(lines[at].text))[:_LINES]
        return max(sorted(likely), key=lambda at: self.score(passage, at), default=None)

    def chance(self, passage: Passage, line: int) -> float:
        """That the window answers the question."""
        return probability(regressions(WEIGHTS)["answers"], self.signals(passage, line))

    def signals(self, passage: Passage, line: int) -> dict[str, float]:
        """The cross-encoder is fooled by a question's form, so its subject is looked for too."""
        expansion, names = self.found.expansion, self._stems(*passage.names)
        return {
            "window": self.score(passage),
            "line": self.score(passage, line),
            "in the window": expansion.share_in(names | self._stems(passage.window.text)),
            "of its title": expansion.share_of("".join(passage.names[:1])),
        }

    def _passages(self, section: int) -> Iterable[Passage]:
        build, found = self.build, self.found
        about, blocks = build.catalog.section(section)
        title = build.catalog.head(build.catalog.page_of.item(section)).title
        names = tuple(each[:_NAME] for each in dict.fromkeys((title, about.heading)) if each)
        relevance = found.scores.item(found.sections.searchsorted(section)) / self._best
        windows, named = windows_of(blocks, build.manifest.language), self._stems(*names)
        cosines = [0.0]
        if build.vectors and found.vector is not None:
            cosines = build.vectors.by_passage(found.vector, section)
        for at, window in enumerate(windows[:_MOST_WINDOWS]):
            held = found.expansion.share_in(named | self._stems(window.text))
            near = cosines[int((at + 0.5) * len(cosines) / len(windows))]
            promise = _WORDS * held + _MEANING * near + _OPENING * (not at)
            yield Passage(section, names, window, relevance + promise)

    def _share(self, text: str) -> float:
        return self.found.expansion.share_in(self._stems(text))

    def _stems(self, *texts: str) -> set[str]:
        language = self.build.manifest.language
        return {stem(word, language) for text in texts for word in words(text, language) if word}

    @cached_property
    def _best(self) -> float:
        return float(self.found.scores.max())


@lru_cache(4096)  # The slider asks the same question at each level.
def _scored(model: CrossEncoder, question: str, text: str) -> float:
    return model.score(question, text)
