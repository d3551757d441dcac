"""The settings that open a Markdown file, in YAML or TOML."""

import re
import tomllib

import yaml

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n((?:#.*\n|\n)*+\w[\w-]* ?[:=](?s:.*?))\n(?:\1|\.\.\.) *\n"
)
_SETTING = re.compile(r"^(\w+) ?[:=] *(.*)", re.MULTILINE)
_LONGEST = 20_000  # characters that a parser is given


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The settings that are single values, by their names in lower case, and the rest."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    source = front[2][:_LONGEST]
    try:
        stated = tomllib.loads(source) if front[1] == "+++" else yaml.load(source, yaml.BaseLoader)
        pairs = list(stated.items())
    except (yaml.YAMLError, ValueError, AttributeError, RecursionError):  # as "title: Maths: sums"
        pairs = [(name, value.strip("\"' ")) for name, value in _SETTING.findall(source)]
    settings = {k.lower(): str(v) for k, v in pairs if not isinstance(v, list | dict)}
    return settings, text[front.end() :]
