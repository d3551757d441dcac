"""The stored pins, by the numbers that a build gives its pages and concepts."""

from readladder.core.concept import Concept
from readladder.core.page import page_key
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.store.database import Store
from readladder.ranker.levels.table import Pins


def pins_for(store: Store, catalog: Catalog, concepts: list[Concept]) -> Pins:
    """The pins that apply today. The others stay stored, in case their subject comes back."""
    pages = {catalog.number(page_key(page)): level for page, level in store.pins("page").items()}
    named = {name.casefold(): level for name, level in store.pins("concept").items()}
    return Pins(
        pages={number: level for number, level in pages.items() if number is not None},
        concepts={
            number: named[name.casefold()]
            for number, concept in enumerate(concepts)
            for name in reversed(concept.names)
            if name.casefold() in named
        },
    )
