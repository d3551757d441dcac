import shutil

import numpy as np
import psutil
import pytest

from readladder.core.arrays import map_arrays, save_arrays

ARRAYS = {
    "empty": np.zeros((0, 3), np.float32),
    "scalar": np.array(7),
    "by_column": np.asfortranarray(np.arange(6).reshape(2, 3)),
    "records": np.array([(1, 0.5)], [("page", "u4"), ("score", "f2")]),
}


def test_mapped_arrays_hold_no_file_open_and_outlast_their_folder(tmp_path):
    save_arrays(folder := tmp_path / "arrays", ARRAYS)
    mapped = map_arrays(folder)
    assert not [file for file in psutil.Process().open_files() if str(folder) in file.path]
    shutil.rmtree(folder)
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(mapped[name], array, strict=True)
        assert not mapped[name].flags.writeable


def test_a_file_that_is_cut_short_or_holds_objects_is_refused(tmp_path):
    np.save(file := tmp_path / "a.npy", np.arange(100))
    whole = file.read_bytes()
    np.save(file, np.array([{}]), allow_pickle=True)
    for content in (file.read_bytes(), whole[:-1], whole[:20], b""):
        file.write_bytes(content)
        with pytest.raises(ValueError):
            map_arrays(tmp_path)
