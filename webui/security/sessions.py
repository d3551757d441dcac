"""The operator's sessions. Each is an empty file, so one that has ended stays so after a restart.

A file is named by a keyed hash of its cookie: the folder gives no cookie away, and a new token
ends every session.
"""

import hmac
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from readladder.core.files import retry_if_locked, sync

LIFETIME = 30 * 24 * 3600  # seconds


@dataclass(frozen=True)
class Sessions:
    folder: Path
    token: str = field(repr=False)

    def start(self) -> str:
        """The cookie of a new session."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for file in self.folder.iterdir():
            if not _is_fresh(file):
                with suppress(OSError):
                    file.unlink()
        self._file(cookie := secrets.token_urlsafe(32)).touch()
        return cookie

    def is_open(self, cookie: str) -> bool:
        return bool(cookie) and _is_fresh(self._file(cookie))

    def end(self, cookie: str) -> None:
        retry_if_locked(lambda: self._file(cookie).unlink(missing_ok=True))
        sync(self.folder)

    def _file(self, cookie: str) -> Path:
        return self.folder / keyed_hash(self.token, f"session {cookie}")


def keyed_hash(token: str, text: str) -> str:
    return hmac.digest(token.encode(), text.encode(errors="replace"), "sha256").hex()


def _is_fresh(file: Path) -> bool:
    try:
        return time.time() - file.stat().st_mtime < LIFETIME
    except OSError:
        return False
