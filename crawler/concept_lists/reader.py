"""Concept lists, as people save them: a term a line, a table, a glossary or a book's index."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.concept_lists.columns import table_entries
from readladder.crawler.concept_lists.entries import Entry, entries_of, topic_entries
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.table import ZIP
from readladder.crawler.outcome import Reason
from readladder.text.decoding import decode

LONGEST_TERM = 200  # characters

_NOT_TEXT = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x1f\x8b")
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around a list that was pasted from a chat
_HTML = re.compile(
    r"\s*<(?:!doctype html|!--|\?xml[^>]*>\s*<(?:!doctype )?html|[a-z]\w*[\s>])", re.I
)
_MARKUP = re.compile(r'\s*(?:<!doctype|<\?xml|\{\s*"|\[\s*["{])', re.IGNORECASE)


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
    try:
        concepts = _merged(_entries(data, name, settings), name)
    except Skipped as skip:
        error = OverLimit if skip.reason is Reason.TOO_LARGE else BadInput
        raise error(f"{name}: {skip.detail or skip.reason}") from skip
    if len(concepts) > settings.max_concepts:
        raise _too_many(name, settings)
    if not concepts:
        raise BadInput(f"{name} has no concepts; write one on each line")
    return concepts


def list_text(data: bytes, name: str, settings: ReadingSettings) -> str:
    """A text that gives the same concepts as the file, for where only text can be kept."""
    if not data.startswith(ZIP):
        return decode(data)
    rows = (
        (each.name, "; ".join(each.aliases) + ";") for each in parse_concepts(data, name, settings)
    )
    csv.writer(text := io.StringIO(), delimiter="\t").writerows([("concept", "aliases"), *rows])
    return text.getvalue()


def _entries(data: bytes, name: str, settings: ReadingSettings) -> list[Entry]:
    """The kind of file is told by its contents, since an upload may have any name."""
    if data.startswith(ZIP) or _HTML.match(text := decode(data)):
        from readladder.crawler.concept_lists.documents import entries_in  # slow to import

        return entries_in(data, name, settings)
    if data.startswith(_NOT_TEXT) or "\0" in text or _MARKUP.match(text):
        raise BadInput(
            f"{name} is not a plain list; save it as CSV, .xlsx, .docx or text, a concept a line"
        )
    lines = re.split(r"\r\n|\r|\n", _FENCE.sub("", text))
    # The count that matters comes after repeats are merged. This one makes a refusal quick.
    if max(len(lines) / 5, len(set(lines)) / 2) > settings.max_concepts + 20:
        raise _too_many(name, settings)
    entries = topic_entries(lines) or table_entries(lines, name)
    return entries_of(lines) if entries is None else entries


def _too_many(name: str, settings: ReadingSettings) -> OverLimit:
    return OverLimit(
        f"{name} has over {settings.max_concepts:,} concepts; "
        "shorten the list, or raise reading.max_concepts"
    )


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
