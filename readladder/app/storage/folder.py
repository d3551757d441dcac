"""A domain's place on disk: its store, its builds, and the pointer to the one that is served."""

import re
import shutil
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from readladder.core.errors import BadInput, Damaged, Remedy
from readladder.core.files import retry_if_locked, sync, write_atomically

_NAME = re.compile(r"[^\W_][\w-]{0,59}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_BUILD = re.compile(r"[0-9a-z-]+")
_AT_ONCE = 16  # files that are synced together, and so share the waits for the disk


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
    def operator_file(self) -> Path:
        return self.path / "operator.sqlite"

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
            raise Damaged(f"{self.pointer} names no build", Remedy.REBUILD, self.name)
        return self.builds / name

    def served(self) -> Path | None:
        """Like `current`, but a damaged pointer names no build."""
        try:
            return self.current()
        except Damaged:
            return None

    def point_to(self, build: Path) -> None:
        """Publish: all of the build reaches the disk before one rename makes it the current one."""
        # A file with two names is the last build's too. Writing the pointer empties the cache.
        new = [path for path in build.rglob("*") if path.is_dir() or path.stat().st_nlink == 1]
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            list(threads.map(partial(sync, drive_cache=False), [*new, build, self.builds]))
        write_atomically(self.pointer, build.name)

    def clear_builds(self, keep: Path | None) -> None:
        """Readers hold their build's files, so they finish undisturbed.

        Windows won't delete those files: they go with a later build.
        """
        for build in self.builds.glob("*"):
            if build != keep:
                shutil.rmtree(build, ignore_errors=True)
