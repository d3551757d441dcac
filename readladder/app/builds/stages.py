"""The stages of a build, and what each is made from.

A stage reads earlier ones from the new build's folder, whether they were run or linked there.
It must name all that it reads, or a build would differ from a fresh one.
"""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from readladder.app.builds.meaning import Encoding
from readladder.app.builds.pins import pins_for, prerequisites_for
from readladder.app.storage.writer import Writer
from readladder.core.arrays import Array, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.concept import Concept
from readladder.core.errors import Unavailable
from readladder.core.scale import steps
from readladder.core.stages import Ledger, Stage, digest_of
from readladder.indexer.cache import READINGS, Cache, PageWork, open_cache
from readladder.indexer.catalog.comparison import HASHING, compare_pages
from readladder.indexer.catalog.languages import PageLanguages, identifying
from readladder.indexer.catalog.order import source_order
from readladder.indexer.catalog.pages import Catalog, write_catalog
from readladder.indexer.catalog.selection import Selection, select_pages
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.keyphrases.sample import MAX_PAGES
from readladder.indexer.concepts.matcher import ConceptMatcher, merged
from readladder.indexer.concepts.mentions import Mentions, count_mentions
from readladder.indexer.concepts.review import reviewed
from readladder.indexer.concepts.scanning import scanning, scans_in
from readladder.indexer.index.backends import new_index
from readladder.indexer.index.term_vectors import TermVectors, load_batches, save_batches
from readladder.indexer.lookups.tables import write_lookups, write_steps
from readladder.indexer.manifest import Manifest
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.indexer.store.database import Store
from readladder.indexer.store.operator import Exclusions
from readladder.indexer.store.places import stated_places
from readladder.ranker.alike import Alike, alike_pages
from readladder.ranker.explanations.candidates import Candidates, find_candidates
from readladder.ranker.explanations.courses import introduced_at, lateness, taught_in_order
from readladder.ranker.explanations.layout import write_explanations
from readladder.ranker.explanations.reading import read_chances
from readladder.ranker.explanations.topics import easier_and_harder, meanings_of, on_topic
from readladder.ranker.graph.layout import write_graph
from readladder.ranker.levels.concept_levels import Courses
from readladder.ranker.levels.measuring import Measures, measuring
from readladder.ranker.levels.rating import Corpus, rate_build
from readladder.ranker.levels.table import Levels
from readladder.ranker.models.interface import LanguageModel, load_model


def stored_inputs(store: Store) -> dict[str, str]:
    """The digest of each thing in the store that a build is made from."""
    inputs = {
        "pages": store.pages_digest(),
        "language": store.get("language"),
        "is multilingual": bool(store.get("multilingual")),
        "own model": store.get("model"),
        "list": [each.names for each in store.concepts()],
        "pins": [store.page_pins(), store.pins("concept")],
        "groups": [store.groups.all(), store.groups.members()],
        "places": stated_places(store),
        "prerequisites": store.get("prerequisites", []),
        "review": [store.get("strike_concept", {}), [*store.get("merge_concept", {}).items()]],
        "struck texts": store.get("strike_text", {}),
    }
    return {name: digest_of(value) for name, value in inputs.items()}


def concepts_in(build: Path) -> list[Concept]:
    listed = unpack_json(map_arrays(build / "concepts")["names"])
    return [Concept(name, tuple(aliases)) for name, *aliases in listed]


@dataclass(frozen=True)
class Making:
    """One build in the making. What stages share is loaded when it is first needed."""

    writer: Writer
    folder: Path
    manifest: Manifest
    last: Ledger | None
    encodings: Mapping[str, Encoding]  # by stage
    owner: str  # of its index in a cluster
    stack: ExitStack

    @cached_property
    def inputs(self) -> dict[str, str]:
        settings = self.writer.settings
        model, shared = (self.encodings[stage].model for stage in ("vectors", "multilingual"))
        cluster, reader = settings.opensearch, self.encodings["vectors"].reader
        place = self.owner and [self.owner, cluster.hosts, cluster.prefix, cluster.shards]
        inputs = {
            "exclusions": self.exclusions.packed(),
            "preferred": sorted(self.preferred),
            "backend": [settings.index.backend, place and [*place, cluster.replicas]],
            "sentence model": model and asdict(model),
            "reading model": reader and reader.digest,
            "multilingual model": shared and asdict(shared),
            "identifying": identifying(self.language).version,
            "hashing": HASHING.version,
            "measuring": self.measuring.version,
            "scanning": scanning(self.language).version,
            "level settings": asdict(settings.levels),
        }
        return stored_inputs(self.store) | {name: digest_of(x) for name, x in inputs.items()}

    def counted(self) -> Manifest:
        return replace(
            self.manifest, pages=len(self.selection.shown), concepts=len(self.concepts),
            extracted=not self.store.concepts(), duplicates=len(self.selection.copies),
        )  # fmt: skip

    def per_page(self, work: PageWork) -> list[bytes]:
        """The result for each page of the catalog. Those of other pages leave the cache."""
        catalog, writer = self.catalog, self.writer
        digests = catalog.digests.view("i8").tolist()
        self.cache.shelf(work.stage, work.version).keep_only(digests)
        return self.cache.results(
            work, digests, lambda at: map(catalog.record, at), writer.executor, writer.progress
        )

    @property
    def store(self) -> Store:
        return self.writer.store

    @property
    def language(self) -> str:
        return self.manifest.language

    @cached_property
    def cache(self) -> Cache:
        return self.stack.enter_context(open_cache(self.writer.folder.path))

    @cached_property
    def exclusions(self) -> Exclusions:
        return self.writer.exclusions()

    @cached_property
    def preferred(self) -> set[str]:
        """Among copies, a page that is pinned or on a list is the one to show."""
        with self.writer.operator() as operator:
            return {*operator.listed(), *self.store.pins("page")}

    @cached_property
    def model(self) -> LanguageModel:
        return load_model(self.language, self.store.get("model"), self.writer.settings.classifiers)

    @cached_property
    def measuring(self) -> PageWork:
        return measuring(self.model, self.writer.settings.levels.method)

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.arrays("signatures") | self.arrays("selection"))

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog.open(self.folder / "catalog")

    @cached_property
    def term_vectors(self) -> list[TermVectors]:
        return load_batches(self.folder / "index" / "terms")

    @cached_property
    def scans(self) -> list[bytes]:
        return self.per_page(scanning(self.language))

    @cached_property
    def concepts(self) -> list[Concept]:
        return concepts_in(self.folder)

    @cached_property
    def matcher(self) -> ConceptMatcher:
        return ConceptMatcher(map_arrays(self.folder / "concepts" / "matcher"), self.language)

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions.unpacked(self.arrays("mentions"))

    @cached_property
    def levels(self) -> Levels:
        return Levels.open(self.folder / "levels")

    def arrays(self, stage: str) -> dict[str, Array]:
        return map_arrays(self.folder / stage)


STAGES: list[Stage[Making]] = []
Make = Callable[[Making, Path], None]


def stage(version: int, *needs: str) -> Callable[[Make], Make]:
    """Declare a stage, named as its function is. Raise its version when its rules change."""

    def declare(make: Make) -> Make:
        STAGES.append(Stage(make.__name__, version, needs, make))
        return make

    return declare


@stage(2, "pages", "hashing")
def signatures(build: Making, folder: Path) -> None:
    work = build.writer.executor, build.writer.progress
    save_arrays(folder, compare_pages(build.store, build.cache, *work))


@stage(1, "signatures", "exclusions", "preferred")
def selection(build: Making, folder: Path) -> None:
    save_arrays(folder, select_pages(build.arrays("signatures"), build.exclusions, build.preferred))


@stage(2, "own model", "exclusions", "struck texts")
def notes(build: Making, folder: Path) -> None:
    noted = {"model": build.store.get("model"), "exclusions": build.exclusions.packed()}
    noted["struck"] = sorted(build.store.get("strike_text", {}))
    save_arrays(folder, {name: pack_json(note) for name, note in noted.items()})


@stage(2, "pages", "selection")
def catalog(build: Making, folder: Path) -> None:
    ids = map(build.selection.ids.__getitem__, build.selection.shown.tolist())
    write_catalog(folder, build.store.page_records(ids))


@stage(4, "catalog", "identifying", "backend")
def index(build: Making, folder: Path) -> None:
    """The embedded index keeps those of the last build's segments whose pages are still here."""
    writer, last, own = build.writer, build.last, next(x for x in STAGES if x.make is index)
    alike = last and all(last.inputs.get(x) == build.inputs[x] for x in own.needs[1:])
    previous = last.folder / own.name if last and alike and last.has(own) else None
    settings = writer.settings.index, writer.settings.opensearch
    builder = new_index(folder, previous, build.manifest, *settings, build.owner)
    builder.add_pages(build.catalog, writer.executor, writer.progress)
    save_batches(folder / "terms", [*builder.term_vectors()])
    writer.progress("Laying out the index", 0, None)
    builder.publish()


@stage(1, "catalog", "list")
def sample(build: Making, folder: Path) -> None:
    """The pages that key phrases are taken from, so that no other's change takes them again."""
    pages = 0 if build.store.concepts() else MAX_PAGES
    save_arrays(folder, {"digests": build.catalog.digests[:pages]})


@stage(6, "sample", "list", "language", "scanning", "review")
def concepts(build: Making, folder: Path) -> None:
    build.writer.progress("Counting concepts", 0, None)
    language = build.language
    found = merged(build.store.concepts(), language) or key_phrases(
        build.catalog, language, scans=scans_in(build.scans[:MAX_PAGES])
    )
    struck, merges = (build.store.get(each, {}) for each in ("strike_concept", "merge_concept"))
    found = reviewed(found, struck, merges, language)
    save_arrays(folder, {"names": pack_json([each.names for each in found])})
    save_arrays(folder / "matcher", ConceptMatcher.of(found, language).arrays)


@stage(2, "index", "concepts", "list")
def mentions(build: Making, folder: Path) -> None:
    counted = count_mentions(build.term_vectors, build.matcher, len(build.catalog))
    if counted.senses and not build.store.concepts():
        counted.senses.terms[:] = True  # An everyday word has had to show that it is a term.
    save_arrays(folder, counted.packed())


@stage(1, "catalog", "language", "sentence model")
def vectors(build: Making, folder: Path) -> None:
    build.encodings["vectors"].write(folder, build.catalog, build.cache)


@stage(1, "catalog", "language", "is multilingual", "multilingual model")
def multilingual(build: Making, folder: Path) -> None:
    build.encodings["multilingual"].write(folder, build.catalog, build.cache)


@stage(1, "catalog", "measuring")
def measures(build: Making, folder: Path) -> None:
    save_arrays(folder, Measures.joined(build.per_page(build.measuring))._asdict())


@stage(1, "catalog", "index")
def alike(build: Making, folder: Path) -> None:
    save_arrays(
        folder, alike_pages(build.term_vectors, len(build.catalog), build.language)._asdict()
    )


@stage(1, "catalog", "alike", "vectors")
def topics(build: Making, folder: Path) -> None:
    meanings = meanings_of(PassageVectors.open(build.folder / "vectors"), build.catalog)
    save_arrays(folder, {"chances": on_topic(Alike(**build.arrays("alike")), meanings)})


@stage(4, "catalog", "index", "concepts", "mentions", "identifying")
def lookups(build: Making, folder: Path) -> None:
    counted = build.concepts, build.matcher, build.mentions
    codes = [*map(bytes.decode, build.per_page(identifying(build.language)))]
    languages = PageLanguages.of(codes, build.language)
    write_lookups(folder, build.catalog, build.term_vectors, *counted, languages)


@stage(5, "catalog", "concepts", "mentions", "scanning")
def candidates(build: Making, folder: Path) -> None:
    scans = scans_in(build.scans)
    found = find_candidates(build.catalog, build.concepts, build.mentions, scans, build.language)
    save_arrays(folder, found._asdict())


@stage(4, "places", "catalog", "mentions", "candidates")
def courses(build: Making, folder: Path) -> None:
    order = source_order(build.catalog, stated_places(build.store))
    found = Candidates(**build.arrays("candidates"))
    counts = build.mentions.counts
    order = taught_in_order(order, counts, found)
    courses = Courses(order, lateness(order, counts), introduced_at(order, counts, found))
    save_arrays(folder, courses._asdict())


@stage(1, "catalog", "concepts", "candidates", "vectors", "reading model")
def definitions(build: Making, folder: Path) -> None:
    """The model reads them only once the passages are encoded: words are published first."""
    found, model = Candidates(**build.arrays("candidates")), build.encodings["vectors"].reader
    chances, work = found.chances, (build.writer.executor, build.writer.progress)
    if model and not build.encodings["vectors"].is_due(build.folder):
        names, shelf = [each.name for each in build.concepts], build.cache.shelf(READINGS)
        with suppress(Unavailable):  # `meaning_problem` says why the model can't be run.
            chances = read_chances(found, names, build.catalog, model, shelf, *work)
    save_arrays(folder, {"chances": chances})


# Only the stages from here on depend on levels, so a pin runs no other.
_PINS = "pages", "pins", "groups"


@stage(
    1, "catalog", "measures", "concepts", "mentions", "courses", "alike", "level settings", *_PINS
)
def levels(build: Making, folder: Path) -> None:
    pins, pairs = (
        pins_for(build.store, build.catalog, build.concepts),
        Alike(**build.arrays("alike")),
    )
    taught = Courses(**build.arrays("courses"))
    corpus = Corpus(build.catalog, build.concepts, build.mentions, pins, pairs, taught)
    measured = Measures(**build.arrays("measures"))
    rate_build(corpus, measured, build.language, build.writer.settings.levels).save(folder)


@stage(1, "lookups", "levels")
def completions(build: Making, folder: Path) -> None:
    write_steps(folder, build.folder / "lookups", steps(build.levels.level), build.language)


@stage(2, "language", "concepts", "mentions", "levels", "prerequisites")
def graph(build: Making, folder: Path) -> None:
    given = prerequisites_for(build.store, build.matcher)
    write_graph(folder, build.concepts, build.mentions, build.levels, given, build.language)


@stage(6, "list", "mentions", "candidates", "definitions", "courses", "alike", "topics", "levels")
def explanations(build: Making, folder: Path) -> None:
    pairs, chances = Alike(**build.arrays("alike")), build.arrays("topics")["chances"]
    beside = easier_and_harder(pairs, chances, build.levels.level)
    found, order = Candidates(**build.arrays("candidates")), build.arrays("courses")["order"]
    found = found._replace(chances=build.arrays("definitions")["chances"])
    listed = np.count_nonzero(build.mentions.counts.sum(axis=0)) if build.store.concepts() else 0
    write_explanations(folder, found, build.levels, beside, order, int(listed))
