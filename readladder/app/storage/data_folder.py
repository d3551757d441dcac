"""The data folder and the settings: all that it takes to find a domain and to change it."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from readladder.app.storage.folder import DomainFolder, folded_name, is_name
from readladder.core.errors import Damaged, NotFound, Remedy
from readladder.core.messages import message
from readladder.core.settings import Settings
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.operator import Operator, open_operator


@dataclass(frozen=True)
class DataFolder:
    folder: Path
    settings: Settings = field(default_factory=Settings)
    config: Path | None = None  # the file that the settings came from
    executor: Executor | None = None  # in place of the one that the settings describe

    @property
    def domains(self) -> Path:
        return self.folder / "domains"

    @property
    def locks(self) -> Path:
        """Outside the domains' folders, so that a lock also covers making and removing one."""
        return self.folder / "locks"

    def names(self) -> list[str]:
        folders = map(DomainFolder, self.domains.glob("*"))
        return sorted(each.name for each in folders if is_name(each.name) and each.exists())

    def place(self, name: str) -> DomainFolder:
        """Where a domain of this name is, or would be."""
        return DomainFolder.named(self.domains, name)

    def domain(self, name: str) -> DomainFolder:
        if is_name(folded_name(name)) and (folder := self.place(name)).exists():
            return folder
        raise NoSuchDomain.among(name, self.names())

    def stored_domain(self, name: str) -> DomainFolder:
        folder = self.domain(name)
        if not folder.store.exists():
            raise Damaged(
                f"{folder.name} has a build but no store here, so it can only be searched: "
                f"change it where it was built, or restore {folder.store.name}."
            )
        return folder

    @contextmanager
    def store(self, name: str) -> Iterator[Store]:
        """The domain's store as it is at one moment, to read."""
        with open_store(self.stored_domain(name).store) as store, store.transaction():
            yield store

    @contextmanager
    def operator(self, name: str, write: bool = False) -> Iterator[Operator]:
        """One short transaction on the domain's hides, blocks, shares, lists and title."""
        folder = self.domain(name)
        create = write or (folder.store.exists() and not self.settings.web.read_only)
        read: list[Path] = []

        def begin(operator: Operator) -> None:
            if folder.store.exists():
                from readladder.indexer.store.side_files import fill

                with open_store(folder.store) as store:
                    read.extend(fill(operator, store, folder.path))

        with open_operator(folder.operator_file, begin, write, create) as operator:
            for file in read if folder.operator_file.exists() else ():
                with suppress(OSError):
                    file.rmdir() if file.is_dir() else file.unlink()
            yield operator


class NoSuchDomain(NotFound):
    """Its message names the domains that there are, which not every reader may know of."""

    name = ""

    @classmethod
    def among(cls, name: str, names: list[str]) -> "NoSuchDomain":
        asked, choice = repr(name[:80]), ", ".join(names)
        offer = message(
            "There is no domain %(name)s: choose from %(names)s.", name=asked, names=choice
        )
        error = cls(offer) if names else cls(f"There is no domain {asked}", Remedy.MAKE_DOMAIN)
        error.name = name
        return error
