"""A domain's place on disk: its store, its builds, and the pointer to the one that is served."""

import re
import shutil
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from readladder.core.errors import BadInput, Damaged
from readladder.core.files import retry_if_locked, sync, write_atomically

_NAME = re.compile(r"[^\W_][\w-]{0,59}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_BUILD = re.compile(r"[0-9a-z-]+")


def folded_name(name: str) -> str:
    """Letter case is folded, so that a name means the same on every file system."""
    return unicodedata.normalize("NFC", name).lower()


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def name_from(title: str) -> str:
    """The name for a title such as "Year 8 Biology": year-8-biology."""
    folded = folded_name(title).strip()
    if is_name(folded) or not any(map(str.isalnum, folded[:2])):
        return folded
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", folded)))[:60]


@dataclass(frozen=True)
class DomainFolder:
    path: Path

    @classmethod
    def named(cls, parent: Path, name: str) -> "DomainFolder":
        if not is_name(folded := folded_name(name)):
            raise BadInput(
                f"{name[:80]!r} can't name a domain: use up to 60 letters, digits, - and _, "
                "starting with a letter or a digit."
            )
        if sys.platform == "win32" and _DEVICE.fullmatch(folded):
            raise BadInput(f"Windows keeps the name {folded} for itself: choose another.")
        return cls(parent / folded)

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def store(self) -> Path:
        return self.path / "store.sqlite"

    @property
    def builds(self) -> Path:
        return self.path / "builds"

    @property
    def pointer(self) -> Path:
        return self.path / "CURRENT"

    @property
    def title(self) -> str:
        """The name as the operator typed it."""
        try:
            return (self.path / "TITLE").read_text("utf-8", errors="replace") or self.name
        except OSError:
            return self.name

    def entitle(self, title: str) -> None:
        if title and self.exists():
            write_atomically(self.path / "TITLE", " ".join(title.split())[:100])

    def exists(self) -> bool:
        """A read-only copy has builds and no store; an unfinished domain has only its store."""
        return self.store.exists() or self.pointer.exists()

    def current(self) -> Path | None:
        try:
            name = retry_if_locked(
                lambda: self.pointer.read_text("ascii", errors="replace")
            ).strip()
        except FileNotFoundError:
            return None
        if not _BUILD.fullmatch(name):
            raise Damaged(f"{self.pointer} names no build: run `readladder rebuild {self.name}`.")
        return self.builds / name

    def point_to(self, build: Path) -> None:
        """Publish: all of the build reaches the disk before one rename makes it the current one."""
        for path in [*build.rglob("*"), build, self.builds]:
            sync(path, drive_cache=False)  # Writing the pointer empties it.
        write_atomically(self.pointer, build.name)

    def clear_builds(self, keep: Path | None) -> None:
        """Readers hold their build's files, so they finish undisturbed.

        Windows won't delete those files: they go with a later build.
        """
        for build in self.builds.glob("*"):
            if build != keep:
                shutil.rmtree(build, ignore_errors=True)
