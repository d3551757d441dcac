import json
import random

import pytest

from readladder.cli.main import main
from readladder.core.method_names import SELECTIONS, WARM_STARTS
from readladder.ranker.evaluation import figures
from readladder.ranker.models.english.model import EnglishModel

EASY = [
    "We can add two small numbers.",
    "Look at the shape and count its sides.",
    "A triangle has three sides.",
    "You can cut a cake in half to make a fraction.",
    "Now try to do the sum on your own.",
]
HARD = [
    "Every continuous homomorphism between topological groups preserves the identity component.",
    "The eigenvalue decomposition characterises the asymptotic behaviour of iterated operators.",
    "Consequently the quotient inherits a canonical structure from the ambient manifold.",
    "A polynomial is irreducible precisely when the corresponding ideal is maximal.",
]


def rows_with(easy=2, hard=6):
    draw = random.Random(0)
    return [
        {
            "id": f"page-{n}",
            "title": "",
            "text": " ".join(draw.choices(HARD if n % 2 else EASY, k=14)),
            "level": hard if n % 2 else easy,
            "source": f"book {n % 10}",
            "rank": n % 5 + 1,
        }
        for n in range(20)
    ]


@pytest.fixture
def evaluate(tmp_path, capsys):
    listed = tmp_path / "concepts.txt"
    listed.write_text("triangle\nfraction\nsum\neigenvalue\nmanifold\nideal\nunheard of\n")

    def run(rows, *options, concepts=True):
        file = tmp_path / "labelled.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
        named = ["--concepts", str(listed)] if concepts else []
        code = main(["evaluate", str(file), *named, "--resamples", "10", *options])
        return code, *capsys.readouterr()

    return run


def by_method(output):
    return {row["method"]: row for row in map(json.loads, output.splitlines()) if "method" in row}


def test_every_method_gets_figures_and_intervals(evaluate):
    code, out, _ = evaluate(rows_with(), "--json")
    rows = by_method(out)
    assert code == 0
    assert list(rows) == [
        "words", "flesch", "ic", "ics", "nb", "svm", "maxent", "language", "default",
    ]  # fmt: skip
    assert all(row["pairwise"] == 1 and row["pairs"] == 100 for row in rows.values())
    low, high = rows["default"]["mean_error_interval"]
    assert low <= rows["default"]["mean_error"] <= high
    assert rows["words"]["mean_error"] is None


def test_the_order_of_the_rows_changes_no_figure(evaluate):
    rows = [{key: row[key] for key in ("text", "level")} for row in rows_with()]
    options = "--json", "--selections", "--method", "all"
    assert evaluate(rows, *options) == evaluate(rows[::-1], *options)


def test_selections_and_warm_starts_are_methods_with_a_share(evaluate):
    rows = by_method(evaluate(rows_with(), "--json", "--method", "all", "--share", "100%")[1])
    errors = {name: row["mean_error"] for name, row in rows.items()}
    assert errors.keys() > {*SELECTIONS, *WARM_STARTS}
    assert {errors[name] for name in SELECTIONS} == {errors["ic"]}
    assert all(rows[name]["pairwise"] == 1 for name in WARM_STARTS)


def test_key_phrases_stand_in_for_a_missing_list(evaluate):
    _, out, _ = evaluate(rows_with(), "--method", "svm", concepts=False)
    assert "key phrases" in out
    assert "svm      1.00" in out


@pytest.mark.parametrize(
    ("easy", "hard", "options", "given"),
    [
        (0, 1, [], False),
        (3, 12, [], False),
        (1, 5, [], False),
        (1, 5, ["--on-scale"], True),
        (2, 6, [], True),
        (2, 6, ["--off-scale"], False),
    ],
)
def test_mean_error_is_only_for_labels_on_the_scale(evaluate, easy, hard, options, given):
    _, out, _ = evaluate(rows_with(easy, hard), "--method", "flesch", *options)
    assert ("Mean error" in out.splitlines()[2]) == given
    _, out, _ = evaluate(rows_with(easy, hard), "--method", "flesch", "--json", *options)
    assert (by_method(out)["flesch"]["mean_error"] is not None) == given


def test_unrated_pages_count_half_and_unlabelled_ones_are_not_measured(evaluate):
    rows = [*rows_with(), {"text": "404", "level": 2}, {"text": " ".join(EASY * 3)}]
    row = by_method(evaluate(rows, "--json", "--method", "flesch")[1])["flesch"]
    assert (row["pages"], row["unrated"]) == (21, 1)
    assert row["pairwise"] == pytest.approx(105 / 110, abs=1e-4)


def test_pages_that_the_shipped_model_was_fitted_on_are_not_passed_off_as_held_out(evaluate, data):
    with (data / "domains" / "math.jsonl").open() as lines:
        seen = [json.loads(line) for line in lines][::200]
    _, out, err = evaluate(seen, "--json", "--method", "flesch,default")
    assert [row["held_out"] for row in by_method(out).values()] == [True, False]
    assert "Not held out: the shipped model was fitted on" in err
    assert "default *" in evaluate(seen, "--method", "default")[1]


def test_a_build_and_evaluate_agree_on_a_method_from_settings(evaluate, tmp_path, capsys):
    chosen = "--method", "ic-ranked-pages", "--share", "0.4"
    [row] = by_method(evaluate(rows_with(), "--json", *chosen)[1]).values()
    config = tmp_path / "config.toml"
    config.write_text('[levels]\nmethod = "ic-ranked-pages"\nshare = 0.4\n')
    sources = [str(tmp_path / "labelled.jsonl"), "--concepts", str(tmp_path / "concepts.txt")]
    assert main(["--config", str(config), "add", "math", *sources]) == 0
    capsys.readouterr()
    main(["pages", "math", "--json"])
    built = {p["id"]: p["level"] for p in map(json.loads, capsys.readouterr().out.splitlines())}
    errors = [abs(built[each["id"]] - each["level"]) for each in rows_with()]
    assert sum(errors) / len(errors) == pytest.approx(row["mean_error"], abs=0.01)


def test_new_pages_are_held_out_only_if_the_model_can_tell(evaluate, monkeypatch):
    assert "Not held out" not in evaluate(rows_with(), "--method", "default")[1]
    monkeypatch.delattr(EnglishModel, "fitted_on")
    assert "may have been fitted on these pages" in evaluate(rows_with(), "--method", "default")[1]


def test_selections_are_listed_and_plotted(evaluate, tmp_path):
    picture = tmp_path / "figures.svg"
    _, out, _ = evaluate(rows_with(), "--json", "--method", "ic", "--plot", str(picture))
    whole, *points = map(json.loads, out.splitlines())
    assert [(point["selection"], point["share"]) for point in points] == [
        (name, share) for name in SELECTIONS for share in (0.2, 0.4, 0.6, 0.8, 1)
    ]
    assert [p["pairwise"] for p in points if p["share"] == 1] == [whole["pairwise"]] * 4
    assert "Figure 4" in picture.read_text()


def test_a_plot_without_matplotlib_names_the_extra(evaluate, monkeypatch):
    monkeypatch.setattr(figures, "find_spec", lambda name: None)
    code, out, err = evaluate(rows_with(), "--plot", "figures.png")
    assert (code, out) == (1, "")
    assert ".[plot]" in err


def test_levels_may_be_typed_as_text_with_a_decimal_comma(evaluate):
    typed = [{**row, "level": f" {row['level']},0"} for row in rows_with()]
    assert evaluate(typed, "--method", "flesch") == evaluate(rows_with(), "--method", "flesch")


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([], [], 'has a "level"'),
        ([{"text": "No label."}], [], 'has a "level"'),
        ([{"text": "a", "level": 1}, {"text": "b", "level": "hard"}], [], "line 2"),
        ([{"level": 1}], [], "line 1"),
        (rows_with(3, 3.2), [], "no order to check"),
        (rows_with(0, 1), ["--on-scale"], "outside 1 to 7"),
        (rows_with(), ["--method", "hits"], "no method 'hits'"),
        (rows_with(), ["--share", "40"], "40%"),
        ([{**r, "rank": None} for r in rows_with()], ["--method", "ic-ranked-pages"], '"rank"'),
        (rows_with(), ["--group", "publisher"], '"publisher"'),
        (rows_with(), ["--plot", "figures.docx"], ".png"),
        (rows_with(), ["--language", "xx"], "not a language"),
        (rows_with(), ["--sentences"], "--classifiers"),
        (rows_with(), ["--classifiers"], "goes with"),
    ],
)
def test_a_mistake_gets_one_line(evaluate, rows, options, cause):
    code, out, err = evaluate(rows, *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err
