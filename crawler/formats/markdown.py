"""From Markdown to a draft, by way of HTML."""

import re

from markdown_it import MarkdownIt

from readladder.crawler.draft import Draft
from readladder.crawler.html.fragment import read_fragment
from readladder.text.characters import tidy
from readladder.text.tex import FORMULA, with_formulas

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w[\w-]* ?[:=].*?)\n(?:\1|\.\.\.) *\n", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=] *(.*)", re.MULTILINE | re.IGNORECASE)
_CODE = re.compile(r"(^ *(?:```|~~~).*?(?:^ *(?:```|~~~)|\Z)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
_MARK = re.compile(r"[^\w\s]|_")


def read_markdown(text: str) -> Draft:
    text, title = "\n".join(text.splitlines()) + "\n", ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = "".join(_TITLE.findall(front[2])[:1]).strip("\"' ")
    pieces = _CODE.split(text)
    pieces[::2] = (FORMULA.sub(_shielded, with_formulas(piece)) for piece in pieces[::2])
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render("".join(pieces))
    return Draft(read_fragment(html), tidy(title))


def _shielded(formula: re.Match[str]) -> str:
    """Markdown would take TeX's backslashes, stars and underscores for its own."""
    return _MARK.sub(lambda mark: f"&#{ord(mark[0])};", formula[0])
