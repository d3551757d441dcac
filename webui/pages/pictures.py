"""A page's pictures, from this server. One is reached only by way of a page that can be read."""

from fastapi import APIRouter, Request, Response

from readladder.app.pictures.showing import shown_image
from readladder.core.errors import NotFound
from readladder.webui.site import ThisSite

router = APIRouter()

# An SVG that is opened by itself may style its shapes, and can neither run nor load anything.
POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"


@router.get("/d/{domain}/pages/{key}/pictures/{digest}")
def picture(request: Request, site: ThisSite, domain: str, key: str, digest: str) -> Response:
    build = site.home.build(domain)
    page = build.catalog.head(build.page_number(key))
    if not (image := shown_image(site.home, domain, page.id, digest)):
        raise NotFound("This page has no such picture: open the page again.")
    # A browser asks each time, so that a hide holds at once.
    headers = {"ETag": f'"{digest}"', "Content-Security-Policy": POLICY}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(image.data, media_type=image.media_type, headers=headers)
