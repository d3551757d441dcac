"""Why a page has its level."""

import math
from collections import Counter

from readladder.core.method_names import FROM_FLESCH
from readladder.core.page import Page
from readladder.core.scale import reported
from readladder.core.settings import ClassifierSettings
from readladder.ranker.build import Build
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.ranges import level_range
from readladder.ranker.models.interface import load_model
from readladder.ranker.results import Explanation, Factor
from readladder.text.characters import tidy
from readladder.text.frequency import UNKNOWN, zipf
from readladder.text.languages import unread
from readladder.text.prose import Prose, prose_of, punctuated, why_unrated
from readladder.text.tex.formulas import plain
from readladder.text.words import stem

_CONCEPTS = _WORDS = 8
_RARE = 3.6  # a Zipf value
_SHORT_WORD = 4  # letters; most rare words that are no longer are symbols or abbreviations
_LONG, _QUOTED = 20, 600  # words, and characters


def explain(build: Build, key: str, classifier_settings: ClassifierSettings) -> Explanation:
    """The page's hardest concepts, the features of its language that count most, and its range."""
    number = build.page_number(key)
    page, summary = build.catalog[number], build.page_summary(number)
    language = build.language_of(number)
    prose = prose_of(page, language)
    factors: tuple[Factor, ...] = ()
    if summary.language_level is not None:
        data = build.model_data if language == build.manifest.language else None
        factors = load_model(language, data, classifier_settings).factors(page)
    return Explanation(
        summary,
        build.graph.hardest(number, limit=_CONCEPTS),
        factors,
        (unread(summary.language) or why_unrated(prose, language))
        if summary.level is None
        else None,
        *certainty_of(build, number, len(prose.words)),
        group_level=reported(build.levels.group_level[number]),
        hardest_words=_hardest_words(prose),
        long_sentence=_long_sentence(page, prose),
    )


def _hardest_words(prose: Prose) -> tuple[str, ...]:
    """Rare words, the rarest first. A name is none, nor is a lone word that may be a misprint."""
    counts = Counter(word for word in prose.words if _is_plain(word))
    rarity = {word: zipf(word, prose.language) for word in counts if len(word) > _SHORT_WORD}
    rare = [
        w for w, value in rarity.items() if value < _RARE and (value > UNKNOWN or counts[w] > 1)
    ]
    by_stem = {stem(word, prose.language): word for word in sorted(rare, key=counts.__getitem__)}
    return tuple(sorted(by_stem.values(), key=lambda word: (rarity[word], word))[:_WORDS])


def _is_plain(word: str) -> bool:
    return word == word.lower() and not set(word) & set("'-.")


def _long_sentence(page: Page, prose: Prose) -> str | None:
    """Of those that stand whole in one block: not a list, nor the scraps around a lost formula."""
    text = "\n".join(tidy(block.text) for block in page.blocks)
    whole = [
        (len(prose.sentence_words[number]), sentence)
        for number in punctuated(prose)
        if len(prose.sentence_words[number]) >= _LONG
        and len(sentence := prose.sentences[number]) <= _QUOTED
        and not sentence[0].islower()
        and sentence.endswith((".", "?", "!", "؟", "।"))
        and sentence in text
    ]
    return plain(max(whole)[1]) if whole else None


def certainty_of(build: Build, number: int, words: int) -> tuple[tuple[float, float] | None, float]:
    """A page's range, and how far its source moved it. Only an estimate of ours has either."""
    levels = build.levels
    by_company = float(levels.by_company[number])
    published = Calibration.unpacked(levels.calibration).method in FROM_FLESCH
    if published or levels.pinned[number] or math.isnan(by_company):
        return None, 0.0
    told = not math.isnan(levels.group_level[number])
    found = level_range(
        float(levels.level[number]),
        words,
        float(levels.steadiness[number]),
        told,
        build.language_of(number),
    )
    return found, round(by_company, 2)
