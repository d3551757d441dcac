"""The running text of a page, as sentences and words. Every readability measure starts here."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from readladder.core.messages import message
from readladder.core.page import Page
from readladder.text.characters import tidy
from readladder.text.identification import is_foreign
from readladder.text.languages import LANGUAGES
from readladder.text.layout import running_text
from readladder.text.sentences import CITATION, sentence_starts, sentences
from readladder.text.tex.formulas import FORMULA
from readladder.text.words import prose_words

FEWEST_WORDS = 20
SAMPLE_CHARACTERS = 24_000  # about 4,000 words, by when every average has settled
PASSAGE_CHARACTERS = 1_000
_BREATH = 30  # words, within which a writer who punctuates has some mark

_MARK = re.compile(r"[.,;:!?…–—)،؛؟।](?!\w)")
# A remark in brackets that holds a word; or else a formula, so that its own brackets are passed by.
_ASIDE = re.compile(rf"({FORMULA.pattern})| \((?=[^()]{{0,57}}?[^\W\d]{{3}})[^()\\]{{3,60}}\)")
_ADDRESS = re.compile(r"(?:https?://|\bwww\.)\S+")
# Citations that hold words: "(Okafor et al., 2019; Tanaka 2011, p. 4)", "[citation needed]".
_AUTHORS = r"(?:[A-ZÀ-Þ][^\W\d]*+[-'’.,]* ?(?:(?:and|och|&|et al\.?|m\.fl\.),? )?){1,8}+"
_WORK = rf"{_AUTHORS}(?<= )(?:1[5-9]|20)\d\d[a-z]?(?:[,:] ?(?:(?:pp?|s)\. ?)?\d[\d–-]*+[a-z]?)*+"
_REFERENCE = re.compile(rf"[(\[](?:{_WORK}(?:; {_WORK})*+|[a-z]+ needed)[)\]]")


@dataclass(frozen=True, slots=True)
class Prose:
    """Numbers, web addresses, citation marks and formulas are in the sentences, but not words."""

    language: str
    sentences: tuple[str, ...]
    sentence_words: tuple[tuple[str, ...], ...]  # as written; never empty
    words: tuple[str, ...]  # the same, end to end
    formulas: int


def prose_of(page: Page, language: str, limit: int = SAMPLE_CHARACTERS) -> Prose:
    """The page's running text, or about `limit` characters from all over a longer page."""
    blocks = running_text(page.blocks)
    found = (sentences(tidy(passage), language) for passage in _sample(blocks, limit, language))
    return prose_from(chain.from_iterable(found), language)


def prose_from(texts: Iterable[str], language: str) -> Prose:
    """Prose whose sentences are already known."""
    kept, words, formulas = [], [], 0
    for sentence in texts:
        bare, count = FORMULA.subn(" ", sentence) if "\\(" in sentence else (sentence, 0)
        formulas += count
        if "://" in bare or "www." in bare:
            bare = _ADDRESS.sub(" ", bare)
        if "(" in bare or "[" in bare:
            bare = _REFERENCE.sub(" ", bare)
        if "[" in bare or not bare.isascii():
            bare = CITATION.sub(" ", bare)
        if found := prose_words(bare):
            kept.append(sentence)
            words.append(tuple(found))
    return Prose(language, tuple(kept), tuple(words), tuple(chain.from_iterable(words)), formulas)


def without_asides(prose: Prose) -> Prose:
    """Without the short remarks in brackets, unless too little is left.

    A plain text gives the technical name there, "a heart attack (myocardial infarction)", and its
    reader can pass over it.
    """
    kept: list[tuple[str, tuple[str, ...]]] = []
    for sentence, words in zip(prose.sentences, prose.sentence_words, strict=True):
        bare = _ASIDE.sub(r"\1", sentence) if " (" in sentence else sentence
        if bare != sentence:
            rest = prose_from([bare], prose.language)
            kept += zip(rest.sentences, rest.sentence_words, strict=True)
        else:
            kept.append((sentence, words))
    words = tuple(chain.from_iterable(own for _, own in kept))
    if sum(len(word) > 1 for word in words) < FEWEST_WORDS:
        return prose
    texts, sentence_words = zip(*kept, strict=True)
    return Prose(prose.language, texts, sentence_words, words, prose.formulas)


def punctuated(prose: Prose) -> list[int]:
    """The numbers of the sentences whose ends the writer marked, so that their lengths are known.

    A transcript runs on with no mark at all. If most of the text does, no sentence is given.
    """
    lengths = [*map(len, prose.sentence_words)]
    known = [
        number
        for number, (sentence, words) in enumerate(zip(prose.sentences, lengths, strict=True))
        if words <= _BREATH or words <= _BREATH * (1 + len(_MARK.findall(sentence)))
    ]
    return known if 2 * sum(map(lengths.__getitem__, known)) >= len(prose.words) else []


def why_unrated(prose: Prose, language: str) -> str | None:
    """Why no level can be given, or None if one can."""
    if is_foreign(prose.words, language):
        return not_in(language)
    spelt = (word for word in prose.words if len(word) > 1)
    if len([*islice(spelt, FEWEST_WORDS)]) < FEWEST_WORDS:
        return message("there is too little prose (under %(words)s words)", words=FEWEST_WORDS)
    return None


def not_in(language: str) -> str:
    return message("the text is not in %(language)s", language=LANGUAGES[language].name)


def _sample(blocks: list[str], limit: int, language: str) -> Iterator[str]:
    """Passages at even distances, so that a hard second half counts as much as an easy first."""
    total = sum(map(len, blocks))
    if total <= limit:
        yield from blocks
        return
    seen = taken = 0
    for passage in chain.from_iterable(_passages(block, language) for block in blocks):
        if taken <= math.ceil(seen * limit / total):
            taken += len(passage)
            yield passage
        seen += len(passage)


def _passages(text: str, language: str) -> Iterator[str]:
    """A long block in pieces, cut between sentences if one is near, or else at a space."""
    start = 0
    while len(text) - start > 2 * PASSAGE_CHARACTERS:
        earliest, latest = start + PASSAGE_CHARACTERS, start + 2 * PASSAGE_CHARACTERS
        window = text[earliest:latest]
        end = earliest + (next(sentence_starts(window, language), 0) or window.find(" ") + 1)
        yield text[start:end]
        start = end
    yield text[start:]
