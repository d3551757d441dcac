"""The code that closes a domain to all but a class."""

import hmac
import secrets
import unicodedata
from dataclasses import dataclass, field

from readladder.core.errors import BadInput
from readladder.indexer.store.operator import Operator
from readladder.text.characters import tidy

SHORTEST, LONGEST = 6, 60
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_FACT = "class_code"


@dataclass(frozen=True)
class ClassCode:
    """Kept as typed, for the operator to look up: whoever has the file has the pages too."""

    text: str = field(repr=False)
    key: str = field(repr=False)  # what a reader's browser holds. Each change makes a new one.

    @classmethod
    def new(cls, text: str = "") -> "ClassCode":
        """With no text, one is made up."""
        halves = ("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(2))
        text = tidy(text or "-".join(halves))
        if len(_folded(text)) < SHORTEST or len(text) > LONGEST:
            raise BadInput(f"A class code takes {SHORTEST} to {LONGEST} letters or digits.")
        return cls(text, secrets.token_urlsafe(24))

    def is_typed(self, typed: str) -> bool:
        return hmac.compare_digest(_folded(self.text).encode(), _folded(typed).encode())


def class_code_in(operator: Operator) -> ClassCode | None:
    stored = operator.get(_FACT)
    return ClassCode(*stored) if stored else None


def put_class_code(operator: Operator, code: ClassCode | None) -> None:
    operator.set(_FACT, code and [code.text, code.key])


def _folded(text: str) -> str:
    """Capitals, spaces, punctuation and a digit's script don't count: it is copied from a board."""
    kept = filter(str.isalnum, unicodedata.normalize("NFKC", text[:1000]).casefold())
    return "".join(str(unicodedata.decimal(each, each)) for each in kept)
