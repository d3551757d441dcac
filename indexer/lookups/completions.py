"""What a reader may be typing: concepts, titles and common phrases, with their pages' levels."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings, pack_strings
from readladder.core.concept import Concept
from readladder.core.scale import HARDEST, step
from readladder.indexer.index.term_vectors import TermVectors, merged
from readladder.text.languages import LANGUAGES
from readladder.text.words import form, words

if TYPE_CHECKING:
    from readladder.indexer.concepts.mentions import Mentions

TITLE, PHRASE = -1, -2  # in place of a concept's number
_WORTH = {TITLE: 8.0, PHRASE: 0.5}  # of one of its pages, beside a page that mentions a concept
_LONGEST = 100  # characters of a title that is offered
_KEY = 40  # characters that are compared
_SAMPLE = 1_000_000  # words, in which phrases are counted
_LEAST_PAGES, _MOST_PHRASES = 3, 20_000


class Entry(NamedTuple):
    text: str
    concept: int  # its number, or TITLE or PHRASE
    pages: Array  # how many at each step, the unrated first


@dataclass(frozen=True)
class Completions:
    """Sorted `keys`, each the rest of an entry's folded name from one of its words on."""

    arrays: Arrays
    language: str

    @classmethod
    def of(
        cls,
        concepts: Sequence[Concept],
        mentions: "Mentions",
        titles: Sequence[str],
        vectors: Sequence[TermVectors],
        steps: Array,
        language: str,
    ) -> "Completions":
        """`steps` has each page's. Of names that differ only in inflection, the first is kept."""
        at_step = np.eye(HARDEST + 1, dtype=np.int32)[steps]
        spread = mentions.counts.sign().T @ at_step
        offered = [
            *(
                (Entry(concept.name, number, spread[number]), concept.names)
                for number, concept in enumerate(concepts)
                if mentions.distinct[number] and spread[number].any()
            ),
            *(
                (Entry(title, TITLE, at_step[page]), [title])
                for page, title in enumerate(titles)
                if len(title) <= _LONGEST and "\\(" not in title
            ),
            *((each, [each.text]) for each in _phrases(vectors, steps, language)),
        ]
        stop_words = LANGUAGES[language].stop_words
        entries: list[Entry] = []
        numbers: dict[tuple[str, ...], int] = {}
        keys: list[tuple[str, int, bool]] = []
        for entry, names in offered:
            runs = [[*filter(None, words(name, language))] for name in names]
            forms = [tuple(form(word, language) for word in run) for run in runs]
            if entry.concept < 0 and (number := numbers.get(forms[0])) is not None:
                if entry.concept == (first := entries[number]).concept:
                    entries[number] = first._replace(pages=first.pages + entry.pages)
                continue
            numbers.update(dict.fromkeys(forms, len(entries)))
            keys += [
                (" ".join(run[start:])[:_KEY], len(entries), start > 0)
                for run in runs
                for start in range(1 if entry.concept == PHRASE else len(run))
                if not start or run[start] not in stop_words
            ]
            entries.append(entry)
        keys.sort()
        arrays = {
            **pack_strings("keys", (key for key, _, _ in keys)),
            "entries": np.array([number for _, number, _ in keys], np.int32),
            "later": np.array([later for _, _, later in keys], bool),
            **pack_strings("texts", (each.text for each in entries)),
            "concepts": np.array([each.concept for each in entries], np.int32),
            "worth": np.array([_WORTH.get(each.concept, 1) for each in entries], np.float32),
            "pages": np.array([each.pages for each in entries], np.int32).reshape(-1, HARDEST + 1),
        }
        return cls(arrays, language)

    def find(self, prefix: str, level: float | None, limit: int) -> list[Entry]:
        """Those with a page near the level come first, then those that start as was typed."""
        if not (typed := " ".join(filter(None, words(prefix, self.language)))[:_KEY]):
            return []
        arrays, keys = self.arrays, Strings(self.arrays, "keys")
        found = slice(bisect_left(keys, typed), bisect_left(keys, typed + "\U0010ffff"))
        entries = arrays["entries"][found]
        pages = arrays["pages"][entries]
        near = pages[:, max(step(level) - 1, 1) : step(level) + 2] if level else pages
        worth = arrays["worth"][entries]
        ranks = -worth * pages.sum(1), -worth * near.sum(1), arrays["later"][found], ~near.any(1)
        best = list(dict.fromkeys(entries[np.lexsort(ranks)[: 8 * limit]].tolist()))[:limit]
        texts = Strings(arrays, "texts")
        return [Entry(texts[at], arrays["concepts"].item(at), arrays["pages"][at]) for at in best]


def _phrases(vectors: Sequence[TermVectors], steps: Array, language: str) -> Iterator[Entry]:
    """Runs of two or three words that several pages have, with no stop word at either end."""
    if not len(steps):
        return
    share = _SAMPLE / max(sum(len(batch.words) for batch in vectors), _SAMPLE)
    text = merged([batch.only(batch.pages <= share * len(steps)) for batch in vectors])
    stop_words, size = LANGUAGES[language].stop_words, len(text.vocabulary)
    tells = np.array(
        [w[:1].isalpha() and len(w) > 1 and w not in stop_words for w in text.vocabulary]
    )
    run, page_at = text.words.astype(np.int64), text.page_of_slots()
    for length in (2, 3):
        starts = np.flatnonzero(tells[run[: 1 - length]] & tells[run[length - 1 :]])
        starts = starts[run[starts + 1] != 0]
        codes = sum(run[starts + at] * size**at for at in range(length))
        _, firsts, kinds = np.unique(codes, return_index=True, return_inverse=True)
        kinds, pages = np.divmod(np.unique(kinds * len(steps) + page_at[starts]), len(steps))
        spread = np.zeros((len(firsts), HARDEST + 1), np.int32)
        np.add.at(spread, (kinds, steps[pages]), 1)
        totals = spread.sum(axis=1)
        # A bar, not a count, so that the choice doesn't depend on how the words are numbered.
        least = max(_LEAST_PAGES, np.sort(totals)[:-_MOST_PHRASES].max(initial=0) + 1)
        found = {
            " ".join(text.vocabulary[word] for word in run[starts[firsts[kind]] :][:length]): kind
            for kind in np.flatnonzero(totals >= least).tolist()
        }
        for phrase in sorted(found, key=lambda each: (-totals[found[each]], each)):
            yield Entry(phrase, PHRASE, np.rint(spread[found[phrase]] / share).astype(np.int32))
