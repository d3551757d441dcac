"""How a command that changes pages ends, and what its job says of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from readladder.app.builds import building
from readladder.app.copies import copies, versions
from readladder.app.crawl.visits import session_for
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.rereading import reread
from readladder.app.pictures.collecting import collect_pictures
from readladder.app.storage.identities import settle_identities
from readladder.crawler.formats.stamps import awaits_ocr
from readladder.crawler.seeding.ending import Cause, Shortfall

_LISTED = 50  # of each list in a job's `changes`


def conclude(
    home: Home,
    keeper: Keeper,
    given: Iterable[str] = (),
    fresh: bool = False,
    fetch: bool = False,
    uploads: Mapping[str, Path] | None = None,
    urls: Sequence[str] | None = None,
) -> Changes:
    """Publish, collect the pictures, and note the copies and the versions among the new pages.

    Pictures come from `uploads` too, and from the web if the `urls` that were named are given.
    """
    changes, writer, ids = keeper.changes, keeper.writer, {*keeper.written, *given}
    changes.hidden = sorted({*changes.hidden, *settle_identities(writer)})
    changes.change = keeper.store.history.made
    built = building.publish(writer, fresh, fetch=fetch)
    connect = None if urls is None else partial(session_for, writer, urls)
    changes.missing_pictures = collect_pictures(writer, uploads, connect)
    read = ((page_id, keeper.store.originals.provenance(page_id)) for page_id in sorted(ids))
    if unread := [page_id for page_id, each in read if each and awaits_ocr(each.stamp)]:
        reread(writer, again := Keeper(writer), unread)
        if again.written:
            ids.update(again.written)
            building.publish(writer)
            changes.missing_pictures += collect_pictures(writer, uploads)
    if built and ids:
        changes.copies = copies(home, writer.folder.name, ids)
        changes.versions = [*islice(versions(home, writer.folder.name, ids), _LISTED)]
    return changes


def summary_of(changes: Changes) -> dict[str, Any]:
    """A job's fields. Long lists are cut, and `counts` has their whole lengths."""
    fields = asdict(changes)
    del fields["reasons"]
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    fields |= {name: value[:_LISTED] for name, value in lists.items()}
    fields["counts"] = {name: len(value) for name, value in lists.items()}
    failed = sum(outcome.reason.transient for outcome in changes.skipped)
    shortfalls = [Shortfall(Cause.BUDGET_SPENT, 0)] * changes.budget_spent
    shortfalls += [Shortfall(Cause.PAGES_FAILED, failed)] * bool(failed)
    return {"changes": fields, "shortfalls": shortfalls}
