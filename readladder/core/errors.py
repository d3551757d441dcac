"""The failures that a user can act on. Each message is one line: the cause, then the cure.

ReadladderError
├── BadInput         a file, an argument or a setting is wrong
│   └── OverLimit    ... or larger than a stated limit
├── NotFound         no such domain, page or concept
├── Busy             another writer holds the domain
├── Damaged          a store or a build can't be read
└── Unavailable      a provider, a cluster or an optional package is out of reach
    └── WorkerDied   a task took its worker process down with it

A cure that is a command in one place and a button in another is a `Remedy`. Its words here are
those of the command line and of Python, and the web app has its own.
"""

from dataclasses import dataclass
from enum import StrEnum


class Remedy(StrEnum):
    REBUILD = "rebuild"
    AWAIT_BUILD = "await_build"
    AWAIT_VECTORS = "await_vectors"
    FETCH_MODEL = "fetch_model"
    INSTALL_RUNTIME = "install_runtime"
    INSTALL_VISUAL_C = "install_visual_c"
    CHANGE_LANGUAGE = "change_language"
    USE_SHIPPED_MODEL = "use_shipped_model"
    REMOVE_AGAIN = "remove_again"
    EXPORT_AGAIN = "export_again"
    MAKE_DOMAIN = "make_domain"
    NAME_PAGE = "name_page"
    RENAME_IMPORT = "rename_import"
    GIVE_CONTACT = "give_contact"


_AWAIT = "wait for the change that is running, or run `readladder rebuild {domain}`"
_CURES = {
    Remedy.REBUILD: "run `readladder rebuild {domain}`",
    Remedy.AWAIT_BUILD: _AWAIT,
    Remedy.AWAIT_VECTORS: _AWAIT,
    Remedy.FETCH_MODEL: "run `readladder rebuild {domain} --fetch-model` where there is a network, "
    "or name the model's folder in the settings under [index]",
    Remedy.INSTALL_RUNTIME: "run `pip install --force-reinstall onnxruntime`, or use Python 3.11 "
    "to 3.13 if pip finds none; then run `readladder rebuild {domain} --fetch-model`",
    Remedy.INSTALL_VISUAL_C: "install the latest Microsoft Visual C++ Redistributable; "
    "then run `readladder rebuild {domain} --fetch-model`",
    Remedy.CHANGE_LANGUAGE: "leave the language out, since each page is read in its own, "
    "or change it with `readladder rebuild {domain} --language CODE`",
    Remedy.USE_SHIPPED_MODEL: "go back to the shipped one first, "
    "with `readladder use-model {domain} --undo`",
    Remedy.REMOVE_AGAIN: "once that is mended, run `readladder remove {domain}` again",
    Remedy.EXPORT_AGAIN: "make it again with `readladder export`",
    Remedy.MAKE_DOMAIN: "make one with `seed` or `add`",
    Remedy.NAME_PAGE: "give an id that `readladder pages {domain}` lists",
    Remedy.RENAME_IMPORT: "choose another with --name",
    Remedy.GIVE_CONTACT: "give one with --contact",
}


@dataclass(frozen=True)
class Problem:
    """What is wrong. Without a remedy, `cause` is the whole message, with its cure."""

    cause: str
    remedy: Remedy | None = None
    domain: str = "DOMAIN"  # the one that the remedy applies to

    def __str__(self) -> str:
        if not self.remedy:
            return self.cause
        return f"{self.cause}: {_CURES[self.remedy].format(domain=self.domain)}."


class ReadladderError(Exception):
    def __init__(self, cause: str, remedy: Remedy | None = None, domain: str = "DOMAIN") -> None:
        self.problem = Problem(cause, remedy, domain)
        super().__init__(str(self.problem))


class BadInput(ReadladderError):
    pass


class OverLimit(BadInput):
    pass


class NotFound(ReadladderError):
    pass


class Busy(ReadladderError):
    pass


class Damaged(ReadladderError):
    pass


class Unavailable(ReadladderError):
    pass


class WorkerDied(Unavailable):
    pass
