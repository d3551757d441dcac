"""Lists in the operator's file, where they can be saved while a job holds the store."""

import re
import time
from collections.abc import Callable

from readladder.app.domain.home import Home
from readladder.core.errors import Damaged, NotFound
from readladder.core.messages import message
from readladder.indexer.store.operator import Operator
from readladder.ranker.lists.records import ID_PATTERN, ReadingList


def load_list(home: Home, domain: str, list_id: str) -> ReadingList:
    with home.operator(domain) as operator:
        return _loaded(operator, list_id)


def all_lists(home: Home, domain: str) -> list[ReadingList]:
    """The one that was changed last comes first. Damaged ones are left out."""
    return sorted(filter(None, _lists(home, domain).values()), key=lambda each: -each.changed)


def damaged_lists(home: Home, domain: str) -> list[str]:
    return [list_id for list_id, reading in _lists(home, domain).items() if not reading]


def save_list(home: Home, domain: str, reading: ReadingList) -> ReadingList:
    """Write a list that has just been made."""
    with home.operator(domain, write=True) as operator:
        return _saved(operator, reading)


def change_list(
    home: Home, domain: str, list_id: str, change: Callable[[ReadingList], ReadingList]
) -> ReadingList:
    with home.operator(domain, write=True) as operator:
        return _saved(operator, change(_loaded(operator, list_id)))


def delete_list(home: Home, domain: str, list_id: str) -> None:
    with home.operator(domain, write=True) as operator:
        operator.remove_list(list_id.lower())


def _lists(home: Home, domain: str) -> dict[str, ReadingList | None]:
    with home.operator(domain) as operator:
        return {list_id: _parsed(content) for list_id, content in operator.lists().items()}


def _loaded(operator: Operator, list_id: str) -> ReadingList:
    list_id = list_id.lower()  # Pupils type it from paper.
    if not (found := re.fullmatch(ID_PATTERN, list_id) and operator.lists(list_id)):
        raise NotFound(
            message("There is no such reading list. Check the link, or ask whoever gave it to you.")
        )
    if not (reading := _parsed(found[list_id])):
        raise Damaged(f"The reading list {list_id} is damaged: open Lists, and delete it.")
    return reading


def _saved(operator: Operator, reading: ReadingList) -> ReadingList:
    dated = reading.model_copy(update={"changed": time.time()})
    operator.put_list(dated.id, dated.model_dump_json())
    return dated


def _parsed(content: str) -> ReadingList | None:
    try:
        return ReadingList.model_validate_json(content)
    except ValueError:
        return None
