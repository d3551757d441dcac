"""Checksums of a build's files, signed with a key that never leaves this data folder.

`check` uses the checksums to find damage. The next build reuses files only under a good signature,
because Whoosh's files hold pickles: an index from elsewhere is rebuilt, never opened.
"""

import hmac
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from readladder.core.files import file_digest, is_litter, write_atomically
from readladder.core.resources import shortage
from readladder.indexer.manifest import LAYOUT

_FILE = "checksums.json"


def write_checksums(build: Path, data_folder: Path) -> None:
    checksums = _checksums(build)
    signed = {"checksums": checksums, "signature": _signature(checksums, data_folder)}
    (build / _FILE).write_text(json.dumps(signed, indent=2))


def damaged_files(build: Path) -> list[str]:
    """The files that are missing, changed or new since the checksums were written."""
    try:
        written = dict(json.loads((build / _FILE).read_bytes())["checksums"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        if shortage(error):
            raise
        return [_FILE]
    found = _checksums(build)
    return sorted(name for name in written | found if written.get(name) != found.get(name))


def is_trusted(build: Path, data_folder: Path) -> bool:
    """Whether the build was made here, by this version, and is as it was made."""
    try:
        signature = json.loads((build / _FILE).read_bytes())["signature"]
        return hmac.compare_digest(signature, _signature(_checksums(build), data_folder))
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _checksums(build: Path) -> dict[str, str]:
    found = sorted(path for path in build.rglob("*") if path.is_file() and not is_litter(path))
    files = [path for path in found if path != build / _FILE]
    with ThreadPoolExecutor(4) as threads:  # hashing releases the GIL
        digests = list(threads.map(file_digest, files))
    return {
        file.relative_to(build).as_posix(): each for file, each in zip(files, digests, strict=True)
    }


def _signature(checksums: dict[str, str], data_folder: Path) -> str:
    key = data_folder / "seal.key"
    if not key.exists() or not key.stat().st_size:
        write_atomically(key, secrets.token_hex(32), 0o600)
    message = json.dumps([version("readladder"), LAYOUT, checksums])
    return hmac.new(key.read_bytes(), message.encode(), "sha256").hexdigest()
