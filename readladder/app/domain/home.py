"""The data folder, with the builds that this process has open."""

import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from readladder.app.storage.data_folder import DataFolder
from readladder.app.storage.folder import DomainFolder, folded_name
from readladder.core.errors import Busy, Damaged, NotFound, Remedy
from readladder.core.resources import open_file_limit
from readladder.indexer.manifest import Outdated
from readladder.indexer.store.class_code import ClassCode, class_code_in
from readladder.indexer.store.operator import Exclusions

if TYPE_CHECKING:
    from readladder.ranker.build import Build

_TICK = 2 * 10**9  # nanoseconds: within this, the coarsest file systems give two writes one time


class OperatorState(NamedTuple):
    """What readers' pages need of the operator's file."""

    title: str
    exclusions: Exclusions
    shares: frozenset[str]
    hidden_pictures: frozenset[str]  # digests
    unpictured: frozenset[str]  # the sources whose pictures are turned off
    class_code: ClassCode | None


class _Opened(NamedTuple):
    build: "Build"
    folder: DomainFolder
    stamp: object


@dataclass(frozen=True)
class Home(DataFolder):
    _opened: dict[str, _Opened] = field(default_factory=dict, init=False, repr=False)
    _read: dict[Path, tuple[object, OperatorState]] = field(
        default_factory=dict, init=False, repr=False
    )

    @classmethod
    def find(cls, config: Path | None = None, folder: Path | None = None) -> "Home":
        """The user's own data folder and settings, but for those that are named."""
        folder = (folder or _data_folder()).expanduser().absolute()
        if config is None and (folder / "config.toml").exists():
            config = folder / "config.toml"
        if config is None:
            return cls(folder)
        from readladder.app.domain.config import load_settings

        return cls(folder, load_settings(config), config.absolute())

    def names(self) -> list[str]:
        names = super().names()
        for gone in set(self._opened).difference(names):
            self.close(gone)
        return names

    def title(self, name: str) -> str:
        """What the operator calls the domain; its name if that is unknown or can't be read."""
        try:
            return self.operator_state(folder := self.place(name)).title or folder.name
        except (Damaged, NotFound):
            return folded_name(name)

    def operator_state(self, folder: DomainFolder) -> OperatorState:
        """As it is now. The file is read again only when it may have changed."""
        version, read = _version(file := folder.operator_file), self._read.get(file)
        if read and version and read[0] == version:
            return read[1]
        with self.operator(folder.name) as operator:
            found = OperatorState(
                operator.get("title", ""),
                operator.exclusions(),
                operator.shares(),
                frozenset(operator.get("hidden_pictures", ())),
                frozenset(operator.get("unpictured", ())),
                class_code_in(operator),
            )
        if read and read[1] == found:
            found = read[1]  # The same object compares quickly.
        settled = version and abs(time.time_ns() - version[1]) > _TICK
        self._read[file] = version if settled else None, found
        return found

    def build(self, name: str) -> "Build":
        """The domain's current build, without the pages that were hidden or blocked since.

        Ask for each request: it is reopened only when it changes.
        """
        opened = self._opened.get(folded_name(name))
        if opened and opened.stamp == self._stamp(opened.folder):
            return opened.build
        from readladder.ranker.opening import open_build

        self.close(name)
        # A build keeps one file open. Half of the files allowed are left for other things.
        for oldest in list(self._opened)[: -(open_file_limit() // 2)]:
            self.close(oldest)
        folder = self.domain(name)
        while (stamp := self._stamp(folder)) and (current := folder.current()):
            try:
                build = open_build(current, self.settings, stamp[1])
            except Damaged as error:
                if self._stamp(folder) == stamp and not self._upgraded(folder, error):
                    raise
            else:
                # A writer may have published, and begun to clear this build away, as it was opened.
                if self._stamp(folder) == stamp:
                    self._opened[folder.name] = _Opened(build, folder, stamp)
                    return build
        raise NotFound(f"{folder.name} has no build yet", Remedy.AWAIT_BUILD, folder.name)

    def close(self, name: str) -> None:
        """Let go of the domain's files, as soon as no reader is using them."""
        self._opened.pop(folded_name(name), None)

    def _stamp(self, folder: DomainFolder) -> tuple[object, Exclusions] | None:
        """Changes with each publication, hide and block. It is None until there is a build."""
        published = _version(folder.pointer)
        return (published, self.operator_state(folder).exclusions) if published else None

    def _upgraded(self, folder: DomainFolder, error: Damaged) -> bool:
        """Replace a build from an older release, if that is the fault and it may be done here."""
        outdated = isinstance(error.__cause__, Outdated)
        if not outdated or self.settings.web.read_only or not folder.store.exists():
            return False
        from readladder.app.builds.building import upgrade

        try:
            upgrade(self, folder.name)
        except (Busy, PermissionError):
            return False
        return True


def _version(file: Path) -> tuple[int, ...] | None:
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _data_folder() -> Path:
    if named := os.environ.get("READLADDER_DATA"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("readladder", appauthor=False)
