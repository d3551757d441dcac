"""A style sheet's rules, with nested ones made flat.

Only the braces are followed here, since parsing every declaration costs more than all the rest.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_A_BRACE = re.compile(r"""((?:[^{}"']++|"[^"\n]*+"|'[^'\n]*+'|["'])*+)([{}]|\Z)""")
_COMMA = re.compile(r",(?![^()]{0,200}\))")
_AT_RULE = re.compile(r"@([\w-]*)\s*(.*)", re.DOTALL)
_ON_ANY_SCREEN = re.compile(
    r"(?:^|,)(?:\s|only|all|screen|and|not print|\(color\)"
    r"|\(min-width: *(?:0|[12]?\d?\dpx|3[012]0px)\))*+(?:,|$)"
)
_SCOPE = re.compile(r"@scope\s*\(([^()]*)\)\Z")
_DEEPEST = 12  # rules within rules
_MOST_SELECTORS, _LONGEST_SELECTOR = 500, 500  # Each level of nesting multiplies them.


class Rule(NamedTuple):
    selector: str
    declarations: str
    always: bool  # or else only on some screens


def rules_of(sheet: str, telling: re.Pattern[str]) -> Iterator[Rule]:
    """The rules whose declarations, in lower case and without spaces, hold something `telling`."""
    preludes: list[str] = []
    for text, brace in _UP_TO_A_BRACE.findall(_COMMENT.sub("", sheet)):
        declarations, _, prelude = text.rpartition(";") if brace == "{" else (text, "", "")
        if len(preludes) <= _DEEPEST and telling.search(
            "".join(declarations.lower().split()) + ";"
        ):
            yield from _flattened(preludes, declarations)
        if brace == "{":
            preludes.append(_SCOPE.sub(r"\1", prelude.strip()))
        else:
            del preludes[-1:]


def _flattened(preludes: list[str], declarations: str) -> Iterator[Rule]:
    selectors, always = [""], True
    for prelude in preludes:
        at_rule = _AT_RULE.match(prelude.lower())
        name, condition = at_rule.groups() if at_rule else (None, "")
        if name is None:
            nested = (_nested(a, b.strip()) for a in selectors for b in _COMMA.split(prelude))
            selectors = [e for e in islice(nested, _MOST_SELECTORS) if len(e) < _LONGEST_SELECTOR]
        elif name == "media" and condition.removeprefix("only ") != "print":
            always &= bool(_ON_ANY_SCREEN.search(condition))
        elif name in ("layer", "supports", "container"):
            always &= name != "container" and not condition.startswith("not ")
        else:
            return
    yield from (Rule(selector, declarations, always) for selector in selectors if selector)


def _nested(outer: str, inner: str) -> str:
    return inner.replace("&", outer) if "&" in inner else f"{outer} {inner}".strip()
