"""From HTML to a draft."""

from readladder.crawler.draft import Draft, Skipped, words_in
from readladder.crawler.html.clutter import remove_clutter
from readladder.crawler.html.inline import write_inline
from readladder.crawler.html.main_text import main_text
from readladder.crawler.html.maths import macros_of, settled, write_formulas
from readladder.crawler.html.metadata import base_of, best_title, metadata_of
from readladder.crawler.html.notices import notice_reason, without_consent
from readladder.crawler.html.pictures import find_sources, remove_buttons
from readladder.crawler.html.styles import styles_of
from readladder.crawler.html.tree import parse, text_of
from readladder.crawler.html.visibility import keep_visible
from readladder.crawler.outcome import Reason
from readladder.crawler.urls import is_url
from readladder.text.characters import tidy
from readladder.text.tex.macros import defines

_SITE_LINKS = 5
_LEFT_OF_A_NOTICE = 25  # words: its heading and its buttons


def read_html(text: str, location: str) -> Draft:
    root = parse(text)
    metadata = metadata_of(root, location)
    if metadata.noindex and is_url(location):  # The tag speaks to crawlers, not to a file's owner.
        raise Skipped(Reason.NOINDEX, "its robots tag asks not to be indexed", metadata.links)
    write_formulas(root)
    find_sources(root, base_of(root, location))
    macros = macros_of(root) if defines(text) else {}
    has_site = root.xpath("count(//a[@href])") >= _SITE_LINKS
    styles = styles_of(root)
    keep_visible(root, styles)
    remove_clutter(root)
    remove_buttons(root, has_site)
    write_inline(root, styles)
    headings = (tidy(settled(text_of(heading), macros)) for heading in root.iter("h1"))
    title = best_title(metadata, next(filter(None, headings), ""))
    found = main_text(root, macros, has_site)
    blocks = without_consent(found)
    if len(blocks) < len(found) and words_in(blocks) < _LEFT_OF_A_NOTICE:
        raise Skipped(Reason.CONSENT_NOTICE, links=metadata.links)
    if reason := notice_reason(metadata, blocks, location):
        raise Skipped(reason, metadata.title[:80])
    return Draft(blocks, title, metadata.site, metadata.date, metadata.licence, metadata.links)
