"""Hides and blocks that the served build may not know of yet.

The store belongs to the domain's one writer, who may hold it for hours. So a hide or a block is
first written to a small file beside it, which readers and crawls obey at once. The writer copies
it into the store, and the entry lapses with the next build.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from readladder.app.domain.folder import DomainFolder
from readladder.core.errors import Damaged
from readladder.core.files import retry_if_locked, write_atomically


@dataclass(frozen=True)
class Withdrawal:
    kind: str  # "page" or "host"
    subject: str  # a page's id, or a host
    # Of a page's text, by which its copies are known
    digest: str = ""
    sketch: str = ""
    stored_under: str | None = None  # the build that was served when the store took it in

    def holds_for(self, build: str) -> bool:
        return self.stored_under in (None, build)


def withdrawals_file(folder: DomainFolder) -> Path:
    return folder.path / "withdrawn.json"


def read_withdrawals(folder: DomainFolder) -> list[Withdrawal]:
    path = withdrawals_file(folder)
    try:
        return [Withdrawal(**entry) for entry in json.loads(retry_if_locked(path.read_bytes))]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError):
        raise Damaged(
            f"{path} can't be read: delete it, rebuild {folder.name}, "
            "and repeat the latest hides and blocks."
        ) from None


def unstored(folder: DomainFolder, kind: str) -> list[str]:
    """The pages or hosts that the store lacks. Ask before reading it, or one may slip between."""
    entries = read_withdrawals(folder)
    return [each.subject for each in entries if each.kind == kind and each.stored_under is None]


@contextmanager
def editing_withdrawals(folder: DomainFolder, locks: Path) -> Iterator[list[Withdrawal]]:
    """The list, to change in place. It is saved if the block succeeds."""
    from filelock import FileLock

    locks.mkdir(parents=True, exist_ok=True)
    with FileLock(locks / f"{folder.name}.withdrawn.lock"):
        before = read_withdrawals(folder)
        yield (entries := list(before))
        if entries != before:
            write_atomically(withdrawals_file(folder), json.dumps([*map(asdict, entries)]))
