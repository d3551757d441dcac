"""From Markdown to a draft, by way of HTML."""

import re

from markdown_it import MarkdownIt

from readladder.crawler.draft import Draft
from readladder.crawler.html.blocks import blocks_in, with_displays_in_place
from readladder.crawler.html.clutter import remove_clutter
from readladder.crawler.html.maths import macros_of, write_formulas
from readladder.crawler.html.tree import parse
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
    root = parse(f"<body>{html}")
    write_formulas(root)
    macros = macros_of(root)
    remove_clutter(root)
    return Draft(with_displays_in_place(blocks_in(root, macros)), tidy(title))


def _shielded(formula: re.Match[str]) -> str:
    """Markdown would take TeX's backslashes, stars and underscores for its own."""
    return _MARK.sub(lambda mark: f"&#{ord(mark[0])};", formula[0])
