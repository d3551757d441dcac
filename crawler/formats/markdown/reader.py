"""From Markdown to a draft, by way of HTML."""

import re
from html import escape
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.deflist import deflist_plugin

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, Skipped
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.markdown.dialects import (
    LIST_TYPE,
    names_in,
    without_directives,
    without_extensions,
)
from readladder.crawler.formats.markdown.front_matter import split_front_matter
from readladder.crawler.formats.plain import is_wrapped
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.maths import DISPLAY
from readladder.crawler.outcome import Reason
from readladder.crawler.typed import BULLET, reads_as_prose
from readladder.crawler.urls import is_url, public_url
from readladder.text.characters import tidy, without_invisible
from readladder.text.dates import day_in
from readladder.text.decoding import decode
from readladder.text.tex.formulas import FORMULA, with_formulas

MOST_LEVELS = 60  # of lists within lists

_CODE = re.compile(r"(^ *(?:```|~~~).*?(?:^ *(?:```|~~~)|\Z)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
# Markdown's own escaped brackets around a word or a citation, which TeX would take for a formula
_BRACKETED = re.compile(r"\\\[((?:[^\W\d_]{3}|\d+(?=\\))(?:[^\W_]|[ ,.:'’])*+)\\\]")
_MARK = re.compile(r"[^\w\s]|_")
_EDGE = "\ufdd1"  # stands for DISPLAY, which Markdown would strip as white space
_BARE_TAG = re.compile(r"<([\w-]+)[\w\s.-]*>")
_NUMERALS, _OWN_ID = re.compile(rf'{LIST_TYPE}="(.)"'), re.compile(r'<a id="([^"]+)"></a>$')
_NEVER_CLOSED = ("br", "wbr", "hr", "p", "li", "input")
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), written)
    for pattern, written in (
        # In x^2+y^2 the second mark opens a power, and closes none.
        (r"(?<=[\w)])\^(\d+(?=\^[^\W\d])|[\w+−.-]{1,12}(?!\^[\w({-]))\^", r"<sup>\1</sup>"),
        (r"(?<=[A-Za-z)])~([\w+−-]{1,12})~(?!~)", r"<sub>\1</sub>"),
        # 2*3*4 is a product and 2**3 a power, and neither is emphasis.
        (r"(?<=[^\W_]|\))\*(?=[^\W_]|\()", "&#42;"),
        (r"(?:(?<=[\d)])|(?<=(?<![\w*])[a-z]))\*\*(?=[\d(])", "&#42;&#42;"),
        (r"^\[\^(\w+)\]:", r"\n<sup>\1</sup>"),  # or it passes for a link's address
        (r"\[\^(\w+)\]", r"<sup>\1</sup>"),
        (r"^( *(?:#+|[-*+>]|\d+[.)]))\xa0", r"\1 "),  # as pasted from a web page
    )
]


def read_markdown(document: Document, _: ReadingSettings) -> Draft:
    front, text = split_front_matter(_in_lines(decode(document.data)))
    if (
        front.get("draft", "").lower() in ("true", "yes")
        or front.get("published", "").lower() == "false"
    ):
        raise Skipped(Reason.DRAFT, "its front matter says so")
    heading = read_fragment(html_of(f"# {tidy(front.get('title', ''))}"))
    title = " ".join(block.text for block in heading)
    url = public_url(url) if is_url(url := front.get("url", "").strip()) else None
    return Draft(read_fragment(html_of(text)), title, date=day_in(front.get("date", "")), url=url)


def html_of(markdown: str) -> str:
    text = without_directives(_in_lines(markdown))
    pieces, names = _CODE.split(text), names_in(text)
    pieces[::2] = (_prepared(piece, *names) for piece in pieces[::2])
    return _html("".join(pieces)).replace(_EDGE, DISPLAY)


def _in_lines(text: str) -> str:
    return "\n".join(without_invisible(text).splitlines()) + "\n"


def _prepared(text: str, closed: set[str], files: dict[str, str]) -> str:
    text = _BRACKETED.sub(r"&#91;\1&#93;", text)
    text = without_extensions(FORMULA.sub(_shielded, with_formulas(text, _EDGE)), closed, files)
    for pattern, written in _REWRITES:
        text = pattern.sub(written, text)
    return text


def _shielded(formula: re.Match[str]) -> str:
    """Markdown would take TeX's backslashes, stars and underscores for its own."""
    return _MARK.sub(lambda mark: f"&#{ord(mark[0])};", formula[0])


def _html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MOST_LEVELS + 4})
    parser.use(deflist_plugin).use(anchors_plugin, max_level=6)
    parser.add_render_rule("image", _image)
    tokens = parser.enable(["table", "strikethrough"]).parse(text)
    numbered = None  # the last list that began
    closed = {*_NEVER_CLOSED, *re.findall(r"</([\w-]+)", text.lower())}
    for before, token in pairwise([Token("", "", 0), *tokens]):
        numbered = token if token.type == "ordered_list_open" else numbered
        if numbered and (numerals := _NUMERALS.search(token.content)):
            numbered.attrSet("type", numerals[1])
        if before.type == "heading_open" and (own := _OWN_ID.search(token.content)):
            before.attrSet("id", own[1])
        if token.level > 2 * MOST_LEVELS + 1:  # The parser would drop the rest of the file.
            detail = f"its lists are nested over {MOST_LEVELS} deep; flatten them"
            raise Skipped(Reason.TOO_LARGE, detail)
        if token.type == "code_block" and reads_as_prose(token.content):
            token.type, token.content = "html_block", parser.render(token.content)
        elif token.type == "fence" and token.info.strip(" {}") == "math":
            token.type, token.content = "html_block", f"<p>\\[{escape(token.content)}\\]</p>"
        elif token.type == "inline":
            _keep_lines(token)
            _keep_angles(token, closed)
    return str(parser.renderer.render(tokens, parser.options, {}))


def _image(renderer: Any, tokens: list[Token], at: int, *options: Any) -> str:
    """A picture's title is its caption."""
    title = str(tokens[at].attrGet("title") or "")
    caption = f"<figcaption>{title}</figcaption>" if title and title != tokens[at].content else ""
    return str(RendererHTML.image(renderer, tokens, at, *options)) + caption


def _keep_angles(inline: Token, closed: set[str]) -> None:
    """What looks like a tag, but is never closed, is text: "x<y and y>z", "List<String>"."""
    for each in inline.children or ():
        tag = _BARE_TAG.fullmatch(each.content) if each.type == "html_inline" else None
        if tag and tag[1].lower() not in closed:
            each.type = "text"


def _keep_lines(inline: Token) -> None:
    """Lines that were typed as a list stay lines, though Markdown would run them together."""
    lines = [line.strip() for line in inline.content.split("\n")]
    breaks = [each for each in inline.children or () if each.type in ("softbreak", "hardbreak")]
    if breaks and len(breaks) == len(lines) - 1 and all(lines):
        wrapped = is_wrapped(lines)
        listed = sum(bool(BULLET.match(line)) for line in lines) > 1
        for each, below in zip(breaks, lines[1:], strict=True):
            if not wrapped or (BULLET.match(below) and (listed or not below[0].isascii())):
                each.type = "hardbreak"
