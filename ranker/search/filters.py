"""Quotes, exclusions, sites, the source and withdrawn pages: which sections may be hits at all."""

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import NotFound
from readladder.core.hosts import within
from readladder.indexer.index.embedded.postings import among
from readladder.indexer.index.interface import form_term
from readladder.ranker.build import Build
from readladder.ranker.search.expansion import stems
from readladder.ranker.search.query import Query, Words
from readladder.text.words import form, has_symbol

_SOURCES_NAMED = 10
_BOOK = 12_000  # bytes of text, from which an exclusion leaves out sections and not the page


def allowed_sections(build: Build, query: Query, source: str | None) -> Array | None:
    """For each section, whether it passes, or None if there is no filter.

    Filters judge the whole page, unless it is a book. Of a page that has every phrase, the
    sections with one pass.
    """
    catalog = build.catalog
    shown = catalog.shown if build.within is None else catalog.shown & build.within
    if not (query.is_filtered or source):
        # With no words either, nothing is asked for.
        masked = (catalog.mask is not None or build.within is not None) and any(query.words)
        return shown[catalog.page_of] if masked else None
    pages = shown.copy()
    if query.sites or query.excluded_sites:
        hosts = [
            (not query.sites or within(host, query.sites))
            and not within(host, query.excluded_sites)
            for host in catalog.hosts
        ]
        pages &= np.array(hosts, bool)[catalog.host_of]
    if source:
        pages &= _is_source(build, source)[catalog.source_of]
    excluded = [_holding(build, phrase) for phrase in set(query.excluded)]
    for holding in excluded:
        owners = catalog.page_of[holding]
        pages[owners[catalog.sizes(owners) < _BOOK]] = False
    phrases = set(query.phrases)
    sections = _quoting(build, phrases, pages) if phrases else pages.take(catalog.page_of)
    for holding in excluded:
        sections[holding] = False
    return sections


def _quoting(build: Build, phrases: set[Words], pages: Array) -> Array:
    catalog, holdings = build.catalog, [_holding(build, phrase) for phrase in phrases]
    quoting = np.concatenate(holdings)
    owners = catalog.page_of[quoting]
    passes = pages[owners]
    for holding in holdings if holdings[1:] else ():
        passes &= among(owners, catalog.page_of[holding])
    sections = np.zeros(len(catalog.page_of), bool)
    sections[quoting[passes]] = True
    return sections


def _holding(build: Build, phrase: Words) -> Array:
    """The sections with these very words in a row: stems alone take "animal" for "animation"."""
    language = build.manifest.language
    run = stems(phrase, language)
    sections = build.searcher.holding(run)
    for own, word in set(zip(run, phrase, strict=True)):
        if len(sections) and not has_symbol(word, language):
            exact = build.searcher.holding((form_term(own, form(word, language)),))
            if len(exact) < build.lookups.vocabulary.sections_with(own):
                sections = sections[among(sections, exact)]
    return sections


def _is_source(build: Build, wanted: str) -> Array:
    """For each of the build's sources, whether it is this one. Letter case counts only in a tie."""
    names = list(build.catalog.sources)
    for same in (str, lambda name: " ".join(name.casefold().split())):
        if (found := np.array([same(name) == same(wanted) for name in names], bool)).any():
            return found
    named = [*filter(None, build.catalog.shown_sources)]
    choice = ", ".join(named[:_SOURCES_NAMED]) + (" and more" if named[_SOURCES_NAMED:] else "")
    cure = f"choose from {choice}" if named else "its pages name none"
    raise NotFound(f"{build.manifest.domain} has no source {wanted[:80]!r}: {cure}.")
