"""From Markdown to a draft, by way of HTML."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from readladder.crawler.draft import Draft, Skipped
from readladder.crawler.formats.plain import is_wrapped
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.maths import DISPLAY
from readladder.crawler.outcome import Reason
from readladder.crawler.typed import BULLET, reads_as_prose
from readladder.text.characters import tidy, without_invisible
from readladder.text.tex.formulas import FORMULA, with_formulas

MOST_LEVELS = 60  # of lists within lists

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w[\w-]* ?[:=].*?)\n(?:\1|\.\.\.) *\n", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=] *(.*)", re.MULTILINE | re.IGNORECASE)
_CODE = re.compile(r"(^ *(?:```|~~~).*?(?:^ *(?:```|~~~)|\Z)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
_MARK = re.compile(r"[^\w\s]|_")
_EDGE = "\ufdd1"  # stands for DISPLAY, which Markdown would strip as white space
# MkDocs's tabs and boxes, whose text is indented.
_BOX = re.compile(r"(?:!!!|\?\?\?\+?|===[+!]?) +(?=[\w\"])([\w-]*)[\w -]*(?:\"(.*)\")? *")
_FENCE = re.compile(r" *(?:```|~~~)")
_BARE_TAG = re.compile(r"<([\w-]+)[\w\s.-]*>")
_NEVER_CLOSED = ("br", "wbr", "hr", "p", "li", "input")
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), written)
    for pattern, written in (
        # In x^2+y^2 the second mark opens a power, and closes none.
        (r"(?<=[\w)])\^(\d+(?=\^[^\W\d])|[\w+−.-]{1,12}(?!\^[\w({-]))\^", r"<sup>\1</sup>"),
        (r"(?<=[A-Za-z)])~([\w+−-]{1,12})~(?!~)", r"<sub>\1</sub>"),
        # 2*3*4 is a product and 2**3 a power, and neither is emphasis.
        (r"(?<=[^\W_]|\))\*(?=[^\W_]|\()", r"\\*"),
        (r"(?:(?<=[\d)])|(?<=(?<![\w*])[a-z]))\*\*(?=[\d(])", r"\\*\\*"),
        (r"\{% comment %\}[^{]*+\{% endcomment %\}", ""),  # Jekyll's
        (r"(?<=\))\{:? ?(?:\.\w|\w+=)[^{}\n]*+\}", ""),  # a link's or a picture's attributes
        (r"^\[\^(\w+)\]:", r"\n<sup>\1</sup>"),  # or it passes for a link's address
        (r"\[\^(\w+)\]", r"<sup>\1</sup>"),
        (r"^( *(?:#+|[-*+>]|\d+[.)]))\xa0", r"\1 "),  # as pasted from a web page
        (r"^(#+ )(.*)\{ ?#([\w-]+) ?\} *$", r'\1<a id="\3"></a>\2'),
        (r"^:::+ *(?:\{.*\}|\w*)", "\n"),
    )
]


def read_markdown(text: str) -> Draft:
    text, title = "\n".join(without_invisible(text).splitlines()) + "\n", ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = "".join(_TITLE.findall(front[2])[:1]).strip("\"' ")
    pieces = _CODE.split("\n".join(_unboxed(text.split("\n"))))
    pieces[::2] = map(_prepared, pieces[::2])
    return Draft(read_fragment(_html("".join(pieces)).replace(_EDGE, DISPLAY)), tidy(title))


def _unboxed(lines: list[str]) -> Iterator[str]:
    """Each box's title as a heading, and its text without the indent that would make it code."""
    depth, fenced = 0, False
    for line in lines:
        if line.strip():
            line = line.expandtabs(4) if depth else line
            depth = min(depth, (len(line) - len(line.lstrip(" "))) // 4)
        line = line[4 * depth :]
        fenced ^= bool(_FENCE.match(line))
        if not fenced and (box := _BOX.fullmatch(line)):
            depth += 1
            line = f"\n<summary>{escape(box[2] or box[1].capitalize())}</summary>\n"
        yield line


def _prepared(text: str) -> str:
    text = FORMULA.sub(_shielded, with_formulas(text, _EDGE))
    for pattern, written in _REWRITES:
        text = pattern.sub(written, text)
    return text


def _shielded(formula: re.Match[str]) -> str:
    """Markdown would take TeX's backslashes, stars and underscores for its own."""
    return _MARK.sub(lambda mark: f"&#{ord(mark[0])};", formula[0])


def _html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MOST_LEVELS + 4})
    tokens = parser.enable(["table", "strikethrough"]).parse(text)
    closed = {*_NEVER_CLOSED, *re.findall(r"</([\w-]+)", text.lower())}
    for token in tokens:
        if token.level > 2 * MOST_LEVELS + 1:  # The parser would drop the rest of the file.
            detail = f"its lists are nested over {MOST_LEVELS} deep; flatten them"
            raise Skipped(Reason.TOO_LARGE, detail)
        boxed = token.type == "fence" and token.info.startswith("{")  # MyST's ```{note}
        if (token.type == "code_block" or boxed) and reads_as_prose(token.content):
            token.type, token.content = "html_block", parser.render(token.content)
        elif token.type == "fence" and token.info.strip(" {}") == "math":
            token.type, token.content = "html_block", f"<p>\\[{escape(token.content)}\\]</p>"
        elif token.type == "inline":
            _keep_lines(token)
            _keep_angles(token, closed)
    return str(parser.renderer.render(tokens, parser.options, {}))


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
