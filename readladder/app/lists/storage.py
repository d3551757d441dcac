"""Lists on disk, a file each.

They lie beside the store and not in it: a job may hold the store for hours, and a read-only copy
of a domain has none.
"""

import logging
import re
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from readladder.app.domain.folder import DomainFolder
from readladder.app.domain.home import Home
from readladder.app.lists.records import ID_PATTERN, ReadingList
from readladder.core.errors import Damaged, NotFound
from readladder.core.files import retry_if_locked, write_atomically

log = logging.getLogger("readladder")

_NO_LIST = "There is no such reading list. Check the link, or ask whoever gave it to you."


def load_list(folder: DomainFolder, list_id: str) -> ReadingList:
    file = _file(folder, list_id)
    try:
        return ReadingList.model_validate_json(retry_if_locked(file.read_bytes))
    except FileNotFoundError:
        raise NotFound(_NO_LIST) from None
    except ValueError:
        raise Damaged(f"The reading list {file} is damaged: restore it, or delete it.") from None


def all_lists(folder: DomainFolder) -> list[ReadingList]:
    """The one that was changed last comes first. A damaged one is named in the log."""
    found = []
    for file in _shelf(folder).glob("*.json"):
        try:
            found.append(load_list(folder, file.stem))
        except NotFound:
            continue
        except Damaged as error:
            log.warning("%s", error)
    return sorted(found, key=lambda each: -each.changed)


def write_list(folder: DomainFolder, reading: ReadingList) -> None:
    _shelf(folder).mkdir(exist_ok=True)
    write_atomically(_file(folder, reading.id), reading.model_dump_json())


def save_list(folder: DomainFolder, reading: ReadingList) -> ReadingList:
    """Write a list that has just been made or changed."""
    write_list(folder, dated := reading.model_copy(update={"changed": time.time()}))
    return dated


def change_list(
    home: Home, domain: str, list_id: str, change: Callable[[ReadingList], ReadingList]
) -> ReadingList:
    folder = home.domain(domain)
    with _lock(home, folder):
        return save_list(folder, change(load_list(folder, list_id)))


def delete_list(home: Home, domain: str, list_id: str) -> None:
    folder = home.domain(domain)
    with _lock(home, folder):
        retry_if_locked(lambda: _file(folder, list_id).unlink(missing_ok=True))


def _shelf(folder: DomainFolder) -> Path:
    return folder.path / "lists"


def _file(folder: DomainFolder, list_id: str) -> Path:
    if not re.fullmatch(ID_PATTERN, list_id := list_id.lower()):  # Pupils type it from paper.
        raise NotFound(_NO_LIST)
    return _shelf(folder) / f"{list_id}.json"


def _lock(home: Home, folder: DomainFolder) -> FileLock:
    home.locks.mkdir(exist_ok=True)
    return FileLock(home.locks / f"{folder.name}.lists.lock")
