"""config.toml: reading it into Settings, and writing it out from their declarations."""

import io
import json
import math
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import Field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from readladder.core.errors import BadInput
from readladder.core.settings import Settings
from readladder.core.settings.declaration import Rule
from readladder.text.decoding import decode

_HEADER = """\
# Every setting of readladder, at its default. Keep the ones that you change, and either name the
# file with --config or save it as config.toml in the data folder (`readladder status` shows where).
"""
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    tuple: 'a list such as ["a", "b"]',
}


def load_settings(path: Path) -> Settings:
    try:
        document = tomllib.loads(io.StringIO(decode(path.read_bytes()), newline=None).read())
    except OSError as error:
        raise BadInput(f"Can't read {path} ({error.strerror}): check the path.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}. Mend that line.") from None
    declared = {f"{section}.{field.name}": field for section, field in _declared()}
    given: dict[str, dict[str, Any]] = {}
    try:
        for name, value in _flat(document):
            if name not in declared:
                raise BadInput(f"there is no setting {name}. {_nearest(name, declared)}")
            section, key = name.split(".")
            if key in given.setdefault(section, {}):
                raise BadInput(f"{name} is set twice. Keep one.")
            given[section][key] = _checked(name, value, declared[name])
        defaults = Settings()
        changed = {name: replace(getattr(defaults, name), **keys) for name, keys in given.items()}
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return replace(defaults, **changed)


def default_config() -> str:
    lines, previous = [_HEADER], None
    for section, field in _declared():
        if section != previous:
            lines.append(f"[{section}]")
        previous = section
        lines += textwrap.wrap(
            field.metadata["rule"].doc, 100, initial_indent="# ", subsequent_indent="# "
        )
        lines.append(f"{field.name} = {json.dumps(field.default, ensure_ascii=False)}\n")
    return "\n".join(lines)


def _declared() -> Iterator[tuple[str, Field[Any]]]:
    for section, values in vars(Settings()).items():
        for field in fields(values):
            yield section, field


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        name = prefix + key.lower().replace("-", "_")
        if isinstance(value, dict):
            yield from _flat(value, f"{name}.")
        else:
            yield name, value


def _nearest(name: str, names: Iterable[str]) -> str:
    key = name.rpartition(".")[2]
    misplaced = [each for each in names if each.endswith(f".{key}")]
    section, _, nearest = get_close_matches(name, misplaced or list(names), 1, 0)[0].partition(".")
    return f"The nearest is {nearest}, under [{section}]."


def _checked(name: str, value: Any, field: Field[Any]) -> object:
    """A refusal never repeats the value, which may be a secret."""
    rule: Rule = field.metadata["rule"]
    kind: type = type(field.default)
    if kind is float and type(value) is int:
        value = float(value)
    elif kind is int and type(value) is float and value.is_integer():
        value = int(value)
    elif kind is tuple and isinstance(value, list) and all(type(each) is str for each in value):
        value = tuple(value)
    fits = type(value) is kind
    if not fits or (kind is float and not math.isfinite(value)):
        raise BadInput(f"{name} must be {_KINDS[kind]}.")
    if rule.low is not None and value < rule.low:
        raise BadInput(f"{name} must be at least {rule.low:g}.")
    if rule.high is not None and value > rule.high:
        raise BadInput(f"{name} must be at most {rule.high:g}.")
    if rule.choices:
        choices = {choice.lower(): choice for choice in rule.choices}
        if value.lower() not in choices:
            raise BadInput(f"{name} must be one of {', '.join(map(json.dumps, rule.choices))}.")
        return choices[value.lower()]
    return value
