"""On the public corpora. These guard the chief figures of benchmarks/accuracy.py."""

from dataclasses import replace

import numpy as np
import pytest

from readladder.ranker.levels.measuring import measure
from readladder.ranker.metrics.ranking import mean_error, pairwise_accuracy
from readladder.ranker.models.english.model import EnglishModel, shipped
from readladder.ranker.training import refit
from readladder.ranker.training.english_corpora import read_examples
from tests.support.heldout import Study, cut, formulas


@pytest.fixture(scope="module")
def study(data):
    """A fifth of the pages, for speed."""
    study = Study(data)
    study.examples = read_examples(data)[::5]
    return study


def test_math_is_placed_by_a_model_that_saw_none_of_its_pages_or_terms(study):
    math = study.new_subject("math")
    levels = math.levels().level
    assert pairwise_accuracy(math.truth, levels) > 0.88
    assert pairwise_accuracy(math.truth, levels) > pairwise_accuracy(math.truth, math.start)
    assert mean_error(math.truth, levels) < 1.2


def test_a_refit_gives_nearly_the_shipped_model(study, monkeypatch, tmp_path):
    monkeypatch.setattr(refit, "read_examples", lambda _: study.examples)
    monkeypatch.setattr("sys.argv", ["refit", "DATA", "--to", str(tmp_path / "model.json")])
    refit.main()
    pages = [each.page for each in study.examples[::10]]
    refitted = measure(pages, EnglishModel.open(tmp_path / "model.json"))
    assert np.abs(refitted - measure(pages, shipped())).mean() < 0.12


def test_a_refit_without_data_says_what_is_missing(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.argv", ["refit", str(tmp_path)])
    with pytest.raises(SystemExit, match=r"math\.jsonl"):
        refit.main()


def test_the_shipped_model_was_fitted_on_the_examples_whatever_their_ids(study):
    pages = [replace(each.page, id="other", title="Other") for each in study.examples]
    assert shipped().fitted_on(pages).all()
    assert not shipped().fitted_on([cut(page, 0, 30) for page in pages]).any()


def test_half_a_page_has_nearly_the_level_of_the_whole(study):
    pages = [each.page for each in study.of("math") + study.of("biology")]
    halves = [cut(page, 0, len(page.text.split()) // 2) for page in pages]
    moves = measure(halves, shipped()) - measure(pages, shipped())
    assert np.mean(np.abs(moves) < 0.5) > 0.8


def test_crawled_formulas_do_not_make_linear_algebra_easy(study):
    _, *rows = formulas(study)
    crawled, typed, removed = (float(median) for _, _, _, median, _ in rows)
    assert crawled > max(5, removed)
    assert crawled == pytest.approx(typed, abs=0.3)
