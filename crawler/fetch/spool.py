"""Replies that have been fetched and not yet stored. They wait on disk, so a kill loses none."""

import json
import shutil
import time
import zlib
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import httpx

from readladder.crawler.fetch.replies import Reply
from readladder.crawler.fetch.results import HEADERS_READ, PageRequest

LIFETIME = 24 * 3600.0  # seconds; an older reply is no longer the site's word


@dataclass(frozen=True)
class Spool:
    folder: Path

    def put(self, request: PageRequest, reply: Reply) -> None:
        """Of the headers, only those that reading needs: the rest may hold a session's cookie."""
        headers = [pair for pair in reply.headers.multi_items() if pair[0] in HEADERS_READ]
        head = json.dumps([reply.status, headers, zlib.crc32(reply.body)])
        self.folder.mkdir(exist_ok=True)
        self._file(request).write_bytes(head.encode() + b"\n" + reply.body)

    def get(self, request: PageRequest) -> Reply | None:
        """None for a reply that is missing or old, or that a crash left half written."""
        file = self._file(request)
        try:
            if time.time() - file.stat().st_mtime > LIFETIME:
                return None
            head, _, body = file.read_bytes().partition(b"\n")
            status, headers, checksum = json.loads(head)
        except (FileNotFoundError, ValueError):
            return None
        if zlib.crc32(body) != checksum:
            return None
        return Reply(request.url, status, httpx.Headers(headers, encoding="utf-8"), body)

    def drop(self, request: PageRequest) -> None:
        self._file(request).unlink(missing_ok=True)

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _file(self, request: PageRequest) -> Path:
        return self.folder / sha256(json.dumps([request.url, request.headers]).encode()).hexdigest()
