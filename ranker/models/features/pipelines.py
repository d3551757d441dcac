"""Finding a spaCy pipeline, and tagging and parsing with it. Only parsing imports spaCy."""

import json
import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings import ClassifierSettings
from readladder.text.languages import LANGUAGES
from readladder.text.tagset import Parse, ParsedWord, Tagset
from readladder.text.tex.formulas import FORMULA

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

LONGEST_SENTENCE = 2_000  # characters; more is a list or a text without full stops


class Depth(IntEnum):
    """How much of a pipeline a feature needs."""

    TAGS = 1
    TREES = 2


def pipelines_folder(settings: ClassifierSettings) -> Path:
    from platformdirs import user_cache_path

    if settings.pipelines:
        return Path(settings.pipelines).expanduser()
    return user_cache_path("readladder") / "pipelines"


def require_spacy() -> None:
    if find_spec("spacy") is None:
        raise Unavailable(
            'Tags and parses need spaCy: in readladder\'s folder, run `pip install ".[parse]"`, '
            "then `readladder fetch-pipeline`."
        )


def tagset_of(language: str) -> Tagset:
    record = LANGUAGES[language]
    if not record.tagset:
        raise BadInput(f"There is no parser for {record.name}: use features that need none.")
    return record.tagset


def find_pipeline(language: str, settings: ClassifierSettings) -> Path:
    """The folder of the language's pipeline: among the pipelines, or else an installed one."""
    require_spacy()
    name, folder = tagset_of(language).pipeline, pipelines_folder(settings)
    places = [folder, *sorted(folder.glob(f"{name}*"), reverse=True)]
    if (package := find_spec(name)) and package.origin:
        places.append(Path(package.origin).parent)
    for place in places:
        for candidate in (place, *sorted(place.glob(f"{name}-*"), reverse=True)):
            if identity(candidate).startswith(f"{name}-"):
                return candidate
    raise Unavailable(
        f"The spaCy pipeline {name} is not installed, nor in {folder}: run "
        f"`readladder fetch-pipeline {language}`, or set `pipelines` under [classifiers]."
    )


def identity(folder: Path) -> str:
    """The name and version of the pipeline in a folder, or "" if it holds none."""
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        found = f"{meta['lang']}_{meta['name']}-{meta['version']}"
    except (OSError, ValueError, KeyError, TypeError):
        return ""
    return found if (folder / "config.cfg").is_file() else ""


@lru_cache(maxsize=2)
def load_pipeline(folder: Path) -> "Language":
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter", "morphologizer"])
    except (OSError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:120]
        raise Unavailable(
            f"spaCy can't load {folder} ({cause}): run `readladder fetch-pipeline` for a new copy."
        ) from None


def parse(sentences: Iterable[str], folder: Path, depth: Depth, lemmas: bool) -> Iterator[Parse]:
    """One parse for each sentence. The parts of the pipeline that aren't needed don't run."""
    pipeline = load_pipeline(folder)
    unused = [] if lemmas else ["attribute_ruler", "lemmatizer"]
    unused += [] if depth is Depth.TREES else ["parser"]
    documents = (_one_sentence(pipeline, sentence) for sentence in sentences)
    for document in pipeline.pipe(documents, disable=unused, batch_size=128):
        yield tuple(
            ParsedWord(token.lemma_.lower(), token.tag_.partition("|")[0], token.dep_, token.head.i)
            for token in document
        )


def _one_sentence(pipeline: "Language", sentence: str) -> "Doc":
    """A formula mostly plays the part of a noun. The parser may not split the sentence again."""
    text = re.sub(r"\s+", " ", FORMULA.sub("X", sentence))[:LONGEST_SENTENCE]
    document = pipeline.make_doc(text.strip())
    for token in document[1:]:
        token.is_sent_start = False
    return document
