"""Fitting `answers.json`: whether the window that reads best holds the answer."""

import random
import re

from benchmarks.fitting.regression import Example, fitted
from benchmarks.quality.answers import holds_answer, is_measured
from readladder.core.settings import SearchSettings
from readladder.ranker.cards.card import best_passages, reader_for
from readladder.ranker.search.candidates import find_candidates
from readladder.ranker.search.query import parse
from readladder.ranker.search.ranking import steps_for

_ASKED = 120  # questions of each kind
_FORMS = (
    "what are the symptoms of {}", "what causes {}", "how is {} treated", "how long does {} last",
    "how do you prevent {}", "how is {} diagnosed",
)  # fmt: skip


def fit(domains, stages):
    return {"answers": fitted([*examples(domains, stages)])}


def examples(domains, stages):
    """Half of WikiQA's questions, SQuAD's, and questions whose pages are gone."""
    wikiqa = domains.made("wikiqa", domains.data / "answers" / "wikiqa" / "corpus.jsonl")
    for row in domains.rows("answers/wikiqa/queries"):
        if not is_measured(row):
            yield from _read(wikiqa, row, ("WikiQA",))
    chance = random.Random(0)
    for name in "squad2-dev-half", "xquad-en":
        whole = next(each.domain for each in stages if each.subject.name == name)
        rows = [row for row in domains.rows(f"answers/{name}/queries") if row["answers"]]
        for row in chance.sample(rows, _ASKED):
            yield from _read(whole, row, ("SQuAD",))
    for subject, domain, kept in stages:
        if subject.name in ("NIH", "squad2-dev-half", "xquad-en", "sociology", "biology"):
            gone = [each.text for each in subject.queries if each.covered_by(kept) is False]
            for text in chance.sample(gone, min(_ASKED, len(gone))):
                yield from _read(domain, {"text": text, "answers": []}, ("uncovered",))
    yield from _of_one_form(
        domains, [each for each in stages if each.subject.name == "NIH"], chance
    )


def _of_one_form(domains, stages, chance):
    """Questions that differ only in their illness. A card is right if its page names that one."""
    rows = {row["id"]: row for row in domains.rows("domains/medicine-consumer")}
    names = sorted({row["title"].lower() for row in rows.values() if len(row["title"]) < 20})
    for _, domain, _ in stages[:3]:
        for name in chance.sample(names, _ASKED):
            asked = {"text": chance.choice(_FORMS).format(name)}

            def is_right(_, page, text, name=name):
                own = f"{rows[page]['title']} {text}".lower()
                return all(word[:5] in own for word in re.findall(r"\w+", name))

            yield from _read(domain, asked, ("forms",), is_right)


def _read(domain, row, group, is_right=holds_answer):
    build = domain.build
    if reader := reader_for(build, find_candidates(build, parse(row["text"], "en"))):
        for passage in best_passages(reader, SearchSettings(), None, steps_for(None, "near"))[:1]:
            page = build.catalog.head(build.catalog.page_of.item(passage.section)).id
            if (line := reader.best_line(passage)) is not None:
                label = is_right(row, page, passage.window.text)
                yield Example(reader.signals(passage, line), label, group)
