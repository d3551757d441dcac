"""Small builds whose levels the test chooses, with the real index and lookups."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from readladder.core.arrays import pack_json
from readladder.core.concept import Concept
from readladder.core.page import Block, Kind, Page
from readladder.core.scale import steps
from readladder.core.settings import IndexSettings, OpenSearchSettings, SearchSettings
from readladder.core.tasks import Inline, silent
from readladder.indexer.catalog.languages import PageLanguages
from readladder.indexer.catalog.order import source_order
from readladder.indexer.catalog.pages import write_catalog
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.concepts.mentions import count_mentions
from readladder.indexer.concepts.scanning import scan
from readladder.indexer.index.backends import new_index, open_index
from readladder.indexer.lookups.tables import Lookups, write_lookups, write_steps
from readladder.indexer.manifest import Manifest
from readladder.indexer.store.records import Record
from readladder.ranker.alike import alike_pages
from readladder.ranker.build import Build
from readladder.ranker.explanations.candidates import find_candidates
from readladder.ranker.explanations.courses import taught_in_order
from readladder.ranker.explanations.layout import write_explanations
from readladder.ranker.explanations.table import Explanations
from readladder.ranker.explanations.topics import easier_and_harder, on_topic
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.graph.layout import write_graph
from readladder.ranker.levels.table import Levels
from readladder.ranker.search import engine
from readladder.ranker.search.expansion import expand_query
from readladder.ranker.search.query import parse
from readladder.text.identification import language_of
from readladder.text.words import stem, words

_PIECES = ['"', "“", "-", " -", " ", " ", "site:", "//[", ".", "*", "\\(", "\\)", "ring", "É", "1"]
queries = st.text() | st.lists(st.sampled_from([*_PIECES, "\0", "\ud800"])).map("".join)

HEALTH = [
    {"id": name, "title": title, "text": text, "source": source}
    for name, title, source, text in [
        ("stomach", "Stomach ache", "Clinic", "Pain in the abdomen often follows a large meal."),
        ("cold", "Common cold", "Clinic", "A virus gives you a runny nose, and you sneeze."),
        ("eye", "Conjunctivitis", "Clinic", "An infection makes the eyes red, sticky and itchy."),
        ("bone", "Fractures", "Journal", "A broken arm heals in a cast. An axolotl regrows one."),
        ("sleep", "Insomnia", "Journal", "Some people lie awake for hours every night."),
    ]
]


def page(name, text, title="", heading=None, **fields):
    """A line of `text` is a paragraph."""
    blocks = [Block(Kind.HEADING, heading)] if heading else []
    blocks += [Block(Kind.PARAGRAPH, line) for line in text.split("\n")]
    return Page(name, title, tuple(blocks), **fields)


def with_sections(page, *sections):
    """The page, followed by these headings, each with its paragraph."""
    kinds = Kind.HEADING, Kind.PARAGRAPH
    more = [Block(*each) for section in sections for each in zip(kinds, section, strict=True)]
    return replace(page, blocks=(*page.blocks, *more))


def build_of(folder, pages, levels=None, concepts=(), language="en", previous=None, **settings):
    """`levels` go by page id or concept name, and default to 4. None is unrated."""
    levels = levels or {}
    concepts = [each if isinstance(each, Concept) else Concept(each) for each in concepts]
    catalog = catalog_of(folder / "catalog", pages)
    manifest = Manifest("test", "test", language, pages=len(catalog))
    backend = IndexSettings(**settings), OpenSearchSettings()
    index = new_index(folder / "index", previous and previous / "index", manifest, *backend)
    index.add_pages(catalog, Inline(), silent)
    matcher = ConceptMatcher.of(concepts, language)
    mentions = count_mentions(index.term_vectors(), matcher, len(catalog))

    of_pages = np.array([levels.get(each.id, 4) for each in catalog], np.float32)
    of_concepts = np.array([levels.get(each.name, 4) for each in concepts], np.float32)
    table = Levels(
        of_pages, of_pages, of_pages, np.zeros(len(catalog), bool),
        of_concepts, np.zeros(len(concepts), bool), of_concepts, np.empty(0),
    )  # fmt: skip
    write_graph(folder / "graph", concepts, mentions, table)
    vectors = list(index.term_vectors())
    languages = PageLanguages.of([language_of(each, language) for each in catalog], language)
    write_lookups(folder / "lookups", catalog, vectors, concepts, matcher, mentions, languages)
    write_steps(folder / "completions", folder / "lookups", steps(of_pages), language)
    graph = ConceptGraph.open(folder / "graph", table, language)
    scans = (scan(each, language) for each in catalog)
    alike = alike_pages(vectors, len(catalog), language)
    beside = easier_and_harder(alike, on_topic(alike, None), of_pages)
    candidates = find_candidates(catalog, concepts, mentions, scans, language)
    order = taught_in_order(source_order(catalog, {}), mentions.counts, candidates)
    write_explanations(folder / "explanations", candidates, table, beside, order, len(concepts))
    index.publish()
    return Build(
        folder=folder,
        manifest=manifest,
        catalog=catalog,
        levels=table,
        graph=graph,
        searcher=open_index(folder / "index", manifest, backend[1]),
        lookups=Lookups.open(folder / "lookups", folder / "completions", language),
        explanations=Explanations.open(folder / "explanations"),
        notes={"struck": pack_json([])},
    )


def request(build, query):
    return expand_query(parse(query, build.manifest.language), build).request


def search(build, query, level=None, **options):
    return engine.search(build, query, SearchSettings(), level, **options)


def ids(build, query, level=None, **options):
    return [hit.id for hit in search(build, query, level, **options).hits]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.marks]


def catalog_of(folder, pages):
    return write_catalog(folder, sorted(map(Record.of, pages), key=lambda record: record.key))


def terms(text, language):
    """The stems of a text's words."""
    return [stem(word, language) for word in words(text, language) if word]
