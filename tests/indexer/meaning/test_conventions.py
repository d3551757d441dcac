"""A model's own pooling and prefixes are obeyed, and one that can't be obeyed is refused."""

import json
import shutil

import numpy as np
import pytest

from readladder.core.errors import Unavailable
from readladder.indexer.meaning.encoder import cross_encoder_of, encoder_of, unit
from readladder.indexer.meaning.model import find_model
from readladder.text.english import ENGLISH


@pytest.fixture
def model_with(sentence_model, tmp_path):
    def model_with(files, name="model"):
        (tmp_path / name / "1_Pooling").mkdir(parents=True)
        shutil.copy(f"{sentence_model.folder}/tokenizer.json", tmp_path / name)
        shutil.copy(f"{sentence_model.folder}/{sentence_model.network}", tmp_path / name)
        for file, content in files.items():
            (tmp_path / name / file).write_text(json.dumps(content))
        return find_model(str(tmp_path / name))

    return model_with


def test_pooling_by_the_first_token_is_obeyed_and_makes_other_vectors(model_with, sentence_model):
    pooling = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    model = model_with({"1_Pooling/config.json": pooling})
    encoder = encoder_of(model)
    assert np.allclose(encoder.encode("a cat"), unit(encoder.network.run("a cat")[0, 0]))
    assert model.digest != sentence_model.digest


@pytest.mark.parametrize(
    ("name", "prompts"), [("e5-small", {}), ("own", {"query": "query: ", "document": "passage: "})]
)
def test_prefixes_are_obeyed(model_with, sentence_model, name, prompts):
    own = encoder_of(model_with({"config_sentence_transformers.json": {"prompts": prompts}}, name))
    plain = encoder_of(sentence_model)
    assert np.array_equal(own.encode_query("cat"), plain.encode("query: cat"))
    assert np.array_equal(own.encode("cat"), plain.encode("passage: cat"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"1_Pooling/config.json": {"pooling_mode_max_tokens": True}}, "pooling by max"),
        ({"modules.json": [{"type": "sentence_transformers.models.Dense"}]}, "a Dense step"),
        ({"modules.json": [1]}, "can't be read"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(model_with, files, cause):
    with pytest.raises(Unavailable, match=cause):
        model_with(files)


def test_a_model_of_the_wrong_kind_is_refused(sentence_model):
    answering = find_model(ENGLISH.answer_model, fetch=True)
    with pytest.raises(Unavailable, match="no sentence model"):
        encoder_of(answering)
    with pytest.raises(Unavailable, match="no score"):
        cross_encoder_of(sentence_model)
    score, asked = cross_encoder_of(answering).score, "How many legs has a spider?"
    assert score(asked, "A spider has eight legs.") > 5 > 0 > score(asked, "Bees make honey.")
