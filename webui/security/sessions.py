"""The operator's sessions. They are stored, so one that has ended stays so after a restart.

Each is known by a keyed hash of its cookie: the file gives no cookie away, and a new token ends
every session.
"""

import hmac
import secrets
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path

from readladder.app.storage.server_state import query

LIFETIME = 30 * 24 * 3600  # seconds


@dataclass(frozen=True)
class Sessions:
    data_folder: Path
    token: str = field(repr=False)

    def start(self) -> str:
        """The cookie of a new session."""
        cookie, now = secrets.token_urlsafe(32), time.time()
        shutil.rmtree(self.data_folder / ".sessions", ignore_errors=True)  # format 2's
        query(self.data_folder, "DELETE FROM sessions WHERE started < ?", now - LIFETIME)
        query(self.data_folder, "INSERT INTO sessions VALUES (?, ?)", self._digest(cookie), now)
        return cookie

    def is_open(self, cookie: str) -> bool:
        statement = "SELECT 1 FROM sessions WHERE digest = ? AND started > ?"
        values = self._digest(cookie), time.time() - LIFETIME
        return bool(cookie and query(self.data_folder, statement, *values))

    def end(self, cookie: str) -> None:
        query(self.data_folder, "DELETE FROM sessions WHERE digest = ?", self._digest(cookie))

    def _digest(self, cookie: str) -> str:
        return keyed_hash(self.token, f"session {cookie}")


def keyed_hash(token: str, text: str) -> str:
    return hmac.digest(token.encode(), text.encode(errors="replace"), "sha256").hex()
