"""Making the completions: what is offered, which no level changes, and its pages at each step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from readladder.core.arrays import Array, Arrays, pack_strings
from readladder.core.concept import Concept
from readladder.core.matrices import matrix_in, pack_matrix
from readladder.core.scale import HARDEST
from readladder.indexer.concepts.mentions import Mentions
from readladder.indexer.index.term_vectors import TermVectors, merged
from readladder.indexer.lookups.completions import KEY, PHRASE, TITLE
from readladder.text.languages import LANGUAGES
from readladder.text.words import bare, form, words

_WORTH = {TITLE: 8.0, PHRASE: 0.5}  # of one of its pages, beside a page that mentions a concept
_LONGEST = 100  # characters of a title that is offered
_SAMPLE = 1_000_000  # words, in which phrases are counted
_LEAST_PAGES, _MOST_PHRASES = 3, 20_000


class _Offer(NamedTuple):
    text: str
    concept: int  # its number, or TITLE or PHRASE
    runs: list[list[str]]  # the words of each of its names
    row: int  # among all concepts, titles and phrases


def offers(
    concepts: Sequence[Concept],
    mentions: Mentions,
    titles: Sequence[str],
    vectors: Sequence[TermVectors],
    language: str,
) -> Arrays:
    """Of names that differ only in inflection, the first is kept."""

    def runs(*names: str) -> list[list[str]]:
        return [[*filter(None, words(name, language))] for name in names]

    share = _SAMPLE / max(sum(len(batch.words) for batch in vectors), _SAMPLE)
    phrases, with_phrase = _phrases(vectors, len(titles), share, language)
    with_concept = mentions.counts.sign().T.tocsr()
    met = np.flatnonzero(mentions.distinct & (np.diff(with_concept.indptr) > 0)).tolist()
    offered = [
        *(_Offer(concepts[n].name, n, runs(*concepts[n].names), n) for n in met),
        *(
            _Offer(title, TITLE, runs(title), row)
            for row, title in enumerate(titles, len(concepts))
            if len(title) <= _LONGEST and "\\(" not in title
        ),
        *(
            _Offer(text, PHRASE, [text.split()], row)
            for row, text in enumerate(phrases, len(concepts) + len(titles))
        ),
    ]
    entries, rows, keys = _entries(offered, language)
    pages = vstack(
        [with_concept, eye_array(len(titles), dtype=np.int32), with_phrase], format="csr"
    )
    numbers, of_rows = np.array(rows, np.int32).reshape(-1, 2).T
    joined = csr_array(
        (np.ones(len(rows), np.int32), (numbers, of_rows)), (len(entries), pages.shape[0])
    )
    kinds = np.array([each.concept for each in entries], np.int32)
    return {
        **pack_strings("keys", (key for key, _, _ in keys)),
        "entries": np.array([number for _, number, _ in keys], np.int32),
        "later": np.array([later for _, _, later in keys], bool),
        **pack_strings("texts", (each.text for each in entries)),
        "concepts": kinds,
        "worth": np.array([_WORTH.get(each.concept, 1) for each in entries], np.float32),
        "shares": np.where(kinds == PHRASE, share, 1),  # of the pages, in which it was counted
        **pack_matrix("reach", (joined @ pages).sorted_indices().astype(np.int8)),
    }


def pages_by_step(offered: Arrays, steps: Array) -> Arrays:
    """How many pages each offer has at each step. `steps` has each page's."""
    counts = matrix_in(offered, "reach") @ np.eye(HARDEST + 1, dtype=np.int32)[steps]
    return {"pages": np.rint(counts / offered["shares"][:, None]).astype(np.int32)}


def _entries(
    offered: list[_Offer], language: str
) -> tuple[list[_Offer], list[tuple[int, int]], list[tuple[str, int, bool]]]:
    """The offers that are kept; each one's number with each row that counts for it; the keys."""
    stop_words = LANGUAGES[language].stop_words
    form_of = {x: form(x, language) for x in {x for each in offered for r in each.runs for x in r}}
    entries: list[_Offer] = []
    numbers: dict[tuple[str, ...], int] = {}
    rows, keys = [], []
    for offer in offered:
        forms = [tuple(map(form_of.__getitem__, run)) for run in offer.runs]
        if offer.concept < 0 and (number := numbers.get(forms[0])) is not None:
            if offer.concept == entries[number].concept:
                rows.append((number, offer.row))
            continue
        for own, run in zip(forms, offer.runs, strict=True):
            numbers[own] = len(entries)
            for start in range(1 if offer.concept == PHRASE else len(run)):
                if not start or run[start] not in stop_words:
                    keys.append(
                        (bare(" ".join(run[start:])[:KEY], language), len(entries), start > 0)
                    )
        rows.append((len(entries), offer.row))
        entries.append(offer)
    return entries, rows, sorted(keys)


def _phrases(
    vectors: Sequence[TermVectors], count: int, share: float, language: str
) -> tuple[list[str], csr_array]:
    """Runs of two or three words that several pages have, with no stop word at either end.

    The matrix has a row for each, and a column for each page.
    """
    found, pages = list[str](), [csr_array((0, count), dtype=np.int32)]
    if not count:
        return found, pages[0]
    text = merged([batch.only(batch.pages <= share * count) for batch in vectors])
    stop_words, size = LANGUAGES[language].stop_words, len(text.vocabulary)
    tells = np.array(
        [w[:1].isalpha() and len(w) > 1 and w not in stop_words for w in text.vocabulary]
    )
    run, page_at, spelt = text.words, text.page_of_slots(), np.array(text.vocabulary, object)
    telling = tells[run]
    for length in (2, 3):
        starts = np.flatnonzero(telling[: 1 - length] & telling[length - 1 :])
        starts = starts[run[starts + 1] != 0]
        codes = sum(run[starts + at].astype(np.int64) * size**at for at in range(length))
        distinct, kinds = np.unique(codes, return_inverse=True)
        entries = np.ones(len(kinds), bool), (kinds, page_at[starts])
        having = csr_array(entries, (len(distinct), count))
        totals = np.diff(having.indptr)
        # A bar, not a count, so that the choice doesn't depend on how the words are numbered.
        least = max(_LEAST_PAGES, np.sort(totals)[:-_MOST_PHRASES].max(initial=0) + 1)
        common = np.flatnonzero(totals >= least)
        columns = (spelt[distinct[common] // size**at % size] for at in range(length))
        phrases = map(" ".join, zip(*columns, strict=True))
        ranked = sorted(zip((-totals[common]).tolist(), phrases, common.tolist(), strict=True))
        found += [phrase for _, phrase, _ in ranked]
        pages.append(having[np.array([kind for _, _, kind in ranked], int)])
    return found, vstack(pages, format="csr", dtype=np.int32)
