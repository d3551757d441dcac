"""Brings each catalogue's messages up to date: `python -m readladder.webui.locales.updating`."""

from collections.abc import Iterator
from importlib import import_module
from io import BytesIO
from itertools import chain
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po

from readladder.core.scale import READERS
from readladder.core.settings import Settings
from readladder.ranker.models import general
from readladder.ranker.models.classifier.phrases import PHRASES
from readladder.ranker.models.english import features
from readladder.webui.render.translation import CATALOGUES, OWN_NAMES


def marked() -> Catalog:
    """What the templates and `message` mark, and the tables of phrases that readers see."""
    found = Catalog()
    for path in sorted(CATALOGUES.with_name("templates").glob("*.html")):
        options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
        source = BytesIO(path.read_bytes())
        for _, text, _, context in extract("jinja2", source, DEFAULT_KEYWORDS, (), options):
            found.add(text, context=context)
    for code in _sources():
        if b"core.messages import" in code:
            for _, text, *_ in extract("python", BytesIO(code), {"message": None}):
                found.add(text)
    factors = chain(*features.FEATURES.values(), *general.FEATURES.values(), *PHRASES.values())
    for phrase in filter(None, [*Settings().levels.names, *READERS, *factors]):
        found.add(phrase)
    return found


def _sources() -> Iterator[bytes]:
    """In a checkout, some layers stand beside the package and not in it."""
    for layer in ("core", "text", "indexer", "ranker", "app", "webui"):
        (folder,) = import_module(f"readladder.{layer}").__path__
        yield from map(Path.read_bytes, sorted(Path(folder).rglob("*.py")))


def update() -> None:
    messages = marked()
    for code in OWN_NAMES.keys() - {"en"}:
        path = CATALOGUES / f"{code}.po"
        catalogue = read_po(BytesIO(path.read_bytes()))
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as target:
            write_po(target, catalogue, width=0, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    update()
