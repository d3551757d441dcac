"""How a text is set, where that may carry meaning: emphasis, wide gaps and stanzas."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from readladder.core.page import Emphasis, Kind
from readladder.crawler.draft import STRUCK_TEXT, DraftBlock

_SHOWN = re.compile(r"[^\s\ufdd0-\ufdef]")
_ALIGNED = 1000  # characters; to align a longer text that was rewritten takes too long
_VERSE = 80  # characters in a line

Stretch = tuple[int, int, Emphasis]


def with_emphasis(
    blocks: Iterable[DraftBlock], source: str, stretches: list[Stretch]
) -> Iterator[DraftBlock]:
    """The blocks were made from `source`, in which the `stretches` have their places.

    Spaces, bullets and formulas have changed since, so the two are matched by their characters.
    """
    source = STRUCK_TEXT.sub(lambda struck: " " * len(struck[0]), source)
    places = [each.start() for each in _SHOWN.finditer(source)]
    flags = {kind: bytearray(len(source) + 1) for _, _, kind in stretches}
    for start, end, kind in stretches:
        start, end = (end, end + 1) if kind is Emphasis.GAP else (start, end)
        flags[kind][start:end] = b"\1" * (end - start)
    packed = {kind: bytes(map(each.__getitem__, places)) for kind, each in flags.items()}
    letters, done = "".join(map(source.__getitem__, places)), 0
    for block in blocks:
        own = [each.start() for each in _SHOWN.finditer(block.text)]
        matches = _matches(letters, done, "".join(map(block.text.__getitem__, own)))
        done = max((start + length for start, _, length in matches), default=done)
        found: list[Stretch] = []
        for kind, stated in packed.items() if _takes_emphasis(block) else ():
            set_ = bytearray(len(own))
            for start, at, length in matches:
                set_[at : at + length] = stated[start : start + length]
            for run in re.finditer(b"\1" if kind is Emphasis.GAP else b"\1+", set_):
                start, end = own[run.start()], own[run.end() - 1] + 1
                if kind is not Emphasis.GAP:
                    found.append((start, end, kind))
                elif block.text[start - 1 : start] == " ":
                    found.append((start - 1, start, kind))
        yield block._replace(emphasis=tuple(sorted(found)))


def _takes_emphasis(block: DraftBlock) -> bool:
    return block.kind not in (Kind.HEADING, Kind.CODE) and not (block.cell and block.cell.header)


def _matches(letters: str, start: int, own: str) -> list[tuple[int, int, int]]:
    """Where stretches that both have start in each, and their lengths."""
    near = letters[start : start + 2 * len(own) + 20]
    if (at := near.find(own)) >= 0:
        return [(start + at, 0, len(own))]
    if len(own) > _ALIGNED:
        return []
    found = SequenceMatcher(None, near, own, autojunk=False).get_matching_blocks()
    return [(start + a, b, length) for a, b, length in found if length > 2]


def with_stanzas(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """Of the blocks that are `parted` from the one above, those stay so that follow a stanza."""
    kept, lines = [], 0
    for block in blocks:
        follows_stanza = lines > 1 and block.kind is Kind.PARAGRAPH
        kept.append(block._replace(parted=False) if block.parted and not follows_stanza else block)
        is_line = block.kind is Kind.PARAGRAPH and len(block.text) < _VERSE
        lines = (1 if block.parted else lines + 1) * is_line
    return kept
