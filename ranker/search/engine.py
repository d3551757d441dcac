"""What the command line, the web app and Python programs call to search a build."""

import math
from dataclasses import asdict

from readladder.core.arrays import Array
from readladder.core.page import Kind
from readladder.core.scale import EASIEST, STEPS, reported, step
from readladder.core.settings import SearchSettings
from readladder.indexer.lookups.completions import TITLE, Entry
from readladder.ranker.answers.definitions import definition_near
from readladder.ranker.build import Build
from readladder.ranker.results import Completion, Definition, Hit, PageSummary, Result
from readladder.ranker.search.completion import completions, finds_a_page
from readladder.ranker.search.highlight import Highlighter
from readladder.ranker.search.query import has_filters, without_filters
from readladder.ranker.search.ranking import rank, steps_for
from readladder.ranker.search.snippets import snippet
from readladder.text.definitions.exposition import asked_about
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, Token, tokens

_MAX_CORRECTIONS = 8  # words respelt in one query
_HARD_CONCEPTS = 3  # named under a hit


def search(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    limit: int = 10,
    offset: int = 0,
    source: str | None = None,
) -> Result:
    steps = steps_for(level, mode)
    ranking = rank(build, query, settings, level, steps, limit, offset, source)
    catalog, graph, vocabulary = build.catalog, build.graph, build.lookups.vocabulary
    level_of, too_hard = build.levels.of_concepts.item, step(level) + 0.5 if level else math.inf
    expansion, vector = ranking.relevant.expansion, ranking.relevant.vector
    highlighter = Highlighter.of(expansion.request.clauses, vocabulary)

    def hit(number: int) -> Hit:
        page = catalog.page_of.item(number)
        fields, (section, blocks) = build.page_fields(page), catalog.section(number)
        # The hit shows the title and the heading already.
        while blocks[1:] and (blocks[0].kind is Kind.HEADING or blocks[0].text == fields["title"]):
            blocks = blocks[1:]
        near = 0.0
        if build.vectors and vector is not None:
            near = build.vectors.best_passage(vector, number)
        text, marks = snippet(blocks, highlighter, settings.snippet_characters, near)
        hardest = graph.of_page(page)[:_HARD_CONCEPTS].tolist()
        return Hit(
            **fields,
            snippet=text,
            marks=marks,
            hard_concepts=tuple(graph.name(each) for each in hardest if level_of(each) > too_hard),
            section=section.heading,
            section_level=reported(build.section_levels.item(number)),
            section_number=number - catalog.section_bounds.item(page),
            anchor=section.anchor,
        )

    wanted = without_filters(query)
    named = _named_concept(build, wanted)
    sections = ranking.sections
    if named is not None and asked_about(query, vocabulary.language) and wanted == query:
        sections = _defining(build, named, sections)
    definition = None
    if named is not None:
        matching = ranking.relevant.sections if source or has_filters(query) else None
        definition = _definition(build, named, level, steps, matching)
    typed = tokens(wanted, vocabulary.language) if expansion.unknown else ()
    unknown = [token for token in typed if token.word in expansion.unknown]
    suggestion = _suggestion(build, query, unknown)
    rest = None if ranking.total or suggestion else _known_concept(build, query, unknown)
    return Result(
        total=ranking.total,
        histogram=tuple(ranking.counts[EASIEST:]),
        unrated=ranking.counts[0],
        hits=tuple(map(hit, sections)),
        nearest_level=_nearest_level(ranking.counts, level)
        if level and not ranking.total
        else None,
        suggestion=suggestion,
        concept=None if named is None else graph.summary(named),
        unknown_words=tuple(dict.fromkeys(query[start:end] for _, start, end in unknown)),
        definition=definition,
        without_unknown=rest,
        titled=None if ranking.titled is None else build.page_summary(ranking.titled),
    )


def complete(
    build: Build, prefix: str, limit: int = 8, level: float | None = None
) -> list[Completion]:
    """Concepts, titles and phrases that the reader may be typing. Each would find a page."""

    def completion(entry: Entry) -> Completion:
        if entry.concept >= 0:
            return Completion(**asdict(build.graph.summary(entry.concept)), kind="concept")
        rated = entry.pages[EASIEST:].cumsum()
        median = float(rated.searchsorted(rated[-1] / 2) + EASIEST) if rated[-1] else None
        pages, is_title = int(entry.pages.sum()), entry.concept == TITLE
        return Completion(entry.text, median, pages, (), False, "title" if is_title else "phrase")

    return [*map(completion, completions(build, prefix, level, limit))]


def same_topic(build: Build, key: str, harder: bool) -> PageSummary | None:
    """A page on this one's topic that is at least a step harder, or easier."""
    found = build.beside(build.page_number(key), harder)
    return None if found is None else build.page_summary(found)


def _named_concept(build: Build, text: str) -> int | None:
    """The concept that the text names, or whose meaning it asks for."""
    names = map(build.lookups.matcher.find, (text, *asked_about(text, build.manifest.language)))
    return next((number for number in names if number is not None), None)


def _definition(
    build: Build, concept: int, level: float | None, steps: range, matching: Array | None
) -> Definition | None:
    """From a page at one of these steps and, under a filter, with one of the matching sections."""
    page_of = build.catalog.page_of
    pages = None if matching is None else page_of[matching]

    def fits(section: int) -> bool:
        page = page_of.item(section)
        return build.steps.item(page) in steps and (pages is None or page in pages)

    return definition_near(build, concept, level, fits=fits)


def _defining(build: Build, concept: int, sections: list[int]) -> list[int]:
    """The same pages, each opened at its definition of the concept if it has one."""
    page_of = build.catalog.page_of.item
    quotations = reversed(build.explanations.definitions(concept))
    found = {page_of(each.section): each.section for each in quotations}
    return [found.get(page_of(section), section) for section in sections]


def _nearest_level(counts: list[int], level: float) -> int | None:
    """The nearest step that has matches; of two, the easier."""
    return min((at for at in STEPS if counts[at]), key=lambda at: abs(at - level), default=None)


def _suggestion(build: Build, query: str, unknown: list[Token]) -> str | None:
    """The query with its misspelt words corrected, or None if it has none."""
    pieces: list[str] = []
    done = 0
    for word, start, end in unknown[:_MAX_CORRECTIONS]:
        if (better := build.lookups.vocabulary.correct(word)) and finds_a_page(build, better):
            pieces.append(query[done:start] + better)
            done = end
    return "".join(pieces) + query[done:] if pieces else None


def _known_concept(build: Build, query: str, unknown: list[Token]) -> str | None:
    """What is left of the query without its unknown words, if that is a concept with pages."""
    if not unknown or has_filters(query):
        return None
    language = build.manifest.language
    dropped = {GAP, *LANGUAGES[language].stop_words, *(token.word for token in unknown)}
    kept = (token for token in tokens(query, language) if token.word not in dropped)
    rest = " ".join(query[start:end] for _, start, end in kept)
    number = build.lookups.matcher.find(rest)
    return rest if number is not None and build.graph.summary(number).pages else None
