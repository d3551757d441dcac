"""The stored pins, by the numbers that a build gives its pages and concepts."""

from readladder.core.concept import Concept
from readladder.core.page import page_key
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.store.database import Store
from readladder.indexer.store.groups import Group
from readladder.ranker.levels.table import GroupPin, Pins


def pins_for(store: Store, catalog: Catalog, concepts: list[Concept]) -> Pins:
    """The pins that apply today. The others stay stored, in case their subject comes back."""
    pages = {catalog.number(page_key(page)): level for page, level in store.page_pins().items()}
    named = {name.casefold(): level for name, level in store.pins("concept").items()}
    return Pins(
        pages={number: level for number, level in pages.items() if number is not None},
        concepts={
            number: named[name.casefold()]
            for number, concept in enumerate(concepts)
            for name in reversed(concept.names)
            if name.casefold() in named
        },
        groups=[
            GroupPin(_numbers(catalog, ids), group.level) for group, ids in groups_of(store).items()
        ],
    )


def prerequisites_for(store: Store, matcher: ConceptMatcher) -> list[tuple[int, int, bool]]:
    """Each concept, another, and whether the operator says that the one needs the other."""
    stored = store.get("prerequisites", [])
    found = ((matcher.find(name), matcher.find(first), needed) for name, first, needed in stored)
    return [(a, b, needed) for a, b, needed in found if a is not None and b is not None and a != b]


def groups_of(store: Store) -> dict[Group, list[str]]:
    """Each group's pages. A page that is in none joins the narrowest open one that covers it."""
    groups = {group.number: group for group in store.groups.all()}
    members = store.groups.members()
    narrowest = sorted((x for x in groups.values() if x.open), key=lambda group: -len(group.name))
    pages: dict[Group, list[str]] = {group: [] for group in groups.values()}
    for page in store.page_origins() if groups else ():
        covering = (group for group in narrowest if page.is_within(group.name))
        if group := groups.get(members.get(page.id, 0)) or next(covering, None):
            pages[group].append(page.id)
    return pages


def _numbers(catalog: Catalog, ids: list[str]) -> list[int]:
    numbers = (catalog.number(page_key(page_id)) for page_id in ids)
    return sorted(number for number in numbers if number is not None)
