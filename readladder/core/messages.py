"""Sentences that may reach a reader. They are English everywhere but on the readers' pages."""

from typing import Any


class Message(str):
    """English text that remembers what it was made of, so that it can be made again in another."""

    template: str
    values: dict[str, Any]


def message(template: str, **values: object) -> Message:
    """Marks a template, with `%(name)s` for each value, for the catalogues in `webui/locales`."""
    shown = {name: f"{x:,}" if isinstance(x, int) else x for name, x in values.items()}
    text = Message(template % shown)
    text.template, text.values = template, values
    return text
