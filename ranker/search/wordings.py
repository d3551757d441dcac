"""From a query's words to the terms that an index scores, with concepts and their aliases."""

from collections.abc import Sequence
from itertools import islice

from indexer.index import Phrase, Wording
from indexer.names import ConceptNames
from indexer.tokens import form, stem
from ranker.search.query import Query

# Boosts, beside the 1 of each stem.
PAIR = 0.1  # two of the query's words stand together
NAME_PAIR = 0.5  # ... and they are part of a name
NAME_FORM = 1.0  # a name's word stands in its own form: "multiplication", not "multiple"

SHORT = 2  # a query of so few words is taken for a name, listed or not
MAX_WORDINGS = 12


def wordings(query: Query, names: ConceptNames) -> tuple[Wording, ...]:
    """The query as it was put, then with each alias in place of a concept that it names."""
    language, words = names.language, query.words
    forms = [form(word, language) for word in words]
    phrases = tuple([stems(phrase, language) for phrase in query.phrases])
    spans = names.among(forms)
    named = [span[:2] for span in spans]
    found = [_wording(words, forms, named, phrases, language)]
    if phrases:  # quotation marks ask for these very words
        return tuple(found)
    swaps = (
        (start, end, alias) for start, end, number in spans for alias in names.wordings(number)
    )
    for start, end, alias in islice(swaps, MAX_WORDINGS):
        alias_forms = [form(word, language) for word in alias]
        if alias_forms != forms[start:end]:
            found.append(
                _wording(
                    [*words[:start], *alias, *words[end:]],
                    [*forms[:start], *alias_forms, *forms[end:]],
                    [(start, start + len(alias))],
                    (stems(alias, language),),
                    language,
                )
            )
    return tuple(found)


def stems(words: Sequence[str], language: str) -> Phrase:
    return tuple([stem(word, language) for word in words])


def _wording(
    words: list[str],
    forms: list[str],
    named: list[tuple[int, int]],
    phrases: tuple[Phrase, ...],
    language: str,
) -> Wording:
    run = stems(words, language)
    distinct = dict.fromkeys(filter(None, run))
    pairs = {pair: PAIR for pair in zip(run, run[1:], strict=False) if pair[0] and pair[1]}  # noqa: RUF007
    exact = {}
    for start, end in [(0, len(run))] if len(distinct) <= SHORT else named:
        if end - start == 1:
            exact[run[start], forms[start]] = NAME_FORM
        for at in range(start, end - 1):
            if run[at] and run[at + 1]:
                pairs[run[at], run[at + 1]] = NAME_PAIR
    return Wording(tuple(distinct), exact, pairs, phrases)
