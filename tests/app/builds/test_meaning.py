"""Search by meaning, with the real sentence model."""

import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest

import readladder
from readladder.app.builds import meaning as encoding
from readladder.app.builds.building import publish
from readladder.app.crawl.report import report
from readladder.app.domain.home import Home
from readladder.app.status import status
from readladder.app.storage.writer import writing
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline
from readladder.crawler.pictures import ocr
from readladder.indexer.meaning import encoding as batches
from readladder.indexer.meaning import network
from readladder.indexer.meaning.encoder import CrossEncoder, Encoder, encode_texts, unit
from readladder.indexer.meaning.model import find_model
from readladder.indexer.meaning.passages import passages_of
from readladder.text.english import ENGLISH
from tests.support.builds import HEALTH
from tests.support.commands import add, rebuild
from tests.support.domains import write_rows
from tests.support.serving import serving


@pytest.fixture
def home(meaning, data_folder):
    return Home(data_folder, executor=Inline())


@pytest.fixture
def fill(tmp_path):
    def fill(home, rows=HEALTH, **options):
        add(home, "health", [write_rows(tmp_path / f"{rows[0]['id']}.jsonl", rows)], **options)

    return fill


@pytest.fixture
def encoded(home, monkeypatch):
    """The texts that the model has been given."""
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *given: texts.append(given[1]) or encode(*given))
    return texts


def ids(query, **options):
    return [hit.id for hit in readladder.open("health").search(query, **options).hits]


def with_model(home, name):
    return replace(home, settings=Settings(index=IndexSettings(sentence_model=str(name))))


def test_a_question_finds_the_page_that_has_none_of_its_words(home, fill, meaning):
    fill(home)
    asked = ("tummy pain", "why can't I get to sleep", "pink eye", "axolotl")
    assert [ids(query)[0] for query in asked] == ["stomach", "sleep", "eye", "bone"]
    result = readladder.open("health").search("trouble sleeping")
    assert (result.total, result.unknown_words) == (1, ("trouble", "sleeping"))
    for query in ("qwzx vbnm", "how do volcanoes erupt", "a large football stadium"):
        assert ids(query) == []
    assert readladder.open("health").search("ebola pain").coverage != "good"
    assert ids("trouble sleeping", source="Clinic") == ids("trouble sleeping -awake") == []
    assert ids('"trouble sleeping"') == []
    assert status(home, "health").meaning_problem is None
    build = home.build("health")
    pages = build.vectors.of_pages(build.catalog.section_bounds)
    texts = [text for _, text in passages_of(build.catalog[0], "en")]
    assert np.allclose(pages[0], unit(encode_texts(meaning, texts).sum(axis=0)), atol=0.01)


def test_words_are_published_first_and_a_stopped_run_loses_no_vector(
    home, fill, encoded, monkeypatch
):
    def stop(stage, done, total):
        if stage == "Encoding passages":
            assert (ids("abdomen"), done) == (["stomach"], 4)
            raise KeyboardInterrupt

    monkeypatch.setattr(encoding, "_FEW", 0)
    monkeypatch.setattr(batches, "_BATCH", 4)
    monkeypatch.setattr("readladder.core.tasks.window_of", lambda _: 1)
    with pytest.raises(KeyboardInterrupt):
        fill(home, progress=stop)
    assert "aren't encoded yet" in status(home, "health").meaning_problem
    with writing(home, "health") as writer:
        publish(writer, encode=False)
    assert not home.build("health").vectors.complete
    rebuild(home, "health")
    passages = [text for text in encoded if text != "a"]  # That one tries the model out.
    assert len(passages) == len(set(passages)) == 2 * len(HEALTH)
    assert ids("trouble sleeping") == ["sleep"]


def test_pages_that_wait_for_their_vectors_are_found_by_words(home, fill, monkeypatch):
    fill(home)
    monkeypatch.setattr(encoding, "_FEW", 0)
    monkeypatch.setattr(encoding.Encoding, "finish", lambda *_: False)
    fill(home, [{"id": "new", "title": "Volcanoes", "text": "Lava pours from a crater."}])
    assert (ids("where does lava pour from"), ids("trouble sleeping")) == (["new"], ["sleep"])


def test_a_damaged_cache_is_begun_again(home, fill):
    fill(home)
    (home.domain("health").path / "cache.sqlite").write_bytes(b"rubbish" * 999)
    rebuild(home, "health")
    assert ids("trouble sleeping") == ["sleep"]


def test_without_its_model_a_domain_is_searched_by_words_and_says_so(home, fill, meaning, tmp_path):
    folder = tmp_path / "model"
    home = with_model(home, folder)
    fill(home)
    assert (ids("abdomen"), ids("trouble sleeping")) == (["stomach"], [])
    problem = status(home, "health").meaning_problem
    assert "by words alone" in problem
    assert problem in report(home, "health").advice

    folder.mkdir()
    shutil.copy(f"{meaning.folder}/tokenizer.json", folder)
    (folder / "model.onnx").write_text("no model")
    rebuild(home, "health")
    assert "can't be run" in status(home, "health").meaning_problem
    shutil.copy(f"{meaning.folder}/{meaning.network}", folder / "model.onnx")
    rebuild(home, "health")
    assert ids("trouble sleeping") == ["sleep"]

    shutil.rmtree(folder)
    assert (ids("abdomen"), ids("trouble sleeping")) == (["stomach"], [])
    assert "by words alone" in status(home, "health").meaning_problem


def test_only_a_change_that_may_fetch_uses_the_network(home, fill, monkeypatch):
    def download(*_, local_files_only, **__):
        online.append(not local_files_only)
        raise OSError("No network.")

    online = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    fill(with_model(home, "none"))
    rebuild(home, "health")
    with serving(home) as client:
        assert client.get("/api/domains/health/search?q=abdomen").json()["total"] == 1
    assert online
    assert not any(online)
    with writing(home, "health") as writer:
        publish(writer, fetch=True)
    assert any(online)
    assert "--fetch-model" in status(home, "health").meaning_problem


@pytest.mark.parametrize(
    ("fault", "cure"),
    [("ImportError('DLL load failed')", "DLL load failed"), ("ModuleNotFoundError", "3.13")],
)
def test_without_onnxruntime_search_goes_by_words_and_says_how_to_mend_it(
    home, fill, tmp_path, monkeypatch, caplog, fault, cure
):
    fill(home)
    (tmp_path / "onnxruntime.py").write_text(f"raise {fault}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime")
    network._loaded.cache_clear()
    assert (ids("abdomen"), ids("trouble sleeping")) == (["stomach"], [])
    fill(home, [{"id": "new", "title": "Volcanoes", "text": "Lava pours from a crater."}])
    assert ids("lava") == ["new"]
    assert not ocr.is_installed()
    for said in (caplog.text, status(home, "health").meaning_problem):
        assert cure in said and "pip install" in said


def test_the_answer_model_reads_each_definition_once(home, fill, monkeypatch):
    find_model(ENGLISH.answer_model, fetch=True)
    read, score = [], CrossEncoder.score
    monkeypatch.setattr(CrossEncoder, "score", lambda *x: read.append(x[1:]) or score(*x))
    text = "A gill is an organ that takes oxygen from water."
    fill(
        home,
        [{"id": "fish", "title": "Gills", "text": text + " Fish breathe with their gills." * 6}],
    )
    rebuild(home, "health")
    assert read == [("what is gill", text)]
    assert [each.sentence for each in readladder.open("health").glossary()] == [text]
