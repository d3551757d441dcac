"""Pages, indexes and data folders for either backend."""

import json
import random
from dataclasses import dataclass, replace

from hypothesis import strategies as st

from readladder.app.domain.home import Home
from readladder.core.page import Block, Kind, Page
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline, silent
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.backends import new_index, open_index
from readladder.indexer.index.interface import Clause, Searcher, SearchRequest, form_term
from readladder.indexer.manifest import Manifest
from readladder.python.api import Domain
from readladder.text.words import form, stem
from tests.support.builds import catalog_of
from tests.support.commands import add

WORDS = [
    "the", "of", "a", "number", "numbers", "prime", "primes", "ring", "multiple", "multiplication",
    "matrix", "matrices", "2.5", "Möbius", "Euler's", "数", "𐐷" * 70,
]  # fmt: skip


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
            )
            * chance.choice([1, 1, 3]),
        )
        for number in range(120)
    ]
    twins = [replace(page, id=f"twin of {page.id}") for page in pages[:20]]
    signs = Block(Kind.CODE, 'a|3 _ * a+b a=b "\\ \x00 ' + " ".join(WORDS))
    return [*pages, *twins, Page("empty", "", ()), Page("signs", "", (signs,))]


_words = st.sampled_from([*(word.lower()[:64].replace("ö", "o") for word in WORDS), "unheard"])
phrases = st.lists(_words.map(lambda word: stem(word, "en")), min_size=1, max_size=3).map(tuple)
_forms = _words.map(lambda word: (form_term(stem(word, "en"), form(word, "en")),))
_boosts = st.dictionaries(
    phrases | _forms, st.sampled_from([0.25, 1.0, 3.5]), min_size=1, max_size=3
)
requests = st.builds(
    SearchRequest,
    clauses=st.lists(st.builds(Clause, _boosts, st.integers(0, 3)), max_size=6).map(tuple),
    needed=st.integers(1, 5),
    floor=st.sampled_from([0, 0.3, 0.9]),
)


def any_of(*stems):
    return SearchRequest(tuple(Clause({(each,): 1.0}, 1) for each in stems))


@dataclass(frozen=True)
class Indexed:
    catalog: Catalog
    vectors: list
    searcher: Searcher


def indexed(folder, pages, backend, cluster, language="en"):
    catalog = catalog_of(folder / "catalog", pages)
    manifest = Manifest("seam", folder.name.lower(), language, backend, len(catalog))
    settings = IndexSettings(backend), cluster
    builder = new_index(folder / "index", None, manifest, *settings, "test")
    builder.add_pages(catalog, Inline(), silent)
    vectors = list(builder.term_vectors())
    builder.publish()
    searcher = open_index(folder / "index", manifest, cluster)
    return Indexed(catalog, vectors, searcher)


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
