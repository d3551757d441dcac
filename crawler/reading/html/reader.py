"""From HTML to a draft."""

from crawler.outcome import Reason
from crawler.reading.characters import tidy
from crawler.reading.draft import Draft, Skipped, words_in
from crawler.reading.html.clutter import remove_clutter
from crawler.reading.html.main_text import main_text
from crawler.reading.html.maths import macros_of, settled, write_formulas
from crawler.reading.html.metadata import best_title, metadata_of
from crawler.reading.html.notices import stand_in, without_consent
from crawler.reading.html.passages import with_displays_in_place
from crawler.reading.html.tree import parse, text_of
from crawler.reading.macros import defines

_SITE_LINKS = 5
_LEFT_OF_A_NOTICE = 25  # words: its heading and its buttons


def read_html(text: str, location: str) -> Draft:
    root = parse(text)
    metadata = metadata_of(root, location)
    if metadata.noindex:
        raise Skipped(Reason.NOINDEX, "its robots tag asks not to be indexed", metadata.links)
    write_formulas(root)
    macros = macros_of(root) if defines(text) else {}
    has_site = root.xpath("count(//a[@href])") >= _SITE_LINKS
    remove_clutter(root)
    headings = (tidy(settled(text_of(heading), macros)) for heading in root.iter("h1"))
    title = best_title(metadata, next(filter(None, headings), ""))
    found = main_text(root, macros, has_site)
    passages = without_consent(found)
    if len(passages) < len(found) and words_in(passages) < _LEFT_OF_A_NOTICE:
        raise Skipped(Reason.CONSENT_NOTICE, links=metadata.links)
    if reason := stand_in(metadata, passages, location):
        raise Skipped(reason, metadata.title[:80])
    passages = with_displays_in_place(passages)
    return Draft(passages, title, metadata.site, metadata.date, metadata.licence, metadata.links)
