"""An uploaded file as it came, for readers, where the operator has shared it."""

from urllib.parse import quote

from fastapi import APIRouter, Response

from readladder.app.originals import shared_original
from readladder.core.errors import NotFound
from readladder.indexer.store.source_names import shown_name
from readladder.webui.site import ThisSite

router = APIRouter()


@router.get("/d/{domain}/originals/{key}")
def download(site: ThisSite, domain: str, key: str) -> Response:
    """Always a download: an uploaded web page must never run as one of ours."""
    build = site.home.build(domain)
    page = build.page_summary(build.page_number(key))
    if not (original := shared_original(site.home, domain, page.id)):
        raise NotFound("The file that this page came from is not shared: read the page instead.")
    name = quote(shown_name(original.location).rpartition("/")[2], safe="", errors="replace")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(original.data, media_type="application/octet-stream", headers=headers)
