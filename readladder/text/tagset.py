"""What the thesis's grammatical categories are called by each spaCy pipeline."""

from dataclasses import dataclass
from typing import NamedTuple


class ParsedWord(NamedTuple):
    lemma: str
    tag: str
    relation: str  # to its head
    head: int  # a place in the sentence; the root's is its own


Parse = tuple[ParsedWord, ...]
"""One sentence. What the pipeline was not asked for is empty."""


@dataclass(frozen=True)
class Tagset:
    pipeline: str
    # Tags
    tags: frozenset[str]
    punctuation: frozenset[str]
    nouns: frozenset[str]
    names: frozenset[str]
    pronouns: frozenset[str]
    adjectives: frozenset[str]
    adverbs: frozenset[str]
    prepositions: frozenset[str]
    participles: frozenset[str]
    verbs: frozenset[str]
    # Relations
    relations: frozenset[str]
    subjects: frozenset[str]
    helping_verbs: frozenset[str]
    coordinated: frozenset[str]
    subordinate: frozenset[str]  # the thesis's UA
    premodifiers: frozenset[str]  # AT
    postmodifiers: frozenset[str]  # ET
    prepositional: frozenset[str]  # PA


def label_set(labels: str) -> frozenset[str]:
    return frozenset(labels.split())
