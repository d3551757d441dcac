r"""A page's own TeX macros, expanded so that each formula can be read by itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#[1-9]|.", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINES = re.compile(r"\\(?:(?:re)?newcommand|providecommand|def|DeclareMathOperator)(?![A-Za-z])")
_GROWTH, _ALLOWANCE = 12, 200  # A formula of n tokens may grow by 12n + 200: macros can recurse.


class Macro(NamedTuple):
    arguments: int
    body: list[str]


def defines(tex: str) -> bool:
    return bool(_DEFINES.search(tex))


def macros_in(tex: str) -> dict[str, Macro]:
    return dict(_definitions(_TOKEN.findall(tex)[::-1]))


def without_definitions(tex: str) -> str:
    tokens, kept = _TOKEN.findall(tex)[::-1], []
    while tokens:
        if _DEFINES.fullmatch(token := tokens.pop()):
            _definition(token, tokens)
        else:
            kept.append(token)
    return "".join(kept)


def expanded(tex: str, macros: dict[str, Macro]) -> str:
    """The TeX with the macros written out, or as it is if they would make it grow without end."""
    if macros.keys().isdisjoint(_COMMAND.findall(tex)):
        return tex
    tokens = _TOKEN.findall(tex)[::-1]
    budget = _GROWTH * len(tokens) + _ALLOWANCE
    parts: list[str] = []
    while tokens:
        token = tokens.pop()
        if (macro := macros.get(token)) is None:
            joins = parts and token.isalpha() and _COMMAND.fullmatch(parts[-1])
            parts.append(f" {token}" if joins else token)
            continue
        arguments = {f"#{n + 1}": _argument(tokens) for n in range(macro.arguments)}
        budget -= 1 + sum(map(len, arguments.values()))
        for each in reversed(macro.body):
            written = arguments.get(each, [each])
            if (budget := budget - len(written) - (not written)) < 0:
                return tex
            tokens += reversed(written)
    return "".join(parts)


def _definitions(tokens: list[str]) -> Iterator[tuple[str, Macro]]:
    """Each of these functions takes what it needs off the end of `tokens`."""
    while tokens:
        if _DEFINES.fullmatch(token := tokens.pop()):
            yield _definition(token, tokens)


def _definition(command: str, tokens: list[str]) -> tuple[str, Macro]:
    if tokens[-1:] == ["*"]:
        tokens.pop()
    name, head = "".join(_argument(tokens)).strip(), []
    while tokens and tokens[-1] != "{":
        head.append(tokens.pop())  # "[2]" or "#1#2"
    body = _argument(tokens)
    if command == r"\DeclareMathOperator":
        body = [r"\operatorname", "{", *body, "}"]
    counts = re.findall(r"[\[#]([1-9])", "".join(head))
    return name, Macro(max(map(int, counts), default=0), body)


def _argument(tokens: list[str]) -> list[str]:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    if not tokens or tokens[-1] != "{":
        return [tokens.pop()] if tokens else []
    group, depth = [], 0
    while tokens:
        group.append(tokens.pop())
        if not (depth := depth + (group[-1] == "{") - (group[-1] == "}")):
            return group[1:-1]
    return group[1:]
