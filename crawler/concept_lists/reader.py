"""Concept lists, as people save them: a term a line, a table, or the index of a book."""

import re
from collections.abc import Iterable
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.concept_lists.columns import table_entries
from readladder.crawler.concept_lists.entries import Entry, entries_of
from readladder.text.decoding import decode

LONGEST_TERM = 200  # characters

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x1f\x8b")
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around a list that was pasted from a chat
_MARKUP = re.compile(r'\s*(?:<!doctype|<html|<\?xml|\{\s*"|\[\s*["{])', re.IGNORECASE)


def read_concepts(path: Path, settings: ReadingSettings) -> list[Concept]:
    try:
        with path.open("rb") as file:
            data = file.read(settings.max_page_mb * MEGABYTE + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}; check the path") from error
    return parse_concepts(data, str(path), settings)


def parse_concepts(data: bytes, name: str, settings: ReadingSettings) -> list[Concept]:
    """The list's concepts, in order and without repeats. `name` is the file's, for messages."""
    if len(data) > settings.max_page_mb * MEGABYTE:
        raise OverLimit(
            f"{name} is over {settings.max_page_mb} MB; "
            "shorten the list, or raise reading.max_page_mb"
        )
    text = decode(data)
    if data.startswith(_NOT_TEXT) or "\0" in text or _MARKUP.match(text):
        raise BadInput(f"{name} is not a plain list; save it as CSV or text, a concept a line")
    lines = re.split(r"\r\n|\r|\n", _FENCE.sub("", text))
    too_many = OverLimit(
        f"{name} has over {settings.max_concepts:,} concepts; "
        "shorten the list, or raise reading.max_concepts"
    )
    # The count that matters comes after repeats are merged. This one makes a refusal quick.
    if max(len(lines) / 5, len(set(lines)) / 2) > settings.max_concepts + 20:
        raise too_many
    entries = table_entries(lines, name)
    concepts = _merged(entries_of(lines) if entries is None else entries, name)
    if len(concepts) > settings.max_concepts:
        raise too_many
    if not concepts:
        raise BadInput(f"{name} has no concepts; write one on each line")
    return concepts


def _merged(entries: Iterable[Entry], source: str) -> list[Concept]:
    """One concept for each name in any letter case. A name belongs to the first to claim it."""
    groups: list[list[str]] = []
    group_of: dict[str, list[str]] = {}
    heads: set[str] = set()
    for line, listed in entries:
        names = [name for name in listed if any(map(str.isalnum, name))]
        if not names:
            continue
        if max(map(len, names)) > LONGEST_TERM:
            raise BadInput(
                f"{source}, line {line}: a term is over {LONGEST_TERM} characters; "
                "write one concept on each line"
            )
        keys = [name.casefold() for name in names]
        # Two concepts may share an abbreviation, so a shared alias alone does not join them.
        known = keys[0] if keys[0] in group_of else next((k for k in keys if k in heads), None)
        if known is None:
            groups.append([])
            heads.add(keys[0])
        group = groups[-1] if known is None else group_of[known]
        for key, name in zip(keys, names, strict=True):
            if key not in group_of:
                group_of[key] = group
                group.append(name)
    return [Concept(name, tuple(aliases)) for name, *aliases in groups]
