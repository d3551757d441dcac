"""Which failures are worth another try, and how long to wait first."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.outcome import Reason


def check_status(reply: Reply) -> None:
    """Raise the Failure that the status stands for, unless it is a success, a redirect or 304."""
    if reply.status < 300 or reply.status == 304 or reply.location:
        return
    detail, wait = f"HTTP {reply.status}", retry_after(reply)
    if reply.status == 429 or (reply.status == 503 and wait):
        raise Failure(Reason.ASKED_TO_WAIT, detail, wait)
    if reply.status >= 500 or reply.status == 408:
        raise Failure(Reason.SERVER_ERROR, detail, wait)
    if reply.status == 407:
        raise Failure(Reason.UNREACHABLE, "the proxy wants a user name and a password")
    raise Failure(Reason.GONE if reply.status in (404, 410) else Reason.REFUSED, detail)


def is_worth_retrying(failure: Failure) -> bool:
    """A request that used up its deadline waits for the next run: its host has other pages."""
    return failure.reason.transient and failure.reason is not Reason.TIMED_OUT


def retry_after(reply: Reply) -> float:
    """The Retry-After header in seconds, or 0. A date is read against the server's own clock."""
    value = reply.headers.get("retry-after", "").strip()
    if value.isdecimal():
        return float(value)
    until = _date(value)
    now = _date(reply.headers.get("date", "")) or datetime.now(UTC)
    return max(0.0, (until - now).total_seconds()) if until else 0.0


def _date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
