"""What the command line, the web app and Python programs call to search a build."""

import math
from dataclasses import asdict
from itertools import zip_longest

from readladder.core.arrays import Array
from readladder.core.page import Kind
from readladder.core.scale import EASIEST, STEPS, reported, step
from readladder.core.settings import SearchSettings
from readladder.indexer.lookups.completions import TITLE, Entry
from readladder.ranker.answers.definitions import definition_near, definitions_of
from readladder.ranker.build import Build
from readladder.ranker.results import Completion, Definition, Hit, PageSummary, Result
from readladder.ranker.search.candidates import Candidates
from readladder.ranker.search.completion import completions
from readladder.ranker.search.highlight import Highlighter
from readladder.ranker.search.query import Query
from readladder.ranker.search.ranking import check_request, rank, steps_for
from readladder.ranker.search.reading import may_answer, read_query
from readladder.ranker.search.routing import Part, merged, views_of
from readladder.ranker.search.snippets import Setting, snippet
from readladder.ranker.search.spelling import missed_words
from readladder.text.definitions.exposition import asks_for_number
from readladder.text.languages import LANGUAGES
from readladder.text.roles import Role
from readladder.text.words import GAP, Token, tokens

_HARD_CONCEPTS = 3  # named under a hit
_ROLES = [role.name.lower() for role in Role]


def search(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    limit: int = 10,
    offset: int = 0,
    source: str | None = None,
    respell: bool = True,
    language: str | None = None,
) -> Result:
    steps = steps_for(level, mode)
    check_request(query, settings, limit, offset)
    readings = read_query(build, query, source, respell, language)
    parts = [Part(each.view, each.shown) for each in readings]
    (view, typed, shown, suggestion), found = readings[0], merged(parts)
    ranking = rank(build, found, settings, level, steps, limit, offset)

    sections, named, definition = ranking.sections, found.expansion.concept, None
    if named is not None:
        if found.expansion.asks_meaning and not found.query.is_filtered:
            sections = _defining(build, named, sections)
        matching = found.sections if source or found.query.is_filtered else None
        definition = _definition(build, named, level, steps, matching)
    unknown = _unknown(view, typed)
    is_lost = found.coverage != "good" and not suggestion
    return Result(
        total=ranking.total,
        histogram=tuple(ranking.counts[EASIEST:]),
        unrated=ranking.counts[0],
        hits=_hits(build, parts, sections, level, settings.snippet_characters),
        nearest_level=_nearest_level(ranking.counts, level)
        if level and not ranking.total
        else None,
        suggestion=suggestion,
        concept=None if named is None else build.graph.summary(named),
        unknown_words=tuple(dict.fromkeys(query[start:end] for _, start, end in unknown)),
        definition=definition,
        without_unknown=_known_concept(view, typed.query, unknown) if is_lost else None,
        titled=None if ranking.titled is None else build.page_summary(ranking.titled),
        coverage=found.coverage,
        respelt=shown is not typed,
        may_answer=bool(ranking.total) and any(map(may_answer, parts)),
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

    found = [completions(view, prefix, level, limit) for view in views_of(build)]
    in_turn = (entry for row in zip_longest(*found) for entry in row if entry)
    return [*map(completion, in_turn)][:limit]


def same_topic(build: Build, key: str, harder: bool) -> PageSummary | None:
    """A page on this one's topic that is at least a step harder, or easier."""
    found = build.beside(build.page_number(key), harder)
    return None if found is None else build.page_summary(found)


def _hits(
    build: Build, parts: list[Part], sections: list[int], level: float | None, length: int
) -> tuple[Hit, ...]:
    catalog, graph = build.catalog, build.graph
    level_of, too_hard = build.levels.of_concepts.item, step(level) + 0.5 if level else math.inf
    part_of = {each.view.manifest.language: each for each in parts}
    highlighters = {
        code: Highlighter.of(found.expansion.request.clauses, view.lookups.vocabulary)
        for code, (view, found) in part_of.items()
    }
    wants_number = asks_for_number(parts[0].found.query.text, build.manifest.language)

    def hit(number: int) -> Hit:
        page = catalog.page_of.item(number)
        view, found = part_of[language := build.language_of(page)]
        fields, (section, blocks) = build.page_fields(page), catalog.section(number)
        # The hit shows the title and the heading already.
        while blocks[1:] and (blocks[0].kind is Kind.HEADING or blocks[0].text == fields["title"]):
            blocks = blocks[1:]
        cosines = [0.0]
        if view.vectors and found.vector is not None:
            cosines = view.vectors.by_passage(found.vector, number)
        setting = Setting(f"{fields['title']}. {section.heading or ''}", cosines, wants_number)
        text, marks = snippet(blocks, highlighters[language], length, setting)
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
            role=_ROLES[build.explanations.roles.item(number)],
            coverage=found.coverage,
        )

    return tuple(map(hit, sections))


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
    quotations = reversed(definitions_of(build, concept))
    found = {page_of(each.section): each.section for each in quotations}
    return [found.get(page_of(section), section) for section in sections]


def _nearest_level(counts: list[int], level: float) -> int | None:
    """The nearest step that has matches; of two, the easier."""
    return min((at for at in STEPS if counts[at]), key=lambda at: abs(at - level), default=None)


def _unknown(build: Build, found: Candidates) -> list[Token]:
    unknown = set() if found.query.is_foreign else missed_words(build, found)
    typed = tokens(found.query.wanted, build.manifest.language) if unknown else ()
    return [token for token in typed if token.word in unknown]


def _known_concept(build: Build, query: Query, unknown: list[Token]) -> str | None:
    """What is left of the query without its unknown words, if that is a concept with pages."""
    if not unknown or query.is_filtered:
        return None
    language = build.manifest.language
    dropped = {GAP, *LANGUAGES[language].stop_words, *(token.word for token in unknown)}
    kept = (token for token in tokens(query.raw, language) if token.word not in dropped)
    rest = " ".join(query.raw[start:end] for _, start, end in kept)
    number = build.lookups.matcher.find(rest)
    return rest if number is not None and build.graph.summary(number).pages else None
