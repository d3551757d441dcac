import os

import pytest

from readladder.core.files import atomic, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_atomically(file := tmp_path / "notes.txt", "old")
    with pytest.raises(ZeroDivisionError), atomic(file) as draft:
        draft.write_text("half of the new")
        raise ZeroDivisionError
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"notes.txt": "old"}


def test_a_missing_folder_is_reported_by_the_name_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as error:
        write_atomically(file := tmp_path / "nowhere" / "notes.txt", "")
    assert error.value.filename == str(file)


def test_an_old_draft_is_cleared_away_and_a_recent_one_left(tmp_path):
    old, recent = (tmp_path / f".notes.txt.{digit * 8}.new" for digit in "01")
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    write_atomically(file := tmp_path / "notes.txt", "")
    assert set(tmp_path.iterdir()) == {recent, file}
