"""Texts from outside any domain: those to be rated, and those that a user's model learns from."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from readladder.app.domain.home import Home
from readladder.app.domain.writer import check_language, writing
from readladder.core.errors import BadInput, OverLimit
from readladder.core.page import Page
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.core.tasks import Progress, silent
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.files import check_file, contents, local_files
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.outcome import Outcome, Reason
from readladder.ranker.answers.rating import Rater
from readladder.ranker.models.classifier.model import load_classifier
from readladder.ranker.models.classifier.stored import read_classifier
from readladder.ranker.training.labelled import Labelled
from readladder.text.foreign import LANGUAGES

Notify = Callable[[str], None]

STANDARD_INPUT = "standard input"


def rater_for(home: Home, domain: str | None, language: str | None, model: Path | None) -> Rater:
    """The language is the domain's or the model's. Without either, it is English unless named."""
    check_language(language)
    if domain is not None and model:
        raise BadInput("A domain is rated by its own model: give --domain or --model, not both.")
    build = None if domain is None else home.build(domain)
    classifier = read_classifier(model) if model else None
    own = build.manifest.language if build else classifier.language if classifier else None
    if own and language and language != own:
        raise BadInput(
            f"{domain or model} is for {LANGUAGES[own]}, not {LANGUAGES[language]}: "
            "leave out --language."
        )
    data = classifier.data() if classifier else None
    return Rater.of(own or language or "en", build, home.settings.classifiers, data)


def pages_to_rate(source: str, home: Home, notify: Notify) -> Iterable[Page]:
    """The pages at a path or a URL, or on standard input if the source is "-" or empty."""
    settings = home.settings.reading
    if "://" in source:
        from readladder.app.crawl.crawling import fetch_page

        return [fetch_page(source, home)]
    if source not in ("", "-"):
        return _pages_at(Path(source), settings, notify)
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
        raise BadInput(f"{_cause(page)}. Or give the file's name in place of its contents.")
    return [page]


def read_folders(easy: Path, hard: Path, settings: ReadingSettings, notify: Notify) -> Labelled:
    """Files of one name in both folders are taken for versions of one text, and share a fold."""
    first, second = (folder.expanduser().resolve() for folder in (easy, hard))
    if first.is_relative_to(second) or second.is_relative_to(first):
        raise BadInput(f"{easy} and {hard} hold the same texts: give two separate folders.")
    classes = [list(_pages_at(folder, settings, notify)) for folder in (easy, hard)]
    pages = (*classes[0], *classes[1])
    return Labelled(
        pages,
        np.repeat([0.0, 1.0], [len(each) for each in classes]),
        tuple({"pair": page.path and str(Path(page.path).with_suffix(""))} for page in pages),
    )


def use_model(home: Home, domain: str, model: Path | None, progress: Progress = silent) -> None:
    """Keep a copy of the model in the domain, and rate its pages again. None is the shipped one."""
    from readladder.app.building import publish

    data = read_classifier(model).data() if model else None
    with writing(home, domain, progress=progress) as writer:
        if data:
            load_classifier(writer.language, data, home.settings.classifiers)  # Refuses a misfit.
        before = writer.store.get("model")
        writer.store.set("model", data)
        try:
            publish(writer)
        except Exception:
            writer.store.set("model", before)
            raise


def _pages_at(source: Path, settings: ReadingSettings, notify: Notify) -> Iterator[Page]:
    """What can't be read is passed over with a note, unless that leaves nothing."""
    path, found, skipped = source.expanduser(), False, list[str]()
    if not path.exists():
        raise BadInput(f"There is no file or folder {source}: check the path.")
    for file in local_files(path):
        if not path.is_dir():
            check_file(file, settings)
        for item in contents(file, settings):
            if isinstance(item, Sitemap):
                item = Outcome(str(file.location), Reason.LISTING)
            elif isinstance(item, Document):
                item = _as_one_page(item, settings)
            if isinstance(item, Page):
                found = True
                yield item
            else:
                skipped.append(_cause(item))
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


def _cause(outcome: Outcome) -> str:
    return ": ".join(filter(None, [outcome.location, outcome.reason, outcome.detail.rstrip(".")]))
