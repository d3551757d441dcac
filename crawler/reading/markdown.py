"""From Markdown to a draft, by way of HTML."""

import re

from markdown_it import MarkdownIt

from crawler.reading.characters import tidy
from crawler.reading.draft import Draft
from crawler.reading.formulas import FORMULA
from crawler.reading.html.clutter import remove_clutter
from crawler.reading.html.maths import macros_of, write_formulas
from crawler.reading.html.passages import passages_of, with_displays_in_place
from crawler.reading.html.tree import parse
from crawler.reading.plain import with_formulas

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
    return Draft(with_displays_in_place(passages_of(root, macros)), tidy(title))


def _shielded(formula: re.Match[str]) -> str:
    """Markdown would take TeX's backslashes, stars and underscores for its own."""
    return _MARK.sub(lambda mark: f"&#{ord(mark[0])};", formula[0])
