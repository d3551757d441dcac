"""The formats that are text: from their bytes to their readers."""

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.plain import blocks_of, with_tabs
from readladder.text.decoding import decode


def read_web_page(document: Document, _: ReadingSettings) -> Draft:
    """A served page is read as a browser would. An editor saves one without changing its tag."""
    from w3lib.encoding import html_to_unicode

    from readladder.crawler.html.reader import read_html

    served = document.content_type
    markup = html_to_unicode(served, document.data)[1] if served else decode(document.data)
    return read_html(markup, document.location)


def read_text(document: Document, _: ReadingSettings) -> Draft:
    text = "\n".join(decode(document.data).splitlines())
    return Draft(list(map(DraftBlock.of, blocks_of(with_tabs(text)))))
