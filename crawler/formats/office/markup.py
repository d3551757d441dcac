"""The pieces of HTML that office documents are converted to."""

import re
from collections.abc import Iterable
from html import escape

from readladder.crawler.draft import BLANK

_WRITTEN_BY_OFFICE = re.compile(r"automatically generated|AI-generated|automatiskt|AI-genererat")
_LEFT_OPEN = re.compile(r"\s{3,}|\s*\t\s*")
DEEPEST_LIST = 9


def run(text: str, shift: float = 0) -> str:
    """Text that is raised if `shift` is above 0, and lowered if it is below."""
    tag = "sup" if shift > 0 else "sub"
    return f"<{tag}>{escape(text)}</{tag}>" if shift else escape(text)


def styled(html: str, **tags: bool) -> str:
    """Within each of the tags that is true, the first innermost."""
    for tag in filter(tags.get, tags):
        html = f"<{tag}>{html}</{tag}>"
    return html


def with_blanks(underlined: str) -> str:
    """Underlined text, with a blank for each stretch that has nothing on its line."""
    return _LEFT_OPEN.sub(f" {BLANK} ", underlined)


def joined(runs: list[str]) -> str:
    """An editor may cut one exponent into several runs."""
    return "".join(runs).replace("</sup><sup>", "").replace("</sub><sub>", "")


def item(content: str, depth: int, marker: str = "") -> str:
    depth = max(1, min(depth, DEEPEST_LIST))
    opening = f'<ul><li data-marker="{escape(marker)}">'
    return "<ul><li>" * (depth - 1) + opening + content + "</li></ul>" * depth


def picture(description: str, link: str, width: int = 0, inset: bool = False) -> str:
    """A program's guess at what a picture shows is not the author's text."""
    alt = "" if _WRITTEN_BY_OFFICE.search(description) else description
    stated = f'src="{escape(link)}" width="{width}"{" data-inset=1" * inset}'
    return f'<div><img alt="{escape(alt)}" {stated}></div>'


def table(rows: Iterable[list[str]]) -> str:
    return "<table>" + "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows) + "</table>"


def cell(content: str, rows: int, columns: int, header: bool) -> str:
    tag = "th" if header else "td"
    return f'<{tag} rowspan="{rows}" colspan="{columns}">{content}</{tag}>'


def integer(text: str | None, default: int = 0) -> int:
    """The number that an attribute's value starts with."""
    return int(match[0]) if (match := re.match(r"[-+]?\d{1,12}", text or "")) else default
