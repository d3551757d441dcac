"""The CSS that changes what a page says: its own style sheets and `style` attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

import cssselect
import tinycss2
from lxml import etree

from readladder.crawler.html.sheets import Rule, rules_of
from readladder.crawler.html.tree import Element

Style = dict[str, str]
"""Values by property. "before" and "after" hold added text, and "opens" marks a hidden element
that another rule shows: on a click, under the pointer or on another screen. "layout" is a
framework's `display`, which parts text but does not show what is hidden."""

_DECLARATION = re.compile(
    r"(?<![\w-])(?:display|visibility|opacity|text-(?:decoration(?:-line)?|indent)|vertical-align|position"
    r"|font(?:-size|-family|-variant-position|-weight|-style)?|clip(?:-path)?|top|bottom|left|float|content|color"
    r"|border-(?:top|bottom)|list-style(?:-type)?|(?:margin|padding)-(?:left|right)|(?:min-)?width"
    r"|flex-(?:direction|flow)|text-shadow|animation|transition|background(?:-color|-image)?)\s*:[^;]*",
    re.IGNORECASE,
)
# A rule is matched with the page only if it says one of these.
_TELLING = re.compile(
    r"display:|visibility:|opacity:[01];|line-through|overline|underline|float:|vertical-align:(su|-?[\d.])|symbol\W|wingdings"
    r"|clip:rect|:inset\(|:-\d{3}(\d|r?em)|border-(top|bottom):[^;]*solid"
    r"|content:.[^\"';]|counter|flex-(direction|flow):column"
    r"|\A(?=(.*;)?color:(?P<ink>[^;]+);)(.*;)?background(-color)?:(?P=ink);"
    r"|list-style[^;]*(decimal|disc|lower|upper)|(top|bottom):-?0?\.\d+em|font-size:[01](p[xt])?;"
)
# Colours and gaps can be judged only on a page that holds all its style.
_TELLING_ALONE = re.compile(
    f"{_TELLING.pattern}|color:|background|shadow|position:|left:|right|align:|font-(weight|style)"
)
LINKS_SHEETS = etree.XPath(
    "boolean(//link[contains(@rel, 'stylesheet')] | //script[@src] | //style[contains(., '.css')])"
)
# What the common frameworks mean by these classes. Their style sheets are files that we lack.
_FRAMEWORKS = {
    f".{name}": declaration
    for declaration, names in {
        ("text-decoration", "line-through"): "text-decoration-line-through line-through"
        " strikethrough strike",
        ("text-decoration", "overline"): "overline",
        ("vertical-align", "super"): "align-super",
        ("vertical-align", "sub"): "align-sub",
        ("visibility", "hidden"): "invisible",
        ("layout", "block"): "d-block badge",
        ("layout", "flex"): "d-flex d-inline-flex d-grid flex inline-flex",
    }.items()
    for name in names.split()
}
_OPEN = (
    r"(?:is-)?(?:active|open(?:ed)?|show(?:n|ing)?|expanded|visible|selected|current|revealed"
    r"|present|toggled|in|on)"
)
_STATE = re.compile(
    r":(?:hover|focus(?:-within|-visible)?|checked|target|active|popover-open)\b"
    r"|\[(?:open|aria-(?:expanded|selected|hidden)|data-state)[^\]]*\]"
    rf"|(?<=[\w\]])\.{_OPEN}(?![\w-])"
)
_CLOSED = re.compile(
    rf":not\((?:{_STATE.pattern}|\.{_OPEN})\)|\[(?:aria-(?:expanded|selected)|data-state)"
    r"|\.(?:is-)?(?:closed|collapsed|folded|inactive|js)(?![\w-])"
)
_TOGGLED = re.compile(r"""(?:classList\.(?:add|toggle)|(?:add|toggle)Class)\(["']([\w-]+)""")
_HIDING = {"none", "hidden", "collapse", "0"}
_OPENS = (("opens", "yes", False),)
_NEEDED = re.compile(r"[.#](?:[\w-]|\\\W)+")
_OPENING = re.compile(r"\w*([.#][\w-]++)(?!\\)")
_OPTIONAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FEW = 30
_MOST_MATCHES = 30  # rules for each element, on average
_MOST_VISITS = 20_000_000  # selectors times elements, since each selector searches the whole page


_Names = dict[str, list[Element]]
_Declarations = tuple[tuple[str, str, bool], ...]  # property, value, and whether it is !important


class _Rule(NamedTuple):
    selector: str
    style: _Declarations


def styles_of(root: Element) -> dict[Element, Style]:
    sheets = (each for each in root.iter("style") if each.text)
    texts = dict.fromkeys(f"@media {each.get('media', '')} {{{each.text}}}" for each in sheets)
    found: dict[Element, list[tuple[Any, str, str]]] = defaultdict(list)
    names = _by_name(root)
    for name, declaration in _FRAMEWORKS.items():
        for element in names.get(name, ()):
            found[element].append(((False, -1), *declaration))
    if texts:
        telling = _TELLING if LINKS_SHEETS(root) else _TELLING_ALONE
        scripts = " ".join(root.xpath("//script/text() | //@onclick"))
        toggled = {f".{name}" for name in _TOGGLED.findall(scripts)}
        stated = (each for text in texts for each in rules_of(text, telling))
        rules = [rule for each in stated for rule in _rules(each, names, toggled)]
        rules = [rule for rule in rules if rule.selector and _may_match(rule.selector, names)]
        size = int(root.xpath("count(//*)"))
        matches = (
            (rule, *match)
            for rule in rules[: _MOST_VISITS // size]
            for match in _matches(rule.selector, root, names)
        )
        for rule, element, specificity in islice(matches, _MOST_MATCHES * size):
            found[element] += (((top, 0, specificity), k, v) for k, v, top in rule.style)
    for element in root.xpath("//*[@style]"):
        declared = _declarations(element.get("style"))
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


def _may_match(selector: str, names: _Names) -> bool:
    needed = _NEEDED.findall(_OPTIONAL.sub("", selector))
    return all(name.replace("\\", "") in names for name in needed)


def _matches(
    selector: str, root: Element, names: _Names
) -> Iterator[tuple[Element, tuple[int, int, int]]]:
    if _NEEDED.fullmatch(selector):
        specificity = (1, 0, 0) if selector[0] == "#" else (0, 1, 0)
        yield from ((element, specificity) for element in names[selector.replace("\\", "")])
        return
    # A search from the few elements that the selector opens with is quicker than one of the page.
    starts = names.get(first[1], []) if (first := _OPENING.match(selector)) else []
    starts, axis = (
        (starts, "self::") if 0 < len(starts) < _FEW else ([root], "descendant-or-self::")
    )
    with suppress(cssselect.SelectorError, etree.XPathError, RecursionError, ValueError):
        for parsed in cssselect.parse(selector):
            if not parsed.pseudo_element:
                find = etree.XPath(cssselect.HTMLTranslator().selector_to_xpath(parsed, axis))
                for element in chain.from_iterable(map(find, starts)):
                    yield element, parsed.specificity()


def _rules(stated: Rule, names: _Names, toggled: set[str]) -> Iterator[_Rule]:
    """`toggled` has the classes that the page's scripts put on elements."""
    selector, _, always = stated
    stateless = _NEEDED.sub(
        lambda name: name[0] * (name[0] not in toggled), _STATE.sub("", selector)
    )
    if not _may_match(stateless, names):
        return
    style = _declarations(stated.declarations)
    if pseudo := re.fullmatch(r"(.*?)::?(before|after)", selector):
        added = tuple((pseudo[2], value, top) for name, value, top in style if name == "content")
        if always and added:
            yield _Rule(pseudo[1], added)
        return
    if always:
        yield _Rule(selector, style)
    values = {value for name, value, _ in style if name in ("display", "visibility", "opacity")}
    if values - _HIDING and (not always or stateless != selector):
        yield _Rule(stateless, _OPENS)
    elif values & _HIDING and _CLOSED.search(selector):
        yield _Rule(selector, _OPENS)


@lru_cache(maxsize=256)
def _declarations(source: str) -> _Declarations:
    relevant = ";".join(_DECLARATION.findall(source))
    with suppress(RecursionError):
        return tuple(
            (name, _value(each), each.important)
            for each in tinycss2.parse_blocks_contents(relevant, True, True)
            if each.type == "declaration"
            for name in _names(each)
        )
    return ()


def _names(declaration: Any) -> list[str]:
    """A background's colour has one name, however it is stated, so that the last rule wins."""
    if declaration.lower_name == "background" and re.search("url|gradient", _value(declaration)):
        return ["background", "background-image"]
    return [declaration.lower_name.replace("background-color", "background")]


def _value(declaration: Any) -> str:
    if declaration.lower_name == "content":
        return "".join(map(_content, declaration.value))
    return str(tinycss2.serialize(declaration.value)).strip().lower()


def _content(token: Any) -> str:
    """A string's text, or the style of a counter's numerals."""
    if token.type == "function" and token.lower_name == "counter":
        return str(tinycss2.serialize(token.arguments)).partition(",")[2].strip()
    return str(token.value) if token.type == "string" else ""
