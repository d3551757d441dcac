"""The sample domain: model-written maths pages, taken through the real pipeline."""

from pathlib import Path

from readladder.app.builds.building import publish
from readladder.app.domain.home import Home
from readladder.app.intake.ingest import Ingest
from readladder.app.intake.inputs import from_paths
from readladder.app.intake.keeping import Keeper
from readladder.app.storage.writer import writing
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.outcome import Reason

NAME = "demo"
SAMPLE = Path(__file__).resolve().parents[1] / "sample"


def build_demo(home: Home, progress: Progress = silent) -> str:
    """Build the sample, or bring it up to date, and give its name."""
    pages = SAMPLE / "pages"
    with writing(home, NAME, create=True, progress=progress) as writer:
        store, keeper = writer.store, Keeper(writer, adding=True, prune=True)
        earlier = store.get("sample")
        if store.page_count() and not earlier:
            raise BadInput(
                f"You have a domain of your own named {NAME}: "
                "set READLADDER_DATA to another folder to see the sample."
            )
        with store.transaction():
            if not earlier:
                store.set_concepts(read_concepts(SAMPLE / "concepts.txt", home.settings.reading))
            store.set("sample", str(pages))
            for location, source in store.files().items():
                if source == earlier != str(pages):  # Another installation's copy of the sample.
                    for page_id in store.ids_from(location):
                        keeper.retire(page_id, Reason.MOVED)
                    store.forget_file(location)
        ingest = Ingest(writer, keeper)
        ingest.store(from_paths([pages], home.settings.reading))
        ingest.settle()
        publish(writer)
    return NAME
