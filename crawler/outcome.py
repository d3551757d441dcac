"""How a URL or a file ended. Everything that was tried ends with a reason."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    STORED = "stored"
    REDIRECTED = "redirected"
    LISTING = "list of addresses"
    # Refused before fetching
    BAD_ADDRESS = "bad address"
    PRIVATE_ADDRESS = "private address"
    BLOCKED_HOST = "blocked host"
    ROBOTS = "barred by robots.txt"
    # Fetching
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"
    SERVER_ERROR = "server error"
    ASKED_TO_WAIT = "asked to wait"
    REFUSED = "refused"
    GONE = "gone"
    TOO_MANY_REDIRECTS = "too many redirects"
    TOO_LARGE = "too large"
    # Reading
    NOINDEX = "noindex"
    DRAFT = "draft"
    UNSUPPORTED = "unsupported format"
    UNREADABLE = "unreadable"
    NO_TEXT = "no text"
    ERROR_PAGE = "error page"
    LOGIN_PAGE = "login page"
    CONSENT_NOTICE = "consent notice"
    OFF_SUBJECT = "off the subject"
    WORKER_DIED = "worker died"
    NO_PICTURE = "picture missing"
    # Storing
    ID_TAKEN = "id taken"
    REMOVED = "removed"
    # Why a page was retired, besides those above
    MOVED = "moved"
    REPLACED = "replaced"

    @property
    def transient(self) -> bool:
        """Whether another try, later, may end differently."""
        return self in (
            Reason.UNREACHABLE, Reason.TIMED_OUT, Reason.SERVER_ERROR, Reason.ASKED_TO_WAIT,
        )  # fmt: skip

    @property
    def skipped(self) -> bool:
        """Whether it gave neither a page nor the way to one."""
        return self not in (Reason.STORED, Reason.REDIRECTED, Reason.LISTING)


@dataclass(frozen=True, slots=True)
class Outcome:
    location: str  # a URL, or an absolute path
    reason: Reason
    detail: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.location, self.reason, self.detail.rstrip(".")]))
