"""Query expansion: from a query's words to the terms that an index scores, with aliases."""

from collections.abc import Sequence
from itertools import islice, pairwise

from readladder.indexer.concepts.matcher import Span
from readladder.indexer.index.interface import Phrase, QueryVariant
from readladder.indexer.lookups.tables import Lookups
from readladder.ranker.search.query import Query
from readladder.text.words import form, stem

# Boosts, beside the 1 of each stem.
PAIR = 0.1  # two of the query's words stand together
NAME_PAIR = 0.5  # ... and they are part of a name
OWN_FORM = 1.0  # a query's only word stands in its own form: "multiplication", not "multiple"

MAX_VARIANTS = 12


def expand_query(query: Query, lookups: Lookups) -> tuple[QueryVariant, ...]:
    """The query as it was put, then with each alias in place of a concept that it names."""
    language, words = lookups.matcher.language, query.words
    phrases = tuple(stems(phrase, language) for phrase in query.phrases)
    forms = [form(word, language) for word in words]
    spans = lookups.matcher.among(words)
    found = [_variant(words, spans, phrases, language)]
    if phrases:  # quotation marks ask for these very words
        return tuple(found)
    swaps = (
        (start, end, number, alias)
        for start, end, number in spans
        for alias in lookups.names.aliases(number)
        if [form(word, language) for word in alias] != forms[start:end]
    )
    for start, end, number, alias in islice(swaps, MAX_VARIANTS):
        reworded = [*words[:start], *alias, *words[end:]]
        named = [(start, start + len(alias), number)]
        found.append(_variant(reworded, named, (stems(alias, language),), language))
    return tuple(found)


def stems(words: Sequence[str], language: str) -> Phrase:
    return tuple([stem(word, language) for word in words])


def _variant(
    words: list[str], named: list[Span], phrases: tuple[Phrase, ...], language: str
) -> QueryVariant:
    if len(words) == 1 and (word := words[0]):
        own = stem(word, language)
        return QueryVariant((own,), {(own, form(word, language)): OWN_FORM}, {}, phrases)
    run = stems(words, language)
    distinct = tuple(dict.fromkeys(filter(None, run)))
    if len(distinct) == 1:
        return _variant([max(words)], [], phrases, language)
    pairs = dict.fromkeys(filter(all, pairwise(run)), NAME_PAIR if len(distinct) == 2 else PAIR)
    for start, end, _ in named:
        pairs.update(dict.fromkeys(pairwise(run[start:end]), NAME_PAIR))
    return QueryVariant(distinct, {}, pairs, phrases)
