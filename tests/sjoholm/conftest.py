import io
import json
import sys

import pytest

from crawler.work import Inline
from ranker.sjoholm.settings import ClassifierSettings
from readladder import writer
from readladder.cli.main import main
from tests.readladder.support import Run
from tests.services.pipelines import pipelines


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.setattr(writer, "Workers", lambda *_: Inline())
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
