"""Publishing: a build is made beside the one that is served, and takes its place in one rename."""

import logging
import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime

from readladder.app.builds.ledger import read_ledger, write_ledger
from readladder.app.builds.meaning import Encoding, fetch_answer_model
from readladder.app.builds.stages import STAGES, Making
from readladder.app.storage.data_folder import DataFolder
from readladder.app.storage.identities import settle_identities
from readladder.app.storage.index_ownership import register_owner, sync_aliases
from readladder.app.storage.writer import Writer, writing
from readladder.core.errors import ReadladderError
from readladder.core.page import page_key
from readladder.core.stages import run_stages
from readladder.core.tasks import Inline
from readladder.indexer.cache import MULTILINGUAL_VECTORS, VECTORS
from readladder.indexer.catalog.languages import main_language
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.manifest import Manifest
from readladder.indexer.store.database import Store

log = logging.getLogger(__name__)

_SAMPLE = 300  # pages, by which a new domain's language is told


def upgrade(home: DataFolder, name: str) -> None:
    """Rebuild a domain that a reader has opened. The reader waits, so nothing is encoded."""
    with writing(replace(home, executor=home.executor or Inline()), name) as writer:
        log.warning("Rebuilding %s for this version of readladder…", name)
        publish(writer, fresh=True, encode=False)


def publish(
    writer: Writer, fresh: bool = False, *, encode: bool = True, fetch: bool = False
) -> Manifest:
    """Publish the store's pages by their words, and then again once their passages are encoded.

    If nothing that a build is made from has changed, the served one stays. `fresh` reuses nothing
    that isn't a model's work. Without `encode`, the change goes on, and new passages stay without
    vectors unless they are few. Only `fetch` lets it download the models.
    """
    settle_identities(writer, last=encode)
    _settle_main_language(writer.store)
    encodings = {stage: Encoding(writer, stage) for stage in (VECTORS, MULTILINGUAL_VECTORS)}
    for encoding in encodings.values():
        encoding.find_model()
    encodings[VECTORS].find_reader()
    manifest = _publish(writer, fresh, encodings)
    for encoding in encodings.values() if encode and manifest.pages else ():
        if fetch and not encoding.model:
            encoding.find_model(fetch)
        build = writer.folder.builds / manifest.build
        if encoding.is_due(build) and encoding.finish(Catalog.open(build / "catalog"), fetch):
            manifest = _publish(writer, False, encodings)
        # If that couldn't be fetched, this can't either.
        if fetch and encoding.model and encoding.stage == VECTORS:
            fetch_answer_model(writer)
            if encoding.find_reader():
                manifest = _publish(writer, False, encodings)
    return manifest


def _settle_main_language(store: Store) -> None:
    if store.get("language") is None and store.page_count():
        ids = sorted(store.page_ids(), key=page_key)[:_SAMPLE]
        store.set("language", main_language(each.page() for each in store.page_records(ids)))


def _publish(writer: Writer, fresh: bool, encodings: dict[str, Encoding]) -> Manifest:
    domain, now, backend = writer.folder, datetime.now(UTC), writer.settings.index.backend
    manifest = Manifest(
        domain=domain.name,
        build=f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}",
        language=writer.language,
        multilingual=bool(writer.store.get("multilingual")),
        backend=backend,
        built=now.isoformat(timespec="seconds"),
    )
    folder, served = domain.builds / manifest.build, domain.served()
    with suppress(ReadladderError):  # If the build needs the cluster, it will say what is wrong.
        _clear_unserved(writer)
    last = read_ledger(served, writer.home.folder) if served and not fresh else None
    stale = [stage for stage, each in encodings.items() if last and each.is_due(last.folder)]
    try:
        with ExitStack() as stack:
            owner = register_owner(writer.home, domain.name) if backend == "opensearch" else ""
            making = Making(writer, folder, manifest, last, encodings, owner, stack)
            inputs = making.inputs
            if last and not stale and last.is_current(STAGES, inputs):
                return Manifest.load(last.folder)
            if fresh:
                making.cache.clear()
            writer.store.set("exclusions", making.exclusions.packed())
            ledger = run_stages(STAGES, inputs, making, folder, last, stale)
            manifest = making.counted()
        writer.progress("Publishing", 0, None)
        manifest.save(folder)
        write_ledger(ledger, writer.home.folder)
        domain.point_to(folder)
    finally:
        try:
            _clear_unserved(writer)
        except ReadladderError as error:
            if domain.served() == folder:
                log.warning(
                    "%s is published. Its old indexes stay in the cluster until the next build. %s",
                    domain.name, error,
                )  # fmt: skip
    return manifest


def _clear_unserved(writer: Writer) -> None:
    """Old builds go, and so does what a failed or killed one left behind."""
    served = writer.folder.served()
    writer.folder.clear_builds(keep=served)
    sync_aliases(writer.home, writer.folder.name, served)
