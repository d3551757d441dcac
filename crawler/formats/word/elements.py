"""Paragraphs and runs with nothing but a style that names their role, for mammoth to read."""

from collections.abc import Iterable

from lxml import etree

from readladder.crawler.formats.word.styles import W
from readladder.crawler.html.tree import Element, settable

_VALUES = {"u": "single", "highlight": "yellow"}


def paragraph_of(style: str, runs: list[Element]) -> Element:
    paragraph = etree.Element(f"{W}p")
    if style:
        etree.SubElement(etree.SubElement(paragraph, f"{W}pPr"), f"{W}pStyle", {f"{W}val": style})
    paragraph.extend(runs)
    return paragraph


def run_of(text: str, shift: int = 0, style: str = "", effects: Iterable[str] = ()) -> Element:
    run = etree.Element(f"{W}r")
    properties = etree.SubElement(run, f"{W}rPr")
    if style := {1: "sup", -1: "sub"}.get(shift, style):
        etree.SubElement(properties, f"{W}rStyle", {f"{W}val": style})
    for name in effects:
        etree.SubElement(properties, W + name, {f"{W}val": _VALUES.get(name, "1")})
    for number, line in enumerate(text.split("\n")):
        if number:
            etree.SubElement(run, f"{W}br")
        etree.SubElement(run, f"{W}t").text = settable(line)
    return run
