"""A page with the style sheets and scripts that were saved with it, which say what it shows."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from readladder.text.decoding import decode

SAVED_WITH_A_PAGE = re.compile(r"(.+)[_-](?:files|filer)")  # a browser's "Web page, complete"

_TAG = re.compile(r"<(link|script)\s[^<>]*+>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"'();\n]++)["']?\s*\)?\s*;""")
_ELSEWHERE = re.compile(r"[a-z][\w+.-]*:|//", re.IGNORECASE)
_SHORT_SCRIPT = 3000  # characters: a longer one is a library

Beside = Callable[[str], Path | None]
"""Gives the file at a path within a folder or an upload, if there is one. It never leaves that."""


def saved_page(data: bytes, path: str, beside: Beside, limit: int) -> bytes:
    """The page at this path, made to stand alone if it then fits the limit."""
    room = limit - len(data)

    def read(name: str) -> str | None:
        nonlocal room
        folder = posixpath.basename(posixpath.dirname(name))
        belongs = name.endswith((".css", ".js")) or SAVED_WITH_A_PAGE.fullmatch(folder)
        with suppress(OSError):
            if belongs and (file := beside(name)) and (size := file.stat().st_size) < room:
                room -= size
                return decode(file.read_bytes())
        return None

    whole = with_linked(markup := decode(data), path, read)
    return data if whole == markup or len(whole.encode()) > limit else whole.encode()


def with_linked(markup: str, path: str, read: Callable[[str], str | None]) -> str:
    """The page at `path`, with each file that `read` has written into it once."""
    written = {path}

    def text_at(link: str, base: str) -> tuple[str, str | None]:
        name = posixpath.join(posixpath.dirname(base), unquote(re.split("[?#]", link)[0]))
        if _ELSEWHERE.match(link) or (name := posixpath.normpath(name)) in written:
            return name, None
        written.add(name)
        text = read(name.lstrip("/"))
        return name, text and text.replace("</", r"<\/")

    def embedded(tag: re.Match[str]) -> str:
        own = {k.lower(): unescape(v.strip("\"' ")) for k, v in _ATTRIBUTE.findall(tag[0])}
        if tag[1].lower() == "script":
            script = text_at(own.get("src", ""), path)[1] or ""
            return tag[0] + script * (len(script) < _SHORT_SCRIPT and "<!--" not in script)
        if own.get("rel", "").lower() != "stylesheet":
            return tag[0]
        name, sheet = text_at(own.get("href", ""), path)
        if sheet is None:
            return tag[0]
        sheet = _IMPORT.sub(lambda rule: text_at(rule[1], name)[1] or rule[0], sheet)
        media = re.sub(r'["<>]', "", own.get("media", ""))
        return f'<style media="{media}">{sheet}</style>'

    return _TAG.sub(embedded, markup)
