"""Against spaCy's real pipelines."""

import zipfile
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

from readladder.core.errors import Unavailable
from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.features import pipelines
from readladder.ranker.models.features.extractor import Extractor
from readladder.ranker.models.features.pipelines import Depth, find_pipeline, load_pipeline, parse
from readladder.text.languages import REFINED
from tests.support.services.site import Answer, redirect, serving
from tests.support.texts import EASY, HARD, labelled_rows, prose, write_rows

RELEASE = "en_core_web_sm-3.8.0"
WHEEL = f"/{RELEASE}/{RELEASE}-py3-none-any.whl"


def features(text, language, settings, model="Super", word_list=None):
    extractor = Extractor.of([model], language, settings, word_list)
    return dict(zip(extractor.names, extractor.rows([prose(text, language)])[0], strict=True))


@pytest.mark.parametrize("language", REFINED)
def test_the_mapping_holds_exactly_the_pipelines_labels(language, parsing):
    labels, pipeline = REFINED[language].tagset, load_pipeline(find_pipeline(language, parsing))
    tags = {tag.partition("|")[0] for tag in pipeline.get_pipe("tagger").labels}
    assert labels.tags == tags - {"_SP"}
    assert labels.relations == set(pipeline.get_pipe("parser").labels) - {"punct"}
    for name, members in vars(labels).items():
        assert name == "pipeline" or members <= labels.tags or members <= labels.relations


def test_figure_4_2_through_the_swedish_pipeline(parsing):
    found = features("De gick inte på bluffen.", "sv", parsing)
    assert found["nominal ratio"] == pytest.approx(2 / 3)
    assert found["relation ROOT"] == found["relation nsubj"] == 0.2
    assert (found["verbal roots"], found["verb arity"], found["subordinate clauses"]) == (1, 3, 0)
    assert found["prepositional complements per sentence"] == 1
    assert np.isnan([found["OVIX"], found["cohesion"]]).all()


def test_an_english_sentence_with_a_formula(parsing):
    found = features(r"She said that the old man in the house knew \(\sqrt{x^2}\).", "en", parsing)
    assert found["subordinate clauses"] == 0.5
    assert found["subordinate clauses after the main"] == 1
    assert found["pre-modifiers per sentence"] == found["post-modifiers per sentence"] == 1
    assert found["tokens per clause"] == 11 / 2


@pytest.mark.parametrize(
    ("language", "text", "listed"),
    [
        ("sv", "Barnen gick hem.", {"barn": "C", "gå": "CD"}),
        ("en", "Children went home.", {"child": "C", "go": "CD"}),
    ],
)
def test_a_word_list_is_matched_by_lemma(language, text, listed, parsing):
    found = features(text, language, parsing, "Lexical", listed)
    assert (found["category C"], found["category D"]) == pytest.approx((2 / 3, 1 / 3))


def test_nodep_does_not_run_the_parser(parsing):
    (tokens,) = parse(["Cats sleep."], find_pipeline("en", parsing), Depth.TAGS, False)
    assert [(token.tag, token.relation) for token in tokens] == [
        ("NNS", ""),
        ("VBP", ""),
        (".", ""),
    ]


def test_a_page_of_a_million_characters_is_parsed_from_a_sample(parsing, monkeypatch):
    parsed = []

    def spy(sentences, *rest):
        parsed.extend(sentences)
        return parse(parsed, *rest)

    monkeypatch.setattr(pipelines, "parse", spy)
    long = " ".join(EASY["en"] * 2000 + HARD["en"] * 800)
    assert len(long) > 1_000_000
    extractor = Extractor.of(["Super"], "en", replace(parsing, parsed_words=200))
    rows = extractor.rows([prose(text) for text in ("Cats sleep.", long, "Dogs bark.")])
    assert np.isfinite(rows[:, extractor.names.index("sentence depth")]).all()
    assert 150 < len(" ".join(parsed).split()) < 260
    assert parsed[1] in EASY["en"]
    assert parsed[-2] in HARD["en"]


def test_an_installed_pipeline_is_found(parsing, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(parsing.pipelines)
    assert find_pipeline("en", ClassifierSettings(pipelines=str(tmp_path))).name == RELEASE


def test_another_pipeline_never_stands_in(parsing, tmp_path, monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda name: name == "spacy")
    (tmp_path / "sv_core_news_md").symlink_to(find_pipeline("en", parsing))
    with pytest.raises(Unavailable, match="readladder fetch-pipeline sv"):
        find_pipeline("sv", ClassifierSettings(pipelines=str(tmp_path)))


@pytest.mark.parametrize(
    "command", [("train", "--features", "nodep"), ("evaluate", "--classifiers")]
)
@pytest.mark.parametrize(
    ("installed", "cure"), [("spacy", "readladder fetch-pipeline en"), ("", ".[parse]")]
)
def test_a_missing_pipeline_is_named_before_any_file_is_read(
    command, installed, cure, cli, configure, tmp_path, monkeypatch
):
    monkeypatch.setattr(pipelines, "find_spec", {installed: True}.get)
    configure(pipelines=tmp_path)
    assert cure in cli(*command, "absent.jsonl").refusal()


def test_a_domain_is_rated_by_a_model_that_parses(cli, configure, parsing, tmp_path, monkeypatch):
    configure(pipelines=parsing.pipelines)
    source = write_rows(tmp_path / "texts.jsonl", labelled_rows("sv", 10))
    assert cli("train", source, "--language", "sv", "--features", "Super").code == 0
    assert cli("add", "nytt", source, "--language", "sv").code == 0
    assert cli("use-model", "nytt", "model.json").code == 0
    pages = cli("pages", "nytt", "--json").rows
    assert {(page["id"][0], round(page["language_level"])) for page in pages} == {
        ("0", 2),
        ("1", 4),
    }

    monkeypatch.setattr(pipelines, "find_spec", {"spacy": True}.get)
    configure(pipelines=tmp_path)
    assert cli("search", "nytt", "skolan", "--json").rows
    assert "fetch-pipeline sv" in cli("rebuild", "nytt").refusal()
    assert cli("pages", "nytt", "--json").rows == pages


def wheel_of(files):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_fetch_pipeline_unpacks_the_data_and_no_code(cli, configure, parsing, tmp_path):
    real = find_pipeline("en", parsing)
    files = {
        f"en_core_web_sm/{RELEASE}/{file.relative_to(real).as_posix()}": file.read_bytes()
        for file in real.rglob("*")
        if file.is_file()
    }
    wheel = wheel_of(files | {"en_core_web_sm/__init__.py": "raise SystemExit"})
    folder = tmp_path / "pipelines"
    with serving({WHEEL: redirect("/asset"), "/asset": wheel}) as site:
        configure(pipelines=folder, pipeline_url=site.url)
        assert str(folder / RELEASE) in cli("fetch-pipeline").out
    assert list(folder.iterdir()) == [folder / RELEASE]
    assert not list(folder.rglob("*.py"))
    assert features("Cats sleep.", "en", ClassifierSettings(str(folder)))["verbal roots"] == 1


META = '{"lang": "en", "name": "core_web_sm", "version": "3.8.0"}'
INSIDE = f"en_core_web_sm/{RELEASE}"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer("gone", 404), "answered 404"),
        (Answer("<h1>Log in</h1>"), "not a whole pipeline"),
        (Answer(b"x" * 1000, cut=True), "could not be fetched"),
        (Answer(b"x" * 20_000), "max_pipeline_bytes"),
        (Answer(wheel_of({"other/meta.json": META})), "is not the pipeline"),
        (
            Answer(wheel_of({f"{INSIDE}/meta.json": META, f"{INSIDE}/config.cfg": "[nlp"})),
            "can't load",
        ),
    ],
)
def test_a_failed_fetch_keeps_the_old_copy(answer, cause, cli, configure, parsing, tmp_path):
    old = tmp_path / "pipelines" / RELEASE
    old.mkdir(parents=True)
    with serving({WHEEL: answer}) as site:
        configure(pipelines=old.parent, pipeline_url=site.url, max_pipeline_bytes=10_000)
        assert cause in cli("fetch-pipeline", "EN").refusal()
    assert list(old.parent.iterdir()) == [old]
