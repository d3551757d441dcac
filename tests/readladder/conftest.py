import shutil

import pytest

from crawler.work import Inline
from readladder import writer
from readladder.adding import add
from readladder.cli.main import main
from readladder.demo import SAMPLE
from readladder.home import Home
from tests.readladder.support import Run, sample_rows, write_rows


@pytest.fixture
def home(data_folder):
    return Home(data_folder, executor=Inline())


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
def cli(capsys, monkeypatch):
    """Run the command line in this process, without the wait for workers to start."""
    monkeypatch.setattr(writer, "Workers", lambda *_: Inline())

    def run(*arguments):
        code = main(list(map(str, arguments)))
        return Run(code, *capsys.readouterr())

    return run
