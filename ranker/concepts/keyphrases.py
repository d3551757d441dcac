"""Concepts for a domain that has no list: noun phrases that are commoner here than elsewhere."""

import math

from wordfreq import get_frequency_dict

from crawler.concept import Concept
from indexer.names import name_key
from ranker.concepts.candidates import Candidate, candidates_of
from ranker.concepts.chunks import chunks_of, words_of
from ranker.concepts.grammar import GRAMMARS, Frequencies, Grammar
from ranker.concepts.sample import Pages, sample_of

_UNLISTED = 4e-7  # the frequency of a word that is too rare for wordfreq's short list
_PER_EXTRA_WORD = 0.05  # a phrase is taken to be this much rarer than its rarest word
_LEAST_KEYNESS = 5.0  # times as common here as in the language
_LEAST_COHESION = 0.02
_LEAST_LINKED_COHESION = 0.1  # "rate of change", but not "number of apples"


def key_phrases(pages: Pages, language: str, limit: int = 2000) -> list[Concept]:
    """The concepts of a corpus, best first. No two of them count the same mentions."""
    grammar, usual = GRAMMARS[language], get_frequency_dict(language, "small")
    sample = sample_of(pages)
    words = words_of(sample)
    scores = {}
    for each in candidates_of(sample, words, chunks_of(sample, words, grammar, usual), grammar):
        keyness = each.count / len(sample.tokens) / _expected(each, usual)
        if keyness >= _LEAST_KEYNESS and _reads_as_concept(each, grammar):
            scores[" ".join(each.words)] = each.weight * math.log(keyness)
    chosen: dict[str, Concept] = {}
    for name in sorted(scores, key=lambda name: (-scores[name], name)):
        if len(chosen) == limit:
            break
        chosen.setdefault(name_key(name, language), Concept(name))
    return list(chosen.values())


def _expected(candidate: Candidate, usual: Frequencies) -> float:
    """About how often the phrase occurs in the language at large."""
    *first, last = " ".join(candidate.words).lower().replace("-", " ").split()
    head = max(usual.get(last, _UNLISTED), usual.get(candidate.base, _UNLISTED))
    rarest = min([head, *(usual.get(word, _UNLISTED) for word in first)])
    return rarest * (_PER_EXTRA_WORD if first else 1)


def _reads_as_concept(candidate: Candidate, grammar: Grammar) -> bool:
    words = candidate.words
    if candidate.base in grammar.vague or words[-1].endswith("'s"):
        return False
    if any(word.endswith("'s") and word.islower() for word in words):
        return False
    if candidate.pages == 1 and not candidate.headings and candidate.count < 4:
        return False
    if len(words) == 1:
        # The Johns and Marys of exercises never get a heading, as Napoleon does.
        return not words[0].istitle() or candidate.headings > 0
    if grammar.link in words:
        return candidate.cohesion >= _LEAST_LINKED_COHESION and candidate.count > 2
    stands_alone = candidate.whole >= 0.25 * candidate.count
    return stands_alone and (candidate.cohesion >= _LEAST_COHESION or candidate.headings > 0)
