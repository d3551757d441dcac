"""The build: from the store to a published index with levels.

A build is made beside the one that is served, and takes its place in one rename. It reuses the
per-page work of the last build, and redoes all that spans pages, so it has no memory of history.
"""

import logging
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from readladder.app.builds.meaning import Encoding
from readladder.app.builds.pins import pins_for, prerequisites_for
from readladder.app.domain.checksums import is_trusted, write_checksums
from readladder.app.domain.home import Home
from readladder.app.domain.index_ownership import register_owner, sync_aliases
from readladder.app.domain.writer import Writer, writing
from readladder.core.arrays import pack_json, save_arrays
from readladder.core.errors import Damaged, ReadladderError
from readladder.core.tasks import Inline
from readladder.indexer.catalog.pages import Catalog, write_catalog
from readladder.indexer.catalog.selection import select_pages
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.matcher import ConceptMatcher, merged
from readladder.indexer.concepts.mentions import count_mentions
from readladder.indexer.index.backends import new_index
from readladder.indexer.lookups.tables import write_lookups
from readladder.indexer.manifest import Manifest
from readladder.ranker.alike import alike_pages
from readladder.ranker.explanations.layout import write_explanations
from readladder.ranker.explanations.scanning import scan_pages
from readladder.ranker.explanations.topics import easier_and_harder, meanings_of, on_topic
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.graph.layout import write_graph
from readladder.ranker.levels.rating import Corpus, rate_build
from readladder.ranker.models.interface import load_model


def upgrade(home: Home, name: str) -> None:
    """Rebuild a domain that a reader has opened. The reader waits, so nothing is encoded."""
    with writing(replace(home, executor=home.executor or Inline()), name) as writer:
        logging.getLogger(__name__).warning("Rebuilding %s for this version of readladder…", name)
        publish(writer, fresh=True, encode=False)


def publish(
    writer: Writer, fresh: bool = False, *, encode: bool = True, fetch: bool = False
) -> Manifest:
    """Publish the store's pages by their words, and then again once their passages are encoded.

    `fresh` reuses nothing of the last build but vectors. Without `encode`, passages that are new
    stay without vectors unless they are few. Only `fetch` lets it download the sentence model.
    """
    encoding = Encoding(writer)
    encoding.find_model()
    manifest = _publish(writer, fresh, encoding)
    if encode and manifest.pages:
        if fetch and not encoding.model:
            encoding.find_model(fetch)
        catalog = writer.folder.builds / manifest.build / "catalog"
        if encoding.unfinished and encoding.finish(Catalog.open(catalog), fetch):
            return _publish(writer, False, encoding)
    return manifest


def _publish(writer: Writer, fresh: bool, encoding: Encoding) -> Manifest:
    writer.store_withdrawals()
    domain, now = writer.folder, datetime.now(UTC)
    manifest = Manifest(
        domain=domain.name,
        build=f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}",
        language=writer.language,
        backend=writer.settings.index.backend,
        built=now.isoformat(timespec="seconds"),
        inputs=writer.store.summary(),
    )
    folder = domain.builds / manifest.build
    with suppress(ReadladderError):  # If the build needs the cluster, it will say what is wrong.
        _clear_unserved(writer)
    try:
        previous = None if fresh else _reusable(writer, manifest)
        manifest = _build(writer, folder, previous, manifest, encoding)
        writer.progress("Publishing", 0, None)
        manifest.save(folder)
        write_checksums(folder, writer.home.folder)
        domain.point_to(folder)
    finally:
        try:
            _clear_unserved(writer)
        except ReadladderError as error:
            if _served(writer) == folder:
                logging.getLogger(__name__).warning(
                    "%s is published. Its old indexes stay in the cluster until the next build. %s",
                    domain.name, error,
                )  # fmt: skip
    return manifest


def _build(
    writer: Writer, folder: Path, previous: Path | None, manifest: Manifest, encoding: Encoding
) -> Manifest:
    store, settings, language = writer.store, writer.settings, manifest.language
    work = writer.executor, writer.progress

    def part(name: str) -> tuple[Path, Path | None]:
        return folder / name, previous and previous / name

    model = load_model(language, store.get("model"), settings.classifiers)
    selection = select_pages(store, *part("sketches"), *work)
    catalog = write_catalog(folder / "catalog", store.page_records(selection.ids))

    owner = register_owner(writer.home, manifest.domain) if manifest.backend == "opensearch" else ""
    index = new_index(*part("index"), manifest, settings.index, settings.opensearch, owner)
    index.add_pages(catalog, *work)

    writer.progress("Counting concepts", 0, None)
    listed = store.concepts()
    concepts = merged(listed, language) or key_phrases(catalog, language)
    matcher = ConceptMatcher.of(concepts, language)
    vectors = list(index.term_vectors())
    mentions = count_mentions(vectors, matcher, len(catalog))

    encoded = encoding.vectors(folder / "vectors", catalog)
    pins = pins_for(store, catalog, concepts)
    alike = alike_pages(vectors, len(catalog), language)
    corpus = Corpus(catalog, concepts, mentions, pins, alike)
    levels = rate_build(*part("levels"), corpus, model, settings.levels, *work)
    write_lookups(folder / "lookups", catalog, vectors, concepts, matcher, mentions, levels.level)
    write_graph(folder / "graph", concepts, mentions, levels, prerequisites_for(store, matcher))
    scans = scan_pages(*part("scans"), catalog, language, *work)
    graph = ConceptGraph.open(folder / "graph", levels, language)
    beside = easier_and_harder(alike, on_topic(alike, meanings_of(encoded, catalog)), levels.level)
    del vectors, corpus
    write_explanations(folder / "explanations", catalog, concepts, graph, scans, beside)
    notes = {"model": store.get("model"), "duplicates": selection.duplicates}
    save_arrays(folder / "notes", {name: pack_json(note) for name, note in notes.items()})
    writer.progress("Laying out the index", 0, None)
    index.publish()
    return replace(
        manifest,
        pages=len(catalog),
        concepts=len(concepts),
        extracted=not listed,
        duplicates=len(selection.duplicates),
    )


def _reusable(writer: Writer, manifest: Manifest) -> Path | None:
    current = _served(writer)
    if current is None or not is_trusted(current, writer.home.folder):
        return None
    last = Manifest.load(current)
    alike = (last.language, last.backend) == (manifest.language, manifest.backend)
    return current if alike else None


def _clear_unserved(writer: Writer) -> None:
    """Old builds go, and so does what a failed or killed one left behind."""
    served = _served(writer)
    writer.folder.clear_builds(keep=served)
    sync_aliases(writer.home, writer.folder.name, served)


def _served(writer: Writer) -> Path | None:
    try:
        return writer.folder.current()
    except Damaged:
        return None
