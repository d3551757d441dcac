"""What a proxy or a monitor asks, to learn whether readers are being served."""

import logging

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from readladder.core.errors import ReadladderError
from readladder.webui.site import ThisSite

router = APIRouter()


@router.get("/health")
def health(site: ThisSite) -> Response:
    """Whether every published build can be opened. Only the log names one that can't."""
    try:
        for name in site.home.names():
            if site.home.place(name).pointer.exists():
                site.home.build(name)
    except ReadladderError as error:
        logging.getLogger("readladder.web").error("%s", error)
        return JSONResponse({"status": "failing"}, 503)
    return JSONResponse({"status": "ok"})
