"""Which pictures readers get: those of pages that they can open, unless the operator says not."""

from collections.abc import Sequence
from typing import NamedTuple

from readladder.app.domain.home import Home
from readladder.core.page import Block
from readladder.crawler.pictures.image import Image
from readladder.indexer.store.pictures import Kept
from readladder.indexer.store.source_names import from_sources

LEFT_OUT = Kept(None, None, None, "")
"""An ornament, or a picture that the operator has taken away. Neither is missed."""


class PagePictures(NamedTuple):
    kept: dict[str, Kept]  # by link; one that is not here has not been collected
    turned_off: bool = False


def pictures_of(home: Home, domain: str, page_id: str, blocks: Sequence[Block]) -> PagePictures:
    """Of a page that has these blocks. A page with no picture opens no file."""
    folder = home.domain(domain)
    if not (any(block.picture for block in blocks) and folder.store.exists()):
        return PagePictures({})
    state = home.operator_state(folder)
    with home.store(domain) as store:
        if from_sources(store, state.unpictured)(page_id):
            return PagePictures({}, True)
        kept = store.pictures.of_page(page_id)
    return PagePictures(
        {link: LEFT_OUT if e.digest in state.hidden_pictures else e for link, e in kept.items()}
    )


def shown_image(home: Home, domain: str, page_id: str, digest: str) -> Image | None:
    state = home.operator_state(folder := home.domain(domain))
    if digest in state.hidden_pictures or not folder.store.exists():
        return None
    with home.store(domain) as store:
        off = from_sources(store, state.unpictured)(page_id)
        return None if off else store.pictures.image(digest, page_id)
