import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell starts background jobs deaf to Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
