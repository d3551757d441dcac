"""What the operating system rations: open files and memory."""

import errno
import sys
from contextlib import suppress

if sys.platform != "win32":
    import resource

_AMPLE_FILES = 4096
_WINDOWS_FILES = 1280  # The server's sockets, about a third of this, must fit in `select`'s 512.
_OUT_OF_FILES = "Too many files are open: close other programs, or raise `ulimit -n`."
_OUT_OF_MEMORY = "There is not enough memory: close other programs, and try again."
_SHORTAGES = {
    errno.EMFILE: _OUT_OF_FILES,
    errno.ENFILE: _OUT_OF_FILES,
    errno.ENOMEM: _OUT_OF_MEMORY,
    errno.ENOBUFS: _OUT_OF_MEMORY,
}


def shortage(error: BaseException) -> str | None:
    """The cause and the cure, if the error means that the machine ran out of something."""
    if isinstance(error, MemoryError):
        return _OUT_OF_MEMORY
    return _SHORTAGES.get(error.errno or 0) if isinstance(error, OSError) else None


def open_file_limit() -> int:
    """How many files this process may count on having open."""
    if sys.platform == "win32":
        return _WINDOWS_FILES
    return _capped(resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def raise_open_file_limit() -> None:
    if sys.platform != "win32" and open_file_limit() < _AMPLE_FILES:
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_capped(hard), hard))


def _capped(limit: int) -> int:
    return _AMPLE_FILES if limit < 0 else min(limit, _AMPLE_FILES)  # Linux's infinity is -1.
