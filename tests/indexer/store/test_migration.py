"""A data folder and an export that the release of format 2 made. Never remake them.

The domain has two shared uploads, a hide with a near-copy, a hide and a block that its build
lacked, a pin, a retired file, and a list of a page, a section, an edited row and that file.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from readladder.app.jobs.queue import Jobs
from readladder.app.originals import is_shared
from readladder.indexer.cache import VECTORS, open_cache
from readladder.python.api import Domain
from tests.support.commands import add, import_domain, rebuild, restore
from tests.support.serving import home_at, serving, tree
from tests.support.teacher import pupil

FIXTURES = Path(__file__).parent / "version-2"
GONE = "no longer available"


@pytest.fixture
def home(data_folder):
    return home_at(data_folder)


def listed(home):
    with serving(home) as client:
        items = tree(pupil(client, "/d/class/lists/abcdefghjk")).xpath("//ol[@class='texts']/li")
    return [" ".join(each.xpath(".//p")[0].text_content().split()) for each in items]


@pytest.mark.parametrize("kind", ["folder", "export"])
def test_lists_hides_and_pins_come_through(kind, home):
    if kind == "folder":
        shutil.copytree(FIXTURES / "data", home.folder)
        rebuild(home, "class")
    else:
        import_domain(home, FIXTURES / "class.readladder")
    domain = Domain(home, "class")
    shown = {page.id for page in domain.pages()}
    assert shown == {"upload:unit/lesson.md", "upload:unit/notes.md", "edited"}
    assert domain.page("edited").level == 3
    *kept, retired = listed(home)
    assert kept == ["Lesson", "Notes: Second", "Edited"] and GONE in retired
    assert domain.check() == []


def test_an_old_hide_covers_the_same_text_with_markup_that_was_not_read_then(home, tmp_path):
    import_domain(home, FIXTURES / "class.readladder")
    with home.store("class") as store:
        hidden = store.page("upload:late.md")
    (file := tmp_path / "again.md").write_text(f"# {hidden.title}\n\n<u>{hidden.text}</u>")
    assert add(home, "class", [file]).stored == 1
    assert str(file) not in {page.id for page in Domain(home, "class").pages()}


def test_the_side_files_are_taken_in_and_cleared_away(home):
    shutil.copytree(FIXTURES / "data", home.folder)
    rebuild(home, "class")
    assert home.title("class") == "Year 8: Numbers"
    shared = [
        is_shared(home, "class", f"upload:{x}.md") for x in ("unit/lesson", "unit/notes", "late")
    ]
    assert shared == [True, False, False]
    assert [job.title for job in Jobs(home).all()] == ["Add 6 files to class"]
    assert not [*home.folder.rglob("lists"), *home.folder.rglob("TITLE")]
    restore(home, "class", ["unit/answers.md"])
    assert listed(home)[-1] == "Answers"


def test_the_vectors_of_passages_are_kept(tmp_path):
    with closing(sqlite3.connect(tmp_path / "vectors.sqlite")) as db, db:
        db.execute("CREATE TABLE vectors (digest INTEGER PRIMARY KEY, vector BLOB NOT NULL)")
        db.execute("INSERT INTO vectors VALUES (-5, x'0102')")
    with open_cache(tmp_path) as cache:
        cache.clear()
        assert cache.shelf(VECTORS).get(-5) == b"\1\2"
    assert not (tmp_path / "vectors.sqlite").exists()
