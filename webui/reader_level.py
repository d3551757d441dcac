"""The level that a reader is at: the one in the address, else their last, else the operator's."""

from typing import Annotated

from fastapi import Depends, Request, Response

from crawler.errors import BadInput
from ranker.scale import STEPS, checked, step
from webui.site import site_of

ANY = 0  # the slider's leftmost stop
_YEAR = 365 * 24 * 3600


async def _level(request: Request, level: str | None = None) -> int:
    if level is None:
        last = request.cookies.get("level", "")
        return int(last) if last in map(str, [ANY, *STEPS]) else site_of(request).web.start_level
    try:
        return ANY if level.lower() in ("any", str(ANY)) else step(checked(float(level)))
    except ValueError:
        raise BadInput("The level must be a number from 1 to 7, or “any”.") from None


ReaderLevel = Annotated[int, Depends(_level)]


def remember(response: Response, level: int) -> None:
    response.set_cookie("level", str(level), _YEAR, samesite="lax")
