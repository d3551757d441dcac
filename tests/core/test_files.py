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
