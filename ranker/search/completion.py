"""Completions and spellings that lead to a page which may be shown."""

from readladder.indexer.lookups.completions import TITLE, Entry
from readladder.ranker.build import Build
from readladder.ranker.search.expansion import stems
from readladder.text.words import words

_SPARE = 4  # times as many are looked at, where some may be of withdrawn pages alone


def completions(build: Build, prefix: str, level: float | None, limit: int) -> list[Entry]:
    if build.catalog.mask is None:
        return build.lookups.completions.find(prefix, level, limit)

    def is_shown(entry: Entry) -> bool:
        if entry.concept >= 0:
            return bool(build.graph.page_counts[entry.concept])
        if entry.concept != TITLE:
            return finds_a_page(build, entry.text)
        titled = build.lookups.titles.find(words(entry.text, build.manifest.language))
        return bool(build.catalog.shown[titled].any())

    found = build.lookups.completions.find(prefix, level, _SPARE * limit)
    return [*filter(is_shown, found)][:limit]


def finds_a_page(build: Build, phrase: str) -> bool:
    """Whether a phrase of the build's is still on a page that may be shown."""
    catalog, language = build.catalog, build.manifest.language
    if catalog.mask is None:
        return True
    sections = build.searcher.holding(stems(phrase.split(), language))
    return bool(catalog.mask[catalog.page_of[sections]].any())
