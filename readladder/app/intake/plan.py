"""What a change would do to the stored pages: old against new. Nothing here reads or writes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from readladder.app.intake.changes import Held
from readladder.core.page import Page
from readladder.indexer.identity.edits import Edit, carried_on, edit_between
from readladder.indexer.store.records import Record

_LOSSES = {
    Edit.UNRELATED: "unrelated text came instead",
    Edit.CUT_SHORT: "most of the text is gone",
}


@dataclass(frozen=True)
class Step:
    """What happens at one id."""

    old: Record | None
    new: Record | None
    part: int = 0  # the new page's place in its document, from 1; 0 if whole; a row's, from -1
    leaving: Page | None = None  # the old text, if it goes and can be read
    edit: Edit | None = None  # what the new text is to that
    successors: Sequence[str] = ()  # the new parts that have much of it


@dataclass(frozen=True)
class Loss:
    """Pages that would be retired, or replaced by unrelated text or by a small part."""

    origin: str
    pages: int
    cause: str
    sources: tuple[str, ...]  # those that it is part of, narrowest first; "" for none
    apply: Callable[[], object]
    suspect: bool = False  # It is held however small it is.


def plan(old: Sequence[Record], new: Sequence[Page], row: int = 0) -> list[Step]:
    """The steps that put a document's pages in place of its old ones, however cut."""
    before, after = {each.id: each for each in old}, {each.id: Record.of(each) for each in new}
    changed = (x for x in old if x.id not in after or after[x.id].digest != x.digest)
    leaving = {page.id: page for page in filter(None, map(Record.sound_page, changed))}
    recut = leaving and (old[1:] or new[1:] or not after.keys() & before.keys())
    heirs = dict(zip(leaving, carried_on([*leaving.values()], new), strict=True)) if recut else {}
    steps = []
    for place, page in enumerate(new, 1):
        left = leaving.get(page.id)
        steps.append(
            Step(
                before.get(page.id), after[page.id], place if new[1:] else -row, left,
                edit_between(left, page) if left else None, heirs.get(page.id, ()),
            )
        )  # fmt: skip
    return steps + [
        Step(each, None, 0, leaving.get(each.id), None, heirs.get(each.id, ()))
        for each in old
        if each.id not in after
    ]


def loss_in(old: Sequence[Record], new: Sequence[Page]) -> str | None:
    """Why it would be a loss to put these pages in place of the old ones, if it would."""
    if sorted(each.digest for each in old) == sorted(each.digest for each in new):
        return None
    pages = [*filter(None, map(Record.sound_page, old))]
    return _LOSSES.get(edit_between(_joined(pages), _joined(new))) if pages else None


def weigh(losses: list[Loss], totals: Mapping[str, int]) -> tuple[list[Loss], list[Held]]:
    """The losses that may go ahead, and those that are held, being much of one of their sources."""
    held = []
    for width in range(max((len(each.sources) for each in losses), default=0)):
        by_source: defaultdict[str, list[Loss]] = defaultdict(list)
        for loss in losses:
            by_source[loss.sources[width]].append(loss)
        losses = []
        for source, group in by_source.items():
            much = _is_bulk_loss(sum(loss.pages for loss in group), totals.get(source, 0))
            if taken := [loss for loss in group if much or loss.suspect]:
                held.append(_held(source, taken, totals))
            losses += [loss for loss in group if not (much or loss.suspect)]
    return losses, held


def _is_bulk_loss(lost: int, total: int) -> bool:
    """Over a third of a source, or all of it. A single page is never held back."""
    return total > 0 and (lost > max(2, total / 3) or lost >= max(2, total))


def _held(source: str, losses: list[Loss], totals: Mapping[str, int]) -> Held:
    causes = Counter[str]()
    for loss in losses:
        causes[loss.cause] += loss.pages
    pages = causes.total()
    return Held(source, pages, max(pages, totals.get(source, 0)), causes.most_common(1)[0][0])


def _joined(pages: Sequence[Page]) -> Page:
    return replace(pages[0], blocks=tuple(chain.from_iterable(page.blocks for page in pages)))
