"""The data folder and the settings: where every command, server and program starts."""

import os
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from readladder.app.domain.folder import DomainFolder, folded_name, is_name
from readladder.core.errors import Damaged, NotFound
from readladder.core.settings import Settings

if TYPE_CHECKING:
    from readladder.ranker.build import Build


class _Opened(NamedTuple):
    pointer: str
    stamp: tuple[int, int]
    build: "Build"


@dataclass(frozen=True)
class Home:
    folder: Path
    settings: Settings = field(default_factory=Settings)
    config: Path | None = None  # the file that the settings came from
    executor: Executor | None = None  # in place of the one that the settings describe
    _opened: dict[str, _Opened] = field(default_factory=dict, init=False, repr=False)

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
            self._opened.pop(gone, None)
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
        opened = self._opened.get(name) or self._opened.get(folded_name(name))
        if opened and opened.stamp == _stamp(opened.pointer):
            return opened.build
        from readladder.app.domain.opening import open_build

        self._opened.pop(folded_name(name), None)
        folder = self.domain(name)
        pointer = str(folder.pointer)
        while (stamp := _stamp(pointer)) and (current := folder.current()):
            try:
                build = open_build(current, self.settings)
            except Damaged:
                if _stamp(pointer) == stamp:
                    raise
            else:
                # A writer may have published, and begun to clear this build away, as it was opened.
                if _stamp(pointer) == stamp:
                    self._opened[folder.name] = _Opened(pointer, stamp, build)
                    return build
        raise NotFound(
            f"{folder.name} has no build yet: wait for the change that is running, "
            f"or run `readladder rebuild {folder.name}`."
        )


def _stamp(pointer: str) -> tuple[int, int] | None:
    """Changes with each publication. A Path here would cost as much as a whole search."""
    try:
        status = os.stat(pointer)  # noqa: PTH116
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def _data_folder() -> Path:
    if named := os.environ.get("READLADDER_DATA"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("readladder", appauthor=False)
