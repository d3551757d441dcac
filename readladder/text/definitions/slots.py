"""The places in a sentence where a term may be defined, after Hearst's patterns.

    subject   "A gill is an organ that…"
    name      "…is called a gill", "…is even if…"
    gloss     "…a gill, an organ that…"

A sentence is first spelt with one letter for each token, so that the frames are short expressions.
They err on the side of finding too much: `statements.py` has a fitted model judge each slot.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from readladder.text.elision import spelt_out
from readladder.text.languages import LANGUAGES, REFINED

_TOKEN = re.compile(r"[^\W_][\w'’/+#-]*(?:\.\w+)*|[,;:()—–=<>]|(?<= )-(?= )|\.(?=[—–])")
_LETTERS = {
    letter: classes.split()
    for letter, classes in {
        "w": "word plural -ed -ing -ly Name ABBR first praise example kind",
        "a": "a the its owner's",
        "f": "of",
        "p": "for in",
        "b": "is are was be",
        "n": "called call as defined term",
        "v": "means describes occurs consists can has",
        "j": "that and while but",
        "h": "which",
        "c": "if when",
        "r": "or",
        "o": "often also",
        "x": "symbol",
        **{mark: mark for mark in ",;:()-"},
    }.items()
}
LETTER_OF = {name: letter for letter, names in _LETTERS.items() for name in names}

_TERM = re.compile(r"w{1,4}(?:fa?w{1,3})?")
_CLAUSE = re.compile(r"(?:^|(?<=[,;:j-])|^s(?=w{1,3}v))a{0,2}(?=w)")
_OF_TERM = re.compile(r"^a(?:wf|n)(?=w)")  # "The theory of…", "The term…"
# What may stand between a subject and its verb: a symbol, another name, and what it belongs to
_BETWEEN = re.compile(
    r"x?(?P<alias>jw{1,2}(?=b)|\([^()]*\)|,?ro?n?a?w{1,4},?(?=[bv])|,[os]{0,3}na?w{1,4}(?:ra?w{1,2})?,)?"
    r"(?P<owner>(?:[fp](?:a?[wx]{1,4}|sw{1,3})){1,2}(?=o?[bv]))?"
)
_NAMING = re.compile(r"(?:[nb(]|n[sj]|,r|(?<=^a)w{0,3}r)a?(?=w)")
_GLOSSED = re.compile(
    r"(?<!w)w+(?:fa?w{1,3})?(?=(?:\([w]\))?(?:,(?:[ahrvjc]|ph|w{1,3}[jhf])|[(:-]))"
)


class Slot(NamedTuple):
    frame: str
    first: int  # the term's first token
    end: int
    rest: int  # the token from which the sentence goes on, past any other name or owner
    owned: bool = False  # as in "the kernel of a map"


class Sentence(NamedTuple):
    tokens: list[str]
    classes: list[str]
    letters: str

    @classmethod
    def of(cls, text: str, language: str) -> "Sentence":
        """The text has each formula masked by zeros."""
        tokens = _TOKEN.findall(spelt_out(text, language))
        classes = [_class_of(token, language) for token in tokens]
        if classes and classes[0] == "Name":  # Its capital tells nothing.
            classes[0] = _class_of(tokens[0].lower(), language)
        if classes[:1] == ["the"] and language not in REFINED:
            classes[0] = "a"  # Most languages say "the stomach is" of any stomach.
        return cls(tokens, classes, "".join([LETTER_OF.get(each, "s") for each in classes]))

    def slots(self) -> Iterator[Slot]:
        letters = self.letters
        on_term = self.classes[1:2] in (["kind"], ["term"])
        for opening in (*_CLAUSE.finditer(letters), *_OF_TERM.finditer(letters * on_term)):
            for end in self._ends(first := opening.end()):
                between = _BETWEEN.match(letters, end)
                assert between
                rest = between.end()
                if not opening.start() or letters[rest : rest + 1] in ("b", "v"):
                    yield Slot("subject", first, end, rest, bool(between["owner"]))
        for naming in _NAMING.finditer(letters):
            for end in self._ends(first := naming.end()):
                if naming[0][0] == "n" or letters[end : end + 1] in ("", *",;:)cb"):
                    yield Slot("name", first, end, end)
        for run in _GLOSSED.finditer(letters):
            end = run.end()
            rest = end + 3 * letters.startswith("(w)", end)
            for first in range(max(run.start(), end - 4), end):
                if letters[first] == "w":
                    yield Slot("gloss", first, end, rest)

    def _ends(self, first: int) -> list[int]:
        """Without a list of terms, any of the next few content words may be a term's last."""
        longest = _TERM.match(self.letters, first)
        assert longest
        return [at + 1 for at in range(first, longest.end()) if self.letters[at] == "w"]


@lru_cache(1 << 16)
def _class_of(token: str, language: str) -> str:
    word = token.lower().replace("’", "'")
    if token in ",;:().-—–":
        return "-" if token in "—–" else token
    if token.isupper() and len(token) > 1:
        return "ABBR"
    if known := _classes(language).get(word):
        return known
    if word.endswith("'s") and token.islower():  # "A person's income is…"
        return "owner's"
    if token[0].isdigit() and token.strip("0"):
        return "year" if len(token) == 4 and token.isdigit() else "number"
    if len(token) == 1 or not token[0].isalpha() or "_" in token:
        return "symbol"
    if token[0].isupper():
        return "Name"
    if re.search(LANGUAGES[language].cues.defining.plural, word):
        return "plural"
    return next((f"-{end}" for end in ("ed", "ing", "ly") if word[3:].endswith(end)), "word")


@cache
def _classes(language: str) -> dict[str, str]:
    listed = LANGUAGES[language].cues.defining.words
    return {word: name for name, words in listed.items() for word in words.split()}
