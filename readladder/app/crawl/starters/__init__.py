"""Concept lists to start a domain from. They are model-written, and run from school to research."""

from pathlib import Path

_FOLDER = Path(__file__).resolve().parent


def names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.csv"))


def path(name: str) -> Path:
    """The list of one of `names()`."""
    return _FOLDER / f"{name}.csv"
