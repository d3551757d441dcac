"""What lets a browser use a domain as a search engine: OpenSearch's description and suggestions."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from markupsafe import Markup

from readladder.ranker.search.engine import complete
from readladder.webui.pages.reader_state import level_of
from readladder.webui.render.addresses import Links
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}")

_DESCRIPTION = Markup("""\
<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{short}</ShortName>
  <Description>Search {domain} at your reading level</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image type="image/svg+xml">{origin}/static/icon.svg</Image>
  <Url type="text/html" template="{origin}{path}?q={{searchTerms}}"/>
  <Url type="application/x-suggestions+json" template="{origin}{path}/suggest?q={{searchTerms}}"/>
</OpenSearchDescription>
""")


@router.get("/opensearch.xml")
def description(request: Request, site: ThisSite, domain: str) -> Response:
    name = site.home.build(domain).manifest.domain
    origin = str(request.base_url).rstrip("/")
    xml = _DESCRIPTION.format(short=name[:16], domain=name, origin=origin, path=Links(name).to())
    return Response(xml, media_type="application/opensearchdescription+xml")


@router.get("/suggest")
def suggestions(
    request: Request, site: ThisSite, domain: str, q: str = "", level: str | None = None
) -> Response:
    concepts = complete(site.home.build(domain), q, 8, level_of(request, level) or None)
    names = [each.concept for each in concepts]
    return JSONResponse([q, names], media_type="application/x-suggestions+json")
