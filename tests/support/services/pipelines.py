"""spaCy's real English and Swedish pipelines."""

from importlib.util import find_spec

from tests.support.services import INSTALLED, require


def pipelines():
    """The folder that holds both, for the setting `classifiers.pipelines`."""
    folder = INSTALLED / "spacy"
    require(find_spec("spacy"), "spaCy")
    for name in ("en_core_web_sm", "sv_core_news_md"):
        require((folder / name).is_dir(), f"The pipeline {name}")
    return folder
