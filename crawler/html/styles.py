"""The CSS that changes what a page says: its own style sheets and `style` attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import cssselect
import tinycss2
from lxml import etree

from readladder.crawler.html.tree import Element

Style = dict[str, str]
"""Values by property. "before" and "after" hold added text, and "opens" marks a hidden element
that another rule shows: on a click, under the pointer or on another screen."""

_DECLARATION = re.compile(
    r"(?<![\w-])(?:display|visibility|text-decoration(?:-line)?|vertical-align|font-(?:size|family)"
    r"|position|clip|top|bottom|left|border-(?:top|bottom)|list-style(?:-type)?|content)\s*:[^;]*",
    re.IGNORECASE,
)
# A rule is matched with the page only if it says one of these.
_TELLING = re.compile(
    r"display:|visibility:|line-through|overline|vertical-align:(su|-?[\d.])|font-family:.?symbol"
    r"|clip:rect|left:-\d{4}|border-(top|bottom):|list-style|content:|(top|bottom):-?0?\.\d+em"
    r"|font-size:0(px)?;"
)
_STATE = re.compile(
    r":(?:hover|focus(?:-within|-visible)?|checked|target|active|popover-open)\b"
    r"|\[(?:open|aria-(?:expanded|selected|hidden)|data-state)[^\]]*\]"
    r"|(?<=[\w\]])\.(?:is-)?(?:active|open(?:ed)?|show(?:n|ing)?|expanded|visible|selected"
    r"|current|revealed|in|on)(?![\w-])"
)
_NEEDED = re.compile(r"[.#][\w-]+")
_OPTIONAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_COMMA = re.compile(r",(?![^()]{0,200}\))")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_EMPTY_AT_RULE = re.compile(r"@[^{}@;]*+\{\s*\}")
_PLAIN_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_MOST_MATCHES = 30  # rules for each element, on average
_MOST_VISITS = 20_000_000  # selectors times elements, since each selector searches the whole page


_Names = dict[str, list[Element]]


class _Rule(NamedTuple):
    selector: str
    style: tuple[tuple[str, str, bool], ...]  # property, value, and whether it is !important


def styles_of(root: Element) -> dict[Element, Style]:
    sheets = (each for each in root.iter("style") if _always(each.get("media", "")))
    texts = dict.fromkeys(each.text for each in sheets if each.text)
    found: dict[Element, list[tuple[Any, str, str]]] = defaultdict(list)
    if texts:
        names = _by_name(root)
        rules = [rule for text in texts for rule in _rules(_abridged(text, names))]
        rules = [rule for rule in rules if _may_match(rule.selector, names)]
        size = int(root.xpath("count(//*)"))
        matches = (
            (rule, *match)
            for rule in rules[: _MOST_VISITS // size]
            for match in _matches(rule.selector, root, names)
        )
        for rule, element, specificity in islice(matches, _MOST_MATCHES * size):
            found[element] += (((top, 0, specificity), k, v) for k, v, top in rule.style)
    for element in root.xpath("//*[@style]"):
        declared = _declarations(_relevant(element.get("style")))
        found[element] += (((top, 1, ()), name, value) for name, value, top in declared)
    return {
        element: {name: value for _, name, value in sorted(each, key=lambda one: one[0])}
        for element, each in found.items()
    }


def decoration(style: Style) -> str:
    return style.get("text-decoration-line") or style.get("text-decoration", "")


def _by_name(root: Element) -> _Names:
    """The elements of each ".class" and "#id"."""
    names: _Names = defaultdict(list)
    for element in root.xpath("//*[@class or @id]"):
        for name in element.get("class", "").split():
            names[f".{name}"].append(element)
        names[f"#{element.get('id', '')}"].append(element)
    return dict(names)


def _always(media: str) -> bool:
    return any(each.strip() in ("", "all", "screen", "only screen") for each in media.split(","))


def _abridged(sheet: str, names: _Names) -> str:
    """Without the rules that can't matter here, since parsing them costs more than all the rest."""

    def kept(rule: re.Match[str]) -> str:
        if not _TELLING.search("".join(rule[2].lower().split()) + ";"):
            return ""
        selectors = (
            each for each in _COMMA.split(rule[1]) if _may_match(_STATE.sub("", each), names)
        )
        kept = ",".join(selectors)
        return kept and f"{kept}{{{_relevant(rule[2])}}}"

    return _EMPTY_AT_RULE.sub("", _PLAIN_RULE.sub(kept, _COMMENT.sub("", sheet)))


def _relevant(declarations: str) -> str:
    return ";".join(_DECLARATION.findall(declarations))


def _may_match(selector: str, names: _Names) -> bool:
    return all(name in names for name in _NEEDED.findall(_OPTIONAL.sub("", selector)))


def _matches(
    selector: str, root: Element, names: _Names
) -> Iterator[tuple[Element, tuple[int, int, int]]]:
    if _NEEDED.fullmatch(selector):
        specificity = (1, 0, 0) if selector[0] == "#" else (0, 1, 0)
        yield from ((element, specificity) for element in names[selector])
        return
    with suppress(cssselect.SelectorError, etree.XPathError, RecursionError, ValueError):
        for parsed in cssselect.parse(selector):
            if not parsed.pseudo_element:
                for element in root.xpath(cssselect.HTMLTranslator().selector_to_xpath(parsed)):
                    yield element, parsed.specificity()


def _rules(sheet: str) -> tuple[_Rule, ...]:
    with suppress(RecursionError):
        return tuple(_rules_in(tinycss2.parse_stylesheet(sheet, True, True), always=True))
    return ()


def _rules_in(nodes: list[Any], always: bool) -> Iterator[_Rule]:
    for node in nodes:
        if node.type == "at-rule" and node.lower_at_keyword in ("media", "layer") and node.content:
            media = tinycss2.serialize(node.prelude).strip().lower()
            if media != "print":
                inner = tinycss2.parse_rule_list(node.content, True, True)
                applies = node.lower_at_keyword == "layer" or _always(media)
                yield from _rules_in(inner, always and applies)
        elif node.type == "qualified-rule":
            style = _declarations(tinycss2.serialize(node.content))
            for selector in _COMMA.split(tinycss2.serialize(node.prelude)):
                yield from _rule(selector.strip(), style, always)


def _rule(selector: str, style: tuple[tuple[str, str, bool], ...], always: bool) -> Iterator[_Rule]:
    if pseudo := re.fullmatch(r"(.*?)::?(before|after)", selector):
        added = tuple((pseudo[2], value, top) for name, value, top in style if name == "content")
        if always and added:
            yield _Rule(pseudo[1], added)
        return
    if always:
        yield _Rule(selector, style)
    shows = any(
        (name == "display" and value != "none") or (name, value) == ("visibility", "visible")
        for name, value, _ in style
    )
    if shows and (not always or _STATE.search(selector)):
        yield _Rule(_STATE.sub("", selector), (("opens", "yes", False),))


@lru_cache(maxsize=256)
def _declarations(text: str) -> tuple[tuple[str, str, bool], ...]:
    with suppress(RecursionError):
        return tuple(
            (each.lower_name, _value(each), each.important)
            for each in tinycss2.parse_blocks_contents(text, True, True)
            if each.type == "declaration"
        )
    return ()


def _value(declaration: Any) -> str:
    if declaration.lower_name == "content":
        return "".join(token.value for token in declaration.value if token.type == "string")
    return str(tinycss2.serialize(declaration.value)).strip().lower()
