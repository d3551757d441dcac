"""A hit's snippet: the passage that holds most of the query, wherever in the page it is."""

from collections.abc import Iterable
from dataclasses import dataclass

from crawler.page import Kind, Page
from crawler.reading.formulas import plain
from indexer.index import Wording
from indexer.tokens import stem, tokens


@dataclass(frozen=True)
class Highlighter:
    stems: frozenset[str]
    language: str
    length: int

    @classmethod
    def of(cls, wordings: Iterable[Wording], language: str, length: int) -> "Highlighter":
        return cls(frozenset(s for wording in wordings for s in wording.stems), language, length)

    def snippet(self, page: Page) -> tuple[str, tuple[tuple[int, int], ...]]:
        text = plain(" ".join(text for kind, text in page.blocks if kind is not Kind.HEADING))
        marks = [
            t[1:] for t in tokens(text, self.language) if stem(t.word, self.language) in self.stems
        ]
        start = marks[0][0] if marks else 0
        end = start + self.length
        return text[start:end], tuple((a - start, b - start) for a, b in marks if b <= end)
