"""Filling a new operator's file: from its store, and from format 2's files beside that."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from readladder.core.errors import Damaged
from readladder.core.page import page_key
from readladder.indexer.identity.signatures import from_sketch, to_hex, without_format
from readladder.indexer.identity.sketches import REVISED, near_copies, resemblance, sketch
from readladder.indexer.store.database import Store
from readladder.indexer.store.migration import near_copies_in
from readladder.indexer.store.operator import Exclusions, Hide, Operator
from readladder.indexer.store.signing import stored_signatures

_FILES = ("TITLE", "withdrawn.json", "shared-originals.json")


def fill(operator: Operator, store: Store, folder: Path) -> list[Path]:
    """Returns the files and folders that are no longer needed.

    The store has the hides and blocks of its last build, so a lost file brings no page back.
    """
    operator.exclude(*Exclusions.unpacked(store.get("exclusions", {})))
    _withdrawals(operator, store, folder / "withdrawn.json")
    with suppress(FileNotFoundError):
        operator.set("title", (folder / "TITLE").read_text("utf-8", errors="replace"))
    with suppress(FileNotFoundError, ValueError, TypeError):
        operator.share([*map(str, json.loads((folder / "shared-originals.json").read_bytes()))])
    for file in folder.glob("lists/*.json"):
        content = file.read_text("utf-8", errors="replace")
        with suppress(ValueError, LookupError, TypeError):  # It is kept, and `check` names it.
            content = json.dumps(migrated_list(store, json.loads(content)))
        operator.put_list(file.stem, content)
    return [*(folder / name for name in _FILES), *folder.glob("lists/*.json"), folder / "lists"]


def migrated_list(store: Store, fields: dict[str, Any]) -> dict[str, Any]:
    """A reading list of format 2, with an identity in place of each item's id and sketch."""
    items = [{**item, "identity": _identity(store, item)} for item in fields["items"]]
    kept = [{k: v for k, v in item.items() if k not in ("page_id", "sketch")} for item in items]
    return {**fields, "items": kept}


def _identity(store: Store, item: dict[str, Any]) -> str:
    """That of the page with the item's text, or with an edit of it under its id or in its place."""
    page_id, own = item["page_id"], from_sketch(item["digest"], item["sketch"])["sketch"][0]
    same = sorted(store.ids_with_digest(item["digest"]), key=lambda each: each != page_id)
    record = store.page_record(page_id)
    if not same and record and (page := record.sound_page()):
        alike = resemblance(own, sketch(page))
        same = [page_id] if alike >= REVISED else []
    elif not same and _was_moved(store, page_id):
        for page in filter(None, (x.sound_page() for x in store.page_records(store.page_ids()))):
            same += [page.id] * bool(near_copies(own, sketch(page)))
    return (same and store.identities.of(same[0])) or page_key(page_id + item["digest"])


def _was_moved(store: Store, page_id: str) -> bool:
    """Whether it left otherwise than by the operator's word."""
    return any(x.id == page_id and x.reason != "removed" for x in store.history.entries())


def _withdrawals(operator: Operator, store: Store, file: Path) -> None:
    try:
        entries = [each for each in json.loads(file.read_bytes()) if each["stored_under"] is None]
        texts = {
            each["subject"]: from_sketch(each["digest"], each["sketch"])
            for each in entries
            if each["kind"] == "page"
        }
    except FileNotFoundError:
        return
    except (ValueError, LookupError, TypeError):
        raise Damaged(
            f"{file} can't be read: delete it, and repeat the latest hides and blocks."
        ) from None
    texts |= stored_signatures(store.db, near_copies_in(store.db, [*texts.values()]))
    operator.exclude(
        (Hide(page_key(x), to_hex(without_format(text)), x) for x, text in texts.items()),
        (each["subject"] for each in entries if each["kind"] == "host"),
    )
