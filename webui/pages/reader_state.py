"""What a reader carries from page to page: their level, and their place in a search."""

from typing import Annotated

from fastapi import Depends, Request, Response

from readladder.core.errors import BadInput
from readladder.core.messages import message
from readladder.core.scale import STEPS, checked, step
from readladder.webui.parameters import Offset
from readladder.webui.render.addresses import Links, Mode
from readladder.webui.site import site_of

ANY = 0  # the slider's leftmost stop
_YEAR = 365 * 24 * 3600


async def _reader_state(
    request: Request,
    domain: str,
    q: str = "",
    level: str | None = None,
    mode: Mode = "near",
    offset: Offset = 0,
    source: str = "",
    respell: bool = True,
    language: str = "",
) -> Links:
    return Links(domain, level_of(request, level), q, mode, offset, source, respell, language)


ReaderState = Annotated[Links, Depends(_reader_state)]


def remember(response: Response, level: int) -> None:
    response.set_cookie("level", str(level), _YEAR, samesite="lax")


def level_of(request: Request, given: str | None) -> int:
    """The level in the address, else the reader's last, else the operator's."""
    if given is None:
        last = request.cookies.get("level", "")
        return (
            int(last)
            if last in map(str, [ANY, *STEPS])
            else site_of(request).settings.web.start_level
        )
    try:
        return ANY if given.lower() in ("any", str(ANY)) else step(checked(float(given)))
    except ValueError:
        raise BadInput(message("The level must be a number from 1 to 7, or “any”.")) from None
