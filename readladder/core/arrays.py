"""NumPy arrays: folders of them that are mapped into memory and never executed, and ranks."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from readladder.core.files import is_litter
from readladder.core.memory_map import map_file

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def save_arrays(folder: Path, arrays: Arrays) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def map_arrays(folder: Path) -> dict[str, Array]:
    """Map every array at once, so that a reader outlives the removal of its build."""
    return {
        file.stem: _mapped(file)
        for file in folder.iterdir()
        if file.suffix == ".npy" and not is_litter(file)
    }


def _mapped(path: Path) -> Array:
    """Raises ValueError if the file is cut short, is no array, or holds Python objects."""
    with path.open("rb") as file:
        np.lib.format.read_magic(file)
        shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
        start = file.tell()
        flat = np.frombuffer(map_file(file), dtype, math.prod(shape), start)
    return flat.reshape(shape, order="F" if fortran else "C")


def pack_json(value: object) -> Array:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def unpack_json(array: Array) -> Any:
    return json.loads(array.tobytes())


def pack_strings(name: str, strings: Iterable[str]) -> dict[str, Array]:
    """The two arrays from which `Strings(arrays, name)` reads."""
    encoded = [string.encode() for string in strings]
    return {
        f"{name}_bytes": np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_bounds": np.cumsum([0, *map(len, encoded)], dtype=np.int64),
    }


class Strings(Sequence[str]):
    """A list of strings that costs nothing to open. If it is sorted, `bisect` searches it."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes = arrays[f"{name}_bytes"].data
        self._bounds = arrays[f"{name}_bounds"].data

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if index < 0:
            index += len(self)
        return str(self._bytes[self._bounds[index] : self._bounds[index + 1]], "utf-8")


def ranks(values: Array) -> Array:
    """Ranks from 1. Equal values share the mean of their places."""
    _, kind, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((counts.cumsum() - (counts - 1) / 2)[kind])
