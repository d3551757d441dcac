"""Concept lists to start a domain from. They are model-written, and run from school to research."""

from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts

_FOLDER = Path(__file__).resolve().parent


def names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.csv"))


def path(name: str) -> Path:
    """The list of one of `names()`."""
    return _FOLDER / f"{name}.csv"


def list_or_starter(
    file: Path, language: str, settings: ReadingSettings
) -> tuple[tuple[Concept, ...], str]:
    """The concepts in a file or, if there is none, in the starter of that name; and that name."""
    name = str(file).lower()
    if name not in names() or file.is_file():
        return tuple(read_concepts(file, settings)), ""
    if language != "en":
        raise BadInput("The starter lists are in English: give a list in the domain's language.")
    return tuple(read_concepts(path(name), settings)), name
