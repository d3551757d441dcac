"""The data folder and the settings: where every command, server and program starts."""

import os
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from readladder.app.domain.folder import DomainFolder, folded_name, is_name
from readladder.core.errors import Busy, Damaged, NotFound
from readladder.core.resources import open_file_limit
from readladder.core.settings import Settings
from readladder.indexer.manifest import Outdated

if TYPE_CHECKING:
    from readladder.ranker.build import Build


@dataclass(frozen=True)
class Home:
    folder: Path
    settings: Settings = field(default_factory=Settings)
    config: Path | None = None  # the file that the settings came from
    executor: Executor | None = None  # in place of the one that the settings describe
    _opened: dict[str, tuple[object, "Build"]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def find(cls, config: Path | None = None, folder: Path | None = None) -> "Home":
        """The user's own data folder and settings, but for those that are named."""
        folder = (folder or _data_folder()).expanduser().absolute()
        if config is None and (folder / "config.toml").exists():
            config = folder / "config.toml"
        if config is None:
            return cls(folder)
        from readladder.app.config import load_settings

        return cls(folder, load_settings(config), config.absolute())

    @property
    def domains(self) -> Path:
        return self.folder / "domains"

    def names(self) -> list[str]:
        folders = map(DomainFolder, self.domains.glob("*"))
        names = sorted(each.name for each in folders if is_name(each.name) and each.exists())
        for gone in set(self._opened).difference(names):
            self.close(gone)
        return names

    def place(self, name: str) -> DomainFolder:
        """Where a domain of this name is, or would be."""
        return DomainFolder.named(self.domains, name)

    def domain(self, name: str) -> DomainFolder:
        if is_name(folded_name(name)) and (folder := self.place(name)).exists():
            return folder
        names = self.names()
        cure = f"choose from {', '.join(names)}" if names else "make one with `seed` or `add`"
        raise NotFound(f"There is no domain {name[:80]!r}: {cure}.")

    def stored_domain(self, name: str) -> DomainFolder:
        folder = self.domain(name)
        if not folder.store.exists():
            raise Damaged(
                f"{folder.name} has a build but no store here, so it can only be searched: "
                f"change it where it was built, or restore {folder.store.name}."
            )
        return folder

    def build(self, name: str) -> "Build":
        """The domain's current build. Ask for each request: it is reopened only when it changes."""
        stamp, build = self._opened.get(folded_name(name), (None, None))
        if build and stamp == _stamp(self.place(name).pointer):
            return build
        from readladder.app.domain.opening import open_build

        self.close(name)
        # A build keeps one file open. Half of the files allowed are left for other things.
        for oldest in list(self._opened)[: -(open_file_limit() // 2)]:
            self.close(oldest)
        folder = self.domain(name)
        pointer = folder.pointer
        while (stamp := _stamp(pointer)) and (current := folder.current()):
            try:
                build = open_build(current, self.settings)
            except Damaged as error:
                if _stamp(pointer) == stamp and not self._upgraded(folder, error):
                    raise
            else:
                # A writer may have published, and begun to clear this build away, as it was opened.
                if _stamp(pointer) == stamp:
                    self._opened[folder.name] = stamp, build
                    return build
        raise NotFound(
            f"{folder.name} has no build yet: wait for the change that is running, "
            f"or run `readladder rebuild {folder.name}`."
        )

    def close(self, name: str) -> None:
        """Let go of the domain's files, as soon as no reader is using them."""
        self._opened.pop(folded_name(name), None)

    def _upgraded(self, folder: DomainFolder, error: Damaged) -> bool:
        """Replace a build from an older release, if that is the fault and it may be done here."""
        outdated = isinstance(error.__cause__, Outdated)
        if not outdated or self.settings.web.read_only or not folder.store.exists():
            return False
        from readladder.app.building import upgrade

        try:
            upgrade(self, folder.name)
        except (Busy, PermissionError):
            return False
        return True


def _stamp(pointer: Path) -> tuple[int, int] | None:
    """Changes with each publication."""
    try:
        status = pointer.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def _data_folder() -> Path:
    if named := os.environ.get("READLADDER_DATA"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("readladder", appauthor=False)
