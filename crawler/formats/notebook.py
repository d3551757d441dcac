"""From a Jupyter notebook to a draft: its text, its code and what that put out."""

import re
import warnings
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import quote

import nbformat

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, Skipped
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.markdown.front_matter import split_front_matter
from readladder.crawler.formats.markdown.reader import html_of
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.outcome import Reason
from readladder.text.decoding import decode

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_LONGEST_OUTPUT = 100  # lines
_OBJECT = re.compile(r"\[?<.*>\]?", re.DOTALL)  # as <Figure size 640x480>
_DAMAGE = (
    nbformat.ValidationError,
    ValueError,
    AttributeError,
    TypeError,
    KeyError,
    RecursionError,
)


def read_notebook(document: Document, _: ReadingSettings) -> Draft:
    try:
        with warnings.catch_warnings(action="ignore"):  # of cells with no id
            reads: Any = nbformat.reads  # which has no annotations
            notebook = reads(decode(document.data), 4, capture_validation_error={})
        html = "".join(f"<div>{part}</div>" for cell in notebook.cells for part in _html(cell))
        title = str(notebook.metadata.get("title", ""))
    except _DAMAGE:
        raise Skipped(Reason.UNREADABLE, "it is no notebook; save it again in Jupyter") from None
    return Draft(read_fragment(html), title)


def _html(cell: Any) -> Iterator[str]:
    if _is_hidden(cell, "cell"):
        return
    if cell.cell_type == "markdown" and not _is_hidden(cell, "input", "source"):
        html = html_of(split_front_matter(cell.source + "\n")[1])
        for name, bundle in cell.get("attachments", {}).items():
            html = html.replace(f"attachment:{quote(name)}", _address(bundle))
        yield html
    elif cell.cell_type == "code":
        if not _is_hidden(cell, "input", "source"):
            yield _listing(cell.source)
        if not _is_hidden(cell, "output", "outputs"):
            yield from map(_output, cell.get("outputs", ()))


def _is_hidden(cell: Any, part: str, jupyter_name: str = "") -> bool:
    """By Jupyter itself, by the tags of Jupyter Book and nbconvert, or as a slide's notes."""
    stated = cell.metadata
    tags = {str(tag).replace("_", "-") for tag in stated.get("tags", ())}
    return bool(
        tags & {f"remove-{part}", f"hide-{part}"}
        or stated.get("jupyter", {}).get(f"{jupyter_name}_hidden")
        or (part == "output" and stated.get("collapsed"))
        or stated.get("slideshow", {}).get("slide_type") in ("skip", "notes")
    )


def _output(output: Any) -> str:
    bundle = output.get("data", {})
    if address := _address(bundle):
        return f'<img src="{escape(address)}">'
    if "text/html" in bundle:
        return str(bundle["text/html"])
    if written := bundle.get("text/markdown") or bundle.get("text/latex"):
        return html_of(written)
    text = bundle.get("text/plain") or output.get("text", "") * (output.get("name") != "stderr")
    lines = [] if _OBJECT.fullmatch(text) else text.splitlines()
    return _listing("\n".join(lines[:_LONGEST_OUTPUT] + ["…"] * (len(lines) > _LONGEST_OUTPUT)))


def _address(bundle: Any) -> str:
    for kind in filter(bundle.__contains__, _PICTURES):
        data = b64encode(bundle[kind].encode()).decode() if "svg" in kind else bundle[kind]
        return f"data:{kind};base64,{''.join(data.split())}"
    return ""


def _listing(text: str) -> str:
    return f"<pre><code>{escape(text)}</code></pre>"
