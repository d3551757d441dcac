"""Four textbooks in plain prose, each with the terms that its authors marked and their glossary."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from benchmarks.corpus import read_rows
from readladder.core.concept import Concept
from readladder.crawler.formats.jsonl import page_of
from readladder.text.english.stop_words import STOP_WORDS
from readladder.text.words import forms, name_key, stem, words

BOOKS = ("astronomy", "biology", "economics", "sociology")
AGREES = 0.4  # the share of a meaning's content words that a sentence must hold
_USES = 3


def key_of(term):
    """A glossary's "gross domestic product (GDP)" goes by its first part."""
    return name_key(bare(term), "en")


def bare(term):
    return term.partition(" (")[0].strip()


def content_of(text):
    return {stem(word, "en") for word in words(text, "en") if word and word not in STOP_WORDS}


def pages_in(file):
    return [page_of(row, "") for row in read_rows(file)]


@dataclass
class Book:
    folder: Path

    @cached_property
    def pages(self):
        return pages_in(self.folder / "pages.jsonl")

    @cached_property
    def rows(self):
        return [row for row in read_rows(self.folder / "terms.jsonl") if key_of(row["term"])]

    @cached_property
    def marked(self):
        return {key_of(row["term"]) for row in self.rows}

    @cached_property
    def meanings(self):
        """The content words of each glossary term's meanings."""
        found = {}
        for row in self.rows:
            if meaning := content_of(row["meaning"] or "") - content_of(row["term"]):
                found.setdefault(key_of(row["term"]), []).append(meaning)
        return found

    @cached_property
    def concepts(self):
        """The glossary's terms, as a list."""
        named = {key_of(row["term"]): bare(row["term"]) for row in self.rows}
        return [Concept(named[key]) for key in self.meanings]

    @cached_property
    def mentioned(self):
        """How often the prose uses each glossary term that it has."""
        run = [each for page in self.pages for each in forms(page.text, "en")]
        counts, firsts = Counter(), {key.split()[0] for key in self.meanings}
        for at in (at for at, word in enumerate(run) if word in firsts):
            counts.update(" ".join(run[at : at + size]) for size in range(1, 7))
        return {key: counts[key] for key in self.meanings if counts[key]}

    @cached_property
    def used(self):
        return {key for key, times in self.mentioned.items() if times >= _USES}

    def agreement(self, key, sentence):
        own = content_of(sentence)
        return max(len(own & meaning) / len(meaning) for meaning in self.meanings[key])

    def term_figures(self, names):
        """From each drawn concept's names: glossary terms found, and concepts that were marked."""
        keys = [{*map(key_of, each)} for each in names]
        found = len(self.used & set().union(*keys)) / len(self.used)
        return found, fmean(bool(each & self.marked) for each in keys)

    def definition_figures(self, shown):
        """From a sentence for each key: terms whose sentence agrees, and sentences that do."""
        agree = [self.agreement(key, shown[key]) >= AGREES for key in self.used & shown.keys()]
        return sum(agree) / len(self.used), fmean(agree)
