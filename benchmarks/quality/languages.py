"""Other languages: levels from a model that has seen neither the language nor the source; XQuAD."""

import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks.quality.search import judged_queries, mean_ndcg
from benchmarks.quality.thinning import judged, without
from readladder.ranker.metrics.ranking import pairwise_accuracy, spearman
from readladder.ranker.models.general import GeneralModel, features_of
from readladder.ranker.training import general_model
from readladder.ranker.training.english_corpora import read_examples
from readladder.text.languages import LANGUAGES, name_of
from readladder.text.prose import prose_from

TWINS = {
    "German encyclopedias": "de/lexica",
    "German web pages": "de/deplain-web",
    "Italian": "it/s-itaist",
}
GRADED = {
    "Portuguese school stages": "pt/school-stages",
    "Russian grades": "ru/plainrussian",
    "French children's books": "fr/litterature-jeunesse",
    "Arabic grades": "ar/dares",
}
XQUAD = "es", "de", "ar"
_ENGLISH_SAMPLE = 4  # The quick figures are fitted on one English example in so many.


@cache
def _corpora(data, sample):
    """Without the English OpenStax books, whose translations are among the figures."""
    examples = [each for each in read_examples(data) if "OpenStax" not in each.publisher]
    examples = [each for at, each in enumerate(examples) if each.pair or not at % sample]
    return [*general_model.english_corpora(examples), *general_model.other_corpora(data)]


def unseen(domains, language, sample=1):
    kept = [each for each in _corpora(domains.data, sample) if each.language != language]
    return general_model.fit(kept, language)


def shown_levels(domains, name, sample=1):
    """Each row with the level that it has in a domain of its set, with no source names."""
    rows, language = domains.rows(f"languages/{name}"), name[:2]
    unnamed = [{key: row[key] for key in ("id", "title", "text")} for row in rows]
    model = unseen(domains, language, sample)
    with patch.object(GeneralModel, "shipped", lambda code: replace(model, language=code)):
        domain = domains.made(name.replace("/", "-"), unnamed, meaning=False, language=language)
    levels = {page.id: page.level for page in domain.pages()}
    return [(row, levels[row["id"]]) for row in rows if levels.get(row["id"])]


def in_order(rated):
    """The share of twins, or else of all pairs with different labels, that are in order."""
    if "pair" not in rated[0][0]:
        return pairwise_accuracy(*np.array([(row["level"], level) for row, level in rated]).T)
    twins = defaultdict(list)
    for row, level in rated:
        twins[row["pair"]].append((row["level"], level))
    pairs = (pair for each in twins.values() for pair in permutations(each, 2))
    return fmean(easy[1] < hard[1] for easy, hard in pairs if easy[0] < hard[0])


def languages(domains):
    """The quick figures."""
    for title in "German web pages", "Russian grades":
        rated = shown_levels(domains, (TWINS | GRADED)[title], _ENGLISH_SAMPLE)
        yield f"In order, quickly fitted: {title}", in_order(rated)
    for code in XQUAD:
        folder = f"answers/xquad-{code}"
        rows = domains.rows(f"{folder}/corpus")
        domain = domains.made(f"xquad-{code}-words", rows, meaning=False, language=code)
        found = mean_ndcg(domain, judged_queries(domains, folder))
        yield f"nDCG@10 by words: XQuAD, {name_of(code)}", found
        yield from _called_good(domains, code, domain, rows)
        ratios = [_seconds(domains, code) / _seconds(domains, "en") for _ in range(3)]
        yield f"A reply's time against English: {name_of(code)}", np.median(ratios)


def _called_good(domains, code, domain, rows):
    """Questions on the held-out articles; then in a domain of the others."""
    asked = xquad_questions(domains, code, [row for row in rows if is_held_out(row["_id"])])[::2]
    others = [row for row in rows if not is_held_out(row["_id"])]
    thinned = domains.made(f"xquad-{code}-thinned", others, meaning=False, language=code)
    for title, each in ("covered", domain), ("uncovered", thinned):
        good = fmean(each.search(x.text, limit=0).coverage == "good" for x in asked)
        yield f"Called good by words, of the {title}: XQuAD, {name_of(code)}", good


def _seconds(domains, code):
    """The processor's time for a sample of the questions, by words."""
    rows = domains.rows(f"answers/xquad-{code}/corpus")
    domain = domains.made(f"xquad-{code}-words", rows, meaning=False, language=code)
    queries = domains.rows(f"answers/xquad-{code}/queries")[::8]
    began = time.process_time()
    for row in queries:
        domain.search(row["text"], 3)
    return time.process_time() - began


def language_levels(domains):
    for title, name in (TWINS | GRADED).items():
        yield f"In order: {title}", in_order(shown_levels(domains, name))
    for kind in "storybooks", "openstax":
        for file in sorted(domains.data.glob(f"languages/*/{kind}.jsonl")):
            if (code := file.parent.name) in LANGUAGES:
                levels = [level for _, level in shown_levels(domains, f"{code}/{kind}")]
                yield f"Median level: {kind}, {name_of(code)}", np.median(levels)
    for code in "fr", "ru", "ar", "hi":
        rows = domains.rows(f"languages/{code}/readme-sentences")
        texts = [(row["level"], prose_from([row["text"]], code)) for row in rows]
        texts = [(label, prose) for label, prose in texts if sum(len(x) > 1 for x in prose.words)]
        truth, words = np.array([(label, len(prose.words)) for label, prose in texts]).T
        levels = unseen(domains, code).levels(np.array([features_of(each) for _, each in texts]))
        yield f"Sentences in {name_of(code)}: agreement", spearman(truth, levels)
        yield f"Sentences in {name_of(code)}: agreement of length alone", spearman(truth, words)


def is_held_out(page):
    """Coverage in and across other languages is fitted on XQuAD's other articles."""
    return bool(int(page.partition("-")[0]) % 2)


def xquad_questions(domains, code, rows):
    """Those on these pages. Each is uncovered only once its whole article is gone."""
    articles = defaultdict(set)
    for row in rows:
        articles[row["_id"].partition("-")[0]].add(row["_id"])
    asked = judged(domains, f"answers/xquad-{code}")
    found = ((each, articles[min(each.relevant).partition("-")[0]]) for each in asked)
    return [each._replace(related=frozenset(pages)) for each, pages in found if pages]


def across_languages(domains):
    """Questions on the held-out articles, among all the English pages; then without theirs."""
    rows = domains.rows("answers/xquad-en/corpus")
    domain = domains.made("xquad-multilingual", rows, multilingual=True)
    gone = {row["_id"] for row in rows if is_held_out(row["_id"])}
    thinned = without(domain, gone, domains.work / "thinned" / "xquad-multilingual")
    for code in XQUAD:
        queries, name = judged_queries(domains, f"answers/xquad-{code}"), name_of(code)
        queries = [(text, gains) for text, gains in queries if gone.issuperset(gains)]
        yield f"nDCG@10 on English pages: XQuAD, {name}", mean_ndcg(domain, queries)
        for title, each in ("covered", domain), ("uncovered", thinned):
            good = fmean(each.search(text, limit=0).coverage == "good" for text, _ in queries)
            yield f"Called good, of the {title}: XQuAD, {name}", good
