"""Texts from outside any domain, and the models to rate them with."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput, OverLimit
from readladder.core.page import Page
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.files import checked_source, contents, local_files
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.outcome import Outcome, Reason
from readladder.ranker.answers.rating import Rater
from readladder.ranker.models.classifier.stored import read_classifier
from readladder.text.languages import LANGUAGES, check_language

Notify = Callable[[str], None]

STANDARD_INPUT = "standard input"


def rater_for(home: Home, domain: str | None, language: str | None, model: Path | None) -> Rater:
    """Each text is rated in its own language, unless a language or a model is named."""
    check_language(language)
    if domain is not None and model:
        raise BadInput("A domain is rated by its own model: give --domain or --model, not both.")
    build = None if domain is None else home.build(domain)
    classifier = read_classifier(model) if model else None
    own = build.manifest.language if build else classifier.language if classifier else None
    if own and language and language != own:
        raise BadInput(
            f"{domain or model} is for {LANGUAGES[own].name}, not {LANGUAGES[language].name}: "
            "leave out --language."
        )
    data = classifier.data() if classifier else None
    rater = Rater.of(own or language or "en", build, home.settings.classifiers, data)
    return replace(rater, is_told=bool(language or model))


def pages_to_rate(source: str, home: Home, notify: Notify) -> Iterable[Page]:
    """The pages at a path or a URL, or on standard input if the source is "-" or empty."""
    settings = home.settings.reading
    if "://" in source:
        from readladder.app.crawl.crawling import fetch_page

        return [fetch_page(source, home)]
    if source not in ("", "-"):
        return pages_at(Path(source), settings, notify)
    if not source and sys.stdin.isatty():
        raise BadInput("There is nothing to rate: name a file or a URL, or pipe a text in.")
    data = sys.stdin.buffer.read(settings.max_page_mb * MEGABYTE + 1)
    if len(data) > settings.max_page_mb * MEGABYTE:
        raise OverLimit(
            f"The input is over {settings.max_page_mb} MB: "
            "rate a part of it, or raise reading.max_page_mb."
        )
    page = _as_one_page(Document(STANDARD_INPUT, data), settings)
    if isinstance(page, Outcome):
        raise BadInput(f"{page}. Or give the file's name in place of its contents.")
    return [page]


def pages_at(source: Path, settings: ReadingSettings, notify: Notify) -> Iterator[Page]:
    """What can't be read is passed over with a note, unless that leaves nothing."""
    checked_source(source, settings)
    found, skipped = False, list[str]()
    for file in local_files(source.expanduser()):
        for item in contents(file, settings):
            if isinstance(item, Sitemap):
                item = Outcome(str(file.location), Reason.LISTING)
            elif isinstance(item, Document):
                item = _as_one_page(item, settings)
            if isinstance(item, Page):
                found = True
                yield item
            else:
                skipped.append(str(item))
    if not found:
        raise BadInput(f"{skipped[0]}." if skipped else f"{source} holds no text: check the path.")
    for cause in skipped:
        notify(f"Skipped {cause}.")


def _as_one_page(document: Document, settings: ReadingSettings) -> Page | Outcome:
    """A long PDF is read in parts, but is one text. An empty one is a text too, and unrated."""
    reading = read_document(document, settings)
    if reading.pages:
        blocks = tuple(block for page in reading.pages for block in page.blocks)
        return replace(reading.pages[0], id=document.location, blocks=blocks)
    if reading.outcome.reason in (Reason.NO_TEXT, Reason.ERROR_PAGE):
        return Page(document.location, "", (), path=document.path)
    return reading.outcome
