"""The labelled texts that the English model is fitted on, each placed on the scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from readladder.core.page import Page
from readladder.crawler.formats.jsonl import page_of, rows

CONSUMER_LEVEL = 3
RESEARCH_LEVEL = 7
NEWS_LEVELS = (2, 3, 4)  # OneStop's elementary, intermediate and advanced
ABSTRACTS = 400
# How much each corpus counts in a fit. Those with one level, or levels by judgement, count less.
CORPUS_WEIGHTS = {"math": 1.0, "biology": 1.0, "news": 0.4, "consumer": 0.25, "research": 0.35}


@dataclass(frozen=True, slots=True)
class GradedPage:
    page: Page
    level: float
    corpus: str  # math, biology, consumer, news or research
    publisher: str
    book: str
    open: bool  # whether its licence lets a shipped model be fitted on it


def read_examples(data: Path) -> list[GradedPage]:
    return [
        *_textbooks(data, "math"),
        *_textbooks(data, "biology"),
        *_others(data),
    ]


def _textbooks(data: Path, subject: str) -> Iterator[GradedPage]:
    for line, row in rows(data / "domains" / f"{subject}.jsonl"):
        # Siyavula appears under two names.
        publisher = row["publisher"].partition(" (")[0]
        page = page_of(row, f"{subject}-{line}")
        yield GradedPage(page, row["level"], subject, publisher, row["source"], row["open"])


def _others(data: Path) -> Iterator[GradedPage]:
    for line, row in rows(data / "domains" / "medicine-consumer.jsonl"):
        page = page_of(row, f"consumer-{line}")
        yield GradedPage(page, CONSUMER_LEVEL, "consumer", "NIH", row["source"], row["open"])
    for line, row in rows(data / "english" / "onestop.jsonl"):
        page, level = page_of(row, f"news-{line}"), NEWS_LEVELS[row["level"]]
        yield GradedPage(page, level, "news", "OneStop", "OneStopEnglish", row["open"])
    for line, row in islice(rows(data / "relevance" / "scifact" / "corpus.jsonl"), ABSTRACTS):
        page = page_of(row, f"research-{line}")
        yield GradedPage(page, RESEARCH_LEVEL, "research", "SciFact", "SciFact", open=True)
