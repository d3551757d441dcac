"""Mapping a file into memory without keeping it open.

Before Python 3.13, `mmap` keeps a descriptor for each map. A build has some sixty arrays, and macOS
allows a process 256 descriptors.
"""

import ctypes
import mmap
import os
import sys
import weakref
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

if sys.platform == "win32":  # Its handles are not scarce.

    def map_file(file: BinaryIO) -> NDArray[np.uint8]:
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)

else:
    _libc = ctypes.CDLL(None, use_errno=True)
    _libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long]
    _libc.mmap.restype = ctypes.c_void_p
    _libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
    _FAILED = ctypes.c_void_p(-1).value

    class _Map:
        """Mapped memory, which is given back when the last array on it has gone."""

        def __init__(self, address: int, size: int) -> None:
            self.__array_interface__ = {
                "version": 3, "data": (address, True), "shape": (size,), "typestr": "|u1",
            }  # fmt: skip
            weakref.finalize(self, _libc.munmap, address, size).atexit = False

    def map_file(file: BinaryIO) -> NDArray[np.uint8]:
        """The bytes of a file that isn't empty, read-only. They outlast its closing or removal."""
        size = os.fstat(file.fileno()).st_size
        address = _libc.mmap(None, size, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), 0)
        if address == _FAILED:
            code = ctypes.get_errno()
            raise OSError(code, os.strerror(code), file.name)
        return np.asarray(_Map(address, size))
