"""Pages, indexes and data folders for either backend."""

import json
import random
from dataclasses import dataclass, replace

import numpy as np
from hypothesis import strategies as st

from readladder.app.adding import add
from readladder.app.api import Domain
from readladder.app.domain.home import Home
from readladder.core.page import Block, Kind, Page
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline, silent
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.backends import new_index, open_index
from readladder.indexer.index.interface import QueryVariant, Searcher, SearchRequest
from readladder.indexer.index.scoring import LevelCurve
from readladder.indexer.manifest import Manifest
from readladder.text.words import form, stem
from tests.support.builds import catalog_of

WORDS = [
    "the", "of", "a", "number", "numbers", "prime", "primes", "ring", "multiple", "multiplication",
    "matrix", "matrices", "2.5", "Möbius", "Euler's", "数", "𐐷" * 70,
]  # fmt: skip
SITES = ["a.example", "www.a.example", "b.example", "ba.example"]


def odd_pages():
    """Seeded pages of every length from a few words, with some that have none, and twins."""
    chance = random.Random(9)
    pool, weights = (
        [".", r"\(x\)", *WORDS],
        [4, 1, *(20 / n**1.5 for n in range(1, len(WORDS) + 1))],
    )

    def text(most):
        return " ".join(chance.choices(pool, weights, k=chance.randint(0, most)))

    pages = [
        Page(
            f"p{number}",
            text(4),
            (
                Block(Kind.HEADING, text(3)),
                Block(Kind.PARAGRAPH, text(chance.choice([9, 40, 400]))),
            ),
            url=chance.choice([None, *(f"https://{site}/" for site in SITES)]),
        )
        for number in range(120)
    ]
    twins = [replace(page, id=f"twin of {page.id}") for page in pages[:20]]
    signs = Block(Kind.CODE, 'a|3 _ * a+b a=b "\\ \x00 ' + " ".join(WORDS))
    return [*pages, *twins, Page("empty", "", ()), Page("signs", "", (signs,))]


_words = st.sampled_from([*(word.lower()[:64].replace("ö", "o") for word in WORDS), "unheard"])
_phrases = st.lists(_words.map(lambda word: stem(word, "en")), min_size=1, max_size=3).map(tuple)
_sites = st.lists(st.sampled_from([*SITES, "example"]), max_size=2).map(tuple)


def _rarely(strategy, usual):
    return st.integers(0, 3).flatmap(lambda draw: strategy if draw == 3 else st.just(usual))


def variant(words, phrases=()):
    stems = [stem(word, "en") for word in words]
    return QueryVariant(
        tuple(dict.fromkeys([*stems, *(each for phrase in phrases for each in phrase)])),
        {(stem(word, "en"), form(word, "en")): 1.0 for word in words[:1]},
        dict.fromkeys(zip(stems, stems[1:], strict=False), 0.5),  # noqa: RUF007
        phrases,
    )


_wordings = st.builds(
    variant, st.lists(_words, min_size=1, max_size=6), _rarely(st.tuples(_phrases), ())
)
requests = st.builds(
    SearchRequest,
    variants=st.lists(_wordings, min_size=1, max_size=3).map(tuple),
    excluded=_rarely(st.tuples(_phrases), ()),
    sites=_rarely(_sites, ()),
    excluded_sites=_rarely(_sites, ()),
    curve=st.none() | st.floats(1, 7).map(lambda level: LevelCurve(level, 2, 1.5, 0.25, 0.5)),
    steps=_rarely(st.sampled_from([range(1, 4), range(5, 6), range(8, 8)]), range(8)),
    depth=st.sampled_from([10, 1, 0, 20_000]),
    enough=st.sampled_from([1, 10, 100]),
)


@dataclass(frozen=True)
class Indexed:
    catalog: Catalog
    levels: np.ndarray
    vectors: list
    searcher: Searcher


def indexed(folder, pages, backend, cluster, language="en"):
    """An index of the pages, at seeded levels. Some are unrated, and some halfway between steps."""
    catalog = catalog_of(folder / "catalog", pages)
    choices = np.array([np.nan, 1, 1.49, 2.5, 3.3, 4, 4.5, 5.1, 6.2, 7], np.float32)
    levels = np.random.default_rng(9).choice(choices, len(catalog))
    manifest = Manifest("seam", folder.name.lower(), language, backend, len(catalog))
    settings = IndexSettings(backend), cluster
    builder = new_index(folder / "index", None, manifest, *settings, "test")
    builder.add_pages(catalog, Inline(), silent)
    vectors = list(builder.term_vectors())
    builder.publish(levels)
    searcher = open_index(folder / "index", manifest, catalog, levels, *settings)
    return Indexed(catalog, levels, vectors, searcher)


def slots(batches):
    """Every word of some term vectors, with its page, its place in the page and its zone."""
    return {
        (page, slot - start, batch.vocabulary[batch.words[slot]], batch.zones[slot])
        for batch in batches
        for page, start, end in zip(batch.pages, batch.bounds, batch.bounds[1:], strict=False)
        for slot in range(start, end)
        if batch.words[slot]
    }


def home_on(folder, cluster, backend="opensearch"):
    settings = Settings(index=IndexSettings(backend), opensearch=cluster)
    return Home(folder, settings, executor=Inline())


def add_notes(home, numbers, **options):
    """Pages of the domain `notes`. Each is about prime numbers, and has a word of its own."""
    file = home.folder.with_name("notes.jsonl")
    with file.open("w") as lines:
        for number in numbers:
            text = " ".join(f"A prime like w{number}x{n} is a number." for n in range(8))
            lines.write(json.dumps({"id": f"n{number}", "text": f"note{number}. {text}"}) + "\n")
    add(home, "notes", [file], **options)


def found(home, query="prime"):
    return {hit.id for hit in Domain(home, "notes").search(query, limit=100).hits}
