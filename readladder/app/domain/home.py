"""The data folder and the settings: where every command, server and program starts."""

import os
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from readladder.app.domain.folder import DomainFolder, folded_name, is_name
from readladder.app.domain.withdrawals import Withdrawal, read_withdrawals, withdrawals_file
from readladder.core.errors import Busy, Damaged, NotFound
from readladder.core.resources import open_file_limit
from readladder.core.settings import Settings
from readladder.indexer.manifest import Outdated

if TYPE_CHECKING:
    from readladder.ranker.build import Build


class _Opened(NamedTuple):
    build: "Build"
    watched: tuple[Path, Path]
    stamp: object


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
        from readladder.app.domain.config import load_settings

        return cls(folder, load_settings(config), config.absolute())

    @property
    def domains(self) -> Path:
        return self.folder / "domains"

    @property
    def locks(self) -> Path:
        """Outside the domains' folders, so that a lock also covers making and removing one."""
        return self.folder / "locks"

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
        """The domain's current build, without the pages that were hidden or blocked since.

        Ask for each request: it is reopened only when it changes.
        """
        opened = self._opened.get(folded_name(name))
        if opened and opened.stamp == _stamp(*opened.watched):
            return opened.build
        from readladder.app.domain.opening import open_build

        self.close(name)
        # A build keeps one file open. Half of the files allowed are left for other things.
        for oldest in list(self._opened)[: -(open_file_limit() // 2)]:
            self.close(oldest)
        folder = self.domain(name)
        watched = folder.pointer, withdrawals_file(folder)
        while (stamp := _stamp(*watched)) and (current := folder.current()):
            try:
                build = _masked(open_build(current, self.settings), read_withdrawals(folder))
            except Damaged as error:
                if _stamp(*watched) == stamp and not self._upgraded(folder, error):
                    raise
            else:
                # A writer may have published, and begun to clear this build away, as it was opened.
                if _stamp(*watched) == stamp:
                    self._opened[folder.name] = _Opened(build, watched, stamp)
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
        from readladder.app.builds.building import upgrade

        try:
            upgrade(self, folder.name)
        except (Busy, PermissionError):
            return False
        return True


def _masked(build: "Build", withdrawals: list[Withdrawal]) -> "Build":
    if not (held := [each for each in withdrawals if each.holds_for(build.folder.name)]):
        return build
    from readladder.ranker.masking import without

    ids, hosts = ([x.subject for x in held if x.kind == kind] for kind in ("page", "host"))
    try:
        return without(build, ids, [bytes.fromhex(x.sketch) for x in held if x.sketch], hosts)
    except (FileNotFoundError, ValueError, KeyError) as error:
        name = build.manifest.domain
        raise Damaged(
            f"The build of {name} is damaged: run `readladder rebuild {name}`."
        ) from error


def _stamp(pointer: Path, withdrawals: Path) -> object:
    """Changes with each publication, hide and block. It is None until there is a build."""
    published = _version(pointer)
    return published and (published, _version(withdrawals))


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
