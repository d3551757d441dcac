"""Building a domain again from its store."""

from pathlib import Path

from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.indexer.manifest import Manifest
from readladder.text.languages import check_language


def rebuild(
    home: Home,
    name: str,
    concepts: Path | None = None,
    language: str | None = None,
    progress: Progress = silent,
) -> Manifest:
    """Build from the store alone, trusting nothing of the last build."""
    check_language(language)
    listed = read_concepts(concepts, home.settings.reading) if concepts else None
    with writing(home, name, progress=progress) as writer:
        store = writer.store
        if language not in (None, writer.language) and store.get("model"):
            raise BadInput(
                f"{name} uses a model that was trained for {writer.language}: "
                f"go back to the shipped one first, with `readladder use-model {name} --undo`."
            )
        with store.transaction():
            store.set("language", language or writer.language)
            if listed:
                store.set_concepts(listed)
        return publish(writer, fresh=True)
