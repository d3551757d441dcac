import io
import json
import os
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from readladder.app.builds import building
from readladder.app.demo import SAMPLE
from readladder.app.domain.home import Home
from readladder.app.storage import writer
from readladder.app.storage.identities import settle_identities
from readladder.cli.main import main
from readladder.core.errors import Unavailable
from readladder.core.settings import ClassifierSettings, CrawlSettings, Settings
from readladder.core.tasks import Inline
from readladder.indexer.meaning.model import find_model
from readladder.text.english import ENGLISH
from tests.support.commands import add
from tests.support.domains import Run, sample_rows, write_rows
from tests.support.fetching import QUICK
from tests.support.services.pipelines import pipelines
from tests.support.services.site import serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell starts background jobs deaf to Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Encoding is dear, so only the tests about meaning turn it on. Subprocesses inherit this.
os.environ["READLADDER_SENTENCE_MODEL"] = "none"

pytest_plugins = ["tests.support.web"]

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    """The public corpora, read in place."""
    folder = Path(os.environ.get("READLADDER_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no corpora at {folder}; set READLADDER_TEST_DATA to their folder")
    return folder


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own domains."""
    folder = tmp_path / "readladder-data"
    monkeypatch.setenv("READLADDER_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def sentence_model():
    """The real model, which is fetched the first time."""
    try:
        return find_model(ENGLISH.sentence_model, fetch=True)
    except Unavailable as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def meaning(sentence_model, monkeypatch):
    """Turns search by meaning on, for the settings that are made after it."""
    monkeypatch.delenv("READLADDER_SENTENCE_MODEL")
    return sentence_model


@pytest.fixture
def serve():
    """Starts a site, which stops with the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture
def home_with(data_folder):
    """Makes a Home that doesn't dawdle, with these crawl settings."""

    def make(folder=data_folder, executor=None, **crawl):
        settings = Settings(crawl=CrawlSettings(**{**QUICK, **crawl}))
        return Home(folder, settings, executor=executor or Inline())

    return make


@pytest.fixture
def home(home_with):
    return home_with()


@pytest.fixture(scope="session")
def rows():
    return sample_rows()


@pytest.fixture(scope="session")
def _built(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("built")
    source = write_rows(folder / "pages.jsonl", rows)
    add(Home(folder / "data", executor=Inline()), "maths", [source], SAMPLE / "concepts.txt")
    return folder / "data"


@pytest.fixture
def maths(_built, data_folder):
    """The name of a domain of the sample's pages, p0 to p39, in this test's data folder."""
    shutil.copytree(_built, data_folder)
    return "maths"


@pytest.fixture
def unbuilt(monkeypatch):
    """Commands change the store and make no build, for tests that look only at the store."""

    def publish(writer, *_, **__):
        settle_identities(writer)

    monkeypatch.setattr(building, "publish", publish)


@pytest.fixture
def inline(monkeypatch):
    """Commands start no workers."""
    monkeypatch.setattr(writer, "Workers", lambda *_: Inline())


@pytest.fixture
def cli(capsys, inline, monkeypatch, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = main(list(map(str, arguments)))
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def configure(data_folder):
    def write(section="classifiers", **values):
        data_folder.mkdir(exist_ok=True)
        lines = (f"{key} = {json.dumps(value, default=str)}" for key, value in values.items())
        (data_folder / "config.toml").write_text("\n".join([f"[{section}]", *lines]))

    return write


@pytest.fixture(scope="session")
def parsing():
    return ClassifierSettings(pipelines=str(pipelines()))
