"""Random documents, the words that their readers see, and their HTML and Markdown.

A format's test writes a document in that format, reads it, and compares `found` with `visible`.
"""

import unicodedata
from typing import NamedTuple

from hypothesis import strategies as st

from readladder.text.tex.formulas import plain


class Run(NamedTuple):
    text: str  # one word or number
    style: str  # "", "bold", "italic", "raised", "lowered", "struck" or "hidden"


class Node(NamedTuple):
    kind: str  # "heading", "paragraph", "bullet", "step" or "table"
    runs: list  # of Runs; in a table, rows of cells of Runs, and the first row is the header
    depth: int = 1  # a heading's rank, or an item's depth, which is at most one more than the last


_WORDS = st.sampled_from(
    ["dose", "Leaf", "water", "References", "Notes", "größer", "så", "µg", "x", "n", "H", "cm"]
) | st.from_regex(r"[1-9][0-9]{0,3}(\.[0-9])?", fullmatch=True)
_STYLES = ("", "", "", "bold", "italic", "raised", "lowered", "struck", "hidden")
# A line opens with a plain word, so that it is never empty and never looks like a list's number.
_LINES = st.builds(
    lambda first, rest: [Run(first, ""), *rest],
    st.sampled_from(["Take", "Mix", "Count"]),
    st.lists(st.builds(Run, _WORDS, st.sampled_from(_STYLES)), max_size=5),
)
_TABLES = st.integers(2, 3).flatmap(
    lambda width: st.lists(
        st.lists(_LINES | st.just([]), min_size=width, max_size=width), min_size=2, max_size=3
    )
)
_NODES = st.builds(
    Node, st.sampled_from(["heading", "paragraph", "bullet", "step"]), _LINES, st.integers(1, 4)
) | st.builds(Node, st.just("table"), _TABLES)
_OPENING = Node("paragraph", [Run(word, "") for word in ("Read", "this", "with", "care.")])
_ITEMS = ("bullet", "step")


def _nested(nodes):
    document, depth = [_OPENING], 0
    for node in nodes:
        depth = min(node.depth, depth + 1) if node.kind in _ITEMS else 0
        document.append(node._replace(depth=depth or node.depth))
    return document


DOCUMENTS = st.lists(_NODES, max_size=8).map(_nested)


def visible(document):
    """The words and numbers in order, each with whether it is on the line."""
    lines = (
        line
        for node in document
        for line in (
            [cell for row in node.runs for cell in row] if node.kind == "table" else [node.runs]
        )
    )
    runs = (run for line in lines for run in line if run.style not in ("struck", "hidden"))
    return [(_folded(run.text), run.style not in ("raised", "lowered")) for run in runs]


def found(blocks):
    """The same of a page's blocks."""
    words = (word for block in blocks for word in plain(block.text).split())
    return [(_folded(word), word[0] not in "^_" and not _is_small(word[0])) for word in words]


def _folded(word):
    return unicodedata.normalize("NFKC", word).strip("^_()")


def _is_small(character):
    return unicodedata.decomposition(character).startswith(("<super>", "<sub>"))


_TAGS = {
    "": "{}",
    "bold": "<b>{}</b>",
    "italic": "<i>{}</i>",
    "struck": "<s>{}</s>",
    "raised": "<sup><i>{}</i></sup>",
    "lowered": '<span style="vertical-align:sub">{}</span>',
    "hidden": '<span class="answer">{}</span>',
}
_MARKS = _TAGS | {"bold": "**{}**", "italic": "*{}*", "struck": "~~{}~~", "hidden": "<!-- {} -->"}


def _line(runs, styles):
    return " ".join(styles[run.style].format(run.text) for run in runs)


def as_html(document):
    """With no white space between its blocks, so that only their tags part their words."""
    pieces, lists = ["<style>.answer { display: none }</style>"], []
    for kind, runs, depth in document:
        tag = {"bullet": "ul", "step": "ol"}.get(kind)
        while lists and (not tag or len(lists) > depth or lists[depth - 1 :] not in ([], [tag])):
            pieces.append(f"</{lists.pop()}>")
        if tag and len(lists) < depth:
            lists.append(tag)
            pieces.append(f"<{tag}>")
        if kind == "table":
            rows = ("".join(f"<td>{_line(cell, _TAGS)}</td>" for cell in row) for row in runs)
            pieces.append(f"<table><thead><tr>{next(rows)}<tbody><tr>{'<tr>'.join(rows)}</table>")
        else:
            name = {"heading": f"h{depth}", "paragraph": "p"}.get(kind, "li")
            pieces.append(f"<{name}>{_line(runs, _TAGS)}" + ("" if tag else f"</{name}>"))
    return "".join(pieces)


def as_markdown(document):
    pieces = []
    for kind, runs, depth in document:
        if kind == "table":
            rows = [f"| {' | '.join(_line(cell, _MARKS) for cell in row)} |" for row in runs]
            pieces.append("\n".join([rows[0], "|---" * len(runs[0]) + "|", *rows[1:]]))
        else:
            indent = "    " * (depth - 1)
            start = {
                "heading": "#" * depth + " ",
                "bullet": f"{indent}-   ",
                "step": f"{indent}1.  ",
            }
            pieces.append(start.get(kind, "") + _line(runs, _MARKS))
    return "\n\n".join(pieces)
