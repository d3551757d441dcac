"""Sentences that run through a displayed formula."""

from collections.abc import Iterable

from readladder.core.page import Block, Kind
from readladder.text.sentences import has_full_stop

_PROSE = (Kind.PARAGRAPH, Kind.ITEM)


def with_displays_in_place(blocks: Iterable[Block]) -> list[Block]:
    """The blocks with each displayed formula as prose, joined to the sentence that it is in."""
    groups: list[list[Block]] = []
    for block in blocks:
        before = groups[-1][-1] if groups else None
        if (
            before
            and groups[-1][0].kind in (*_PROSE, Kind.FORMULA)
            and (block.kind is Kind.FORMULA or _resumes(before, block))
            and not has_full_stop(before.text)
        ):
            groups[-1].append(block)
        else:
            groups.append([block])
    return list(map(_joined, groups))


def _resumes(before: Block, block: Block) -> bool:
    return before.kind is Kind.FORMULA and block.kind in _PROSE and block.text[:1].islower()


def _joined(group: list[Block]) -> Block:
    first = group[0]
    if len(group) == 1 and first.kind is not Kind.FORMULA:
        return first
    kind = Kind.PARAGRAPH if first.kind is Kind.FORMULA else first.kind
    return first._replace(kind=kind, text=" ".join(block.text for block in group))
