"""From reStructuredText to a draft, through docutils. What Sphinx adds is shown as plain text."""

import re
from collections import Counter
from typing import Any

from docutils import core, nodes
from docutils.parsers.rst import Directive, directives
from docutils.parsers.rst.languages import en

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, Skipped
from readladder.crawler.formats.documents import Document
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.outcome import Reason
from readladder.text.decoding import decode

_SETTINGS = {
    "file_insertion_enabled": False,  # A file reaches no other,
    "raw_enabled": False,
    "_disable_config": True,  # and no docutils.conf changes that.
    "report_level": 5,
    "halt_level": 5,
    "traceback": True,
    "doctitle_xform": False,
    "strip_comments": True,
    "syntax_highlight": "none",
    "math_output": "MathJax none",
    "line_length_limit": 1_000_000,
    "stylesheet_path": [],
}
_DIRECTIVE = re.compile(r"^( *\.\. )([\w:-]+)::", re.MULTILINE)
_ROLE = re.compile(r":([\w:-]+):`([^`]+)`")
_LABELLED = re.compile(r"^ *\.\. (?:_([\w-]+):\s+\.\. )?(figure|table)::", re.MULTILINE)
_CODE = ("code", "code-block", "sourcecode", "doctest", "testcode", "activecode")
_UNSHOWN = ("toctree", "index", "only", "todo", "highlight", "literalinclude", "contents")


class _Foreign(Directive):
    """Any directive that docutils lacks, or has with fewer options. Its name is its first line."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        name, _, title = self.content[0].partition(" ")
        options = 1
        while options < len(self.content) and re.match(r":[\w-]+:( |$)", self.content[options]):
            options += 1
        body = self.content[options:]
        text = "\n".join(body)
        if name in _UNSHOWN or name.startswith("auto"):
            return []
        if name in _CODE:
            return [nodes.literal_block(text, text, classes=["code"])]
        if name == "math":
            return [nodes.math_block(text, f"{title} {text}")]
        box = nodes.container()
        box += nodes.paragraph("", "", *self.state.inline_text(title, self.lineno)[0])
        self.state.nested_parse(body, self.content_offset + options, box)
        return [box]


directives.register_directive("foreign", _Foreign)


def read_restructured(document: Document, _: ReadingSettings) -> Draft:
    source = "\n".join(decode(document.data).splitlines())
    text = _without_sphinx(source)
    try:
        tree = core.publish_doctree(text, settings_overrides=_SETTINGS)
        for image in tree.findall(nodes.image):
            image.attributes.pop("loading", None)  # It may ask for a file to be read.
        for number, figure in enumerate(tree.findall(nodes.figure), 1):
            if ":numref:" in source and (caption := figure.next_node(nodes.caption)):
                caption.insert(0, nodes.Text(f"Figure {number}. "))  # The text refers to it so.
        html: Any = core.publish_from_doctree(tree, writer="html5", settings_overrides=_SETTINGS)
    except RecursionError:
        raise Skipped(Reason.TOO_LARGE, "its lists are nested too deep; flatten them") from None
    return Draft(read_fragment(html.decode().partition("<body")[2].partition(">")[2]))


def _without_sphinx(text: str) -> str:
    counts, numbers = Counter[str](), {}
    for label, kind in _LABELLED.findall(text):
        counts[kind] += 1
        numbers[label] = kind.title(), counts[kind]

    def role(found: re.Match[str]) -> str:
        if found[1] in en.roles:
            return found[0]
        shown, _, target = found[2].removesuffix(">").rpartition("<")
        kind, number = numbers.get(target, ("", ""))
        plain = f"{kind} {number}" if kind else target.lstrip("~")
        return " ".join((shown.replace("%s", str(number)) or plain).split())

    def directive(found: re.Match[str]) -> str:
        known = found[2] in en.directives and found[2] not in (*_CODE, *_UNSHOWN, "math")
        return found[0] if known else f"{found[1]}foreign:: {found[2]}"

    return _DIRECTIVE.sub(directive, _ROLE.sub(role, text))
