"""What a build is, and what it was made from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

LAYOUT = 6  # Raise it when a build's files change meaning. Builds are derived, so none is migrated.


class Outdated(ValueError):
    """The build has an older layout, and must be made again from its store."""


@dataclass(frozen=True)
class Manifest:
    domain: str
    build: str  # unique; lower-case letters, digits and hyphens; later builds sort later
    language: str = "en"
    backend: str = "whoosh"
    pages: int = 0
    concepts: int = 0
    extracted: bool = False  # the concepts are key phrases, not the operator's list
    duplicates: int = 0
    built: str = ""  # ISO 8601
    multilingual: bool = False  # as the operator asked; its vectors may be yet to come
    layout: int = LAYOUT

    def save(self, folder: Path) -> None:
        (folder / "manifest.json").write_text(json.dumps(asdict(self), indent=2))

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        fields = json.loads((folder / "manifest.json").read_bytes())
        if fields["layout"] < LAYOUT:
            raise Outdated("an older readladder made it")
        if fields["layout"] != LAYOUT:
            raise ValueError("another version of readladder made it")
        return cls(**fields)
