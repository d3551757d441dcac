"""The pages' titles, looked up whole, whatever their letter case and inflection."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile

import numpy as np

from readladder.core.arrays import Array, Arrays
from readladder.indexer.index.embedded.postings import key_of
from readladder.text.languages import LANGUAGES
from readladder.text.words import form, words


@dataclass(frozen=True)
class Titles:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, titles: Iterable[str], language: str) -> "Titles":
        keys = np.array([_keys(words(each, language), language) for each in titles], np.uint64)
        exact, topics = keys.reshape(-1, 2).T
        pages = topics.argsort(kind="stable")
        return cls({"topics": topics[pages], "exact": exact[pages], "pages": pages}, language)

    def find(self, run: Sequence[str]) -> Array:
        """The pages whose title is these words, ascending.

        If there are none, and the words open as "what is a" does, those with the rest as a title.
        """
        exact, topic = map(np.uint64, _keys(run, self.language))
        topics = self.arrays["topics"]
        found = slice(topics.searchsorted(topic), topics.searchsorted(topic, "right"))
        pages = self.arrays["pages"][found if any(run) else slice(0)]
        same = pages[self.arrays["exact"][found][: len(pages)] == exact]
        return same if len(same) or exact == topic else pages


def _keys(run: Sequence[str], language: str) -> tuple[int, int]:
    whole = [*filter(None, run)]
    topic = [*dropwhile(LANGUAGES[language].stop_words.__contains__, whole)] or whole
    forms = [form(word, language) for word in whole]
    return key_of(" ".join(forms)), key_of(" ".join(forms[len(whole) - len(topic) :]))
