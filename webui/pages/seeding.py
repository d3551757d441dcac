"""The forms that plan a search for pages: a new domain's, and one that fills a domain's gaps."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import FormData

from readladder.app.jobs import planning
from readladder.app.jobs.orders import NewDomain
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.core.scale import EASIEST, HARDEST
from readladder.ranker.answers.gaps import gaps
from readladder.text.languages import check_language
from readladder.webui.pages.forms import (
    Typed,
    addresses,
    concept_list,
    form_page,
    number,
    to_job,
    typed_in,
    validated,
)
from readladder.webui.parameters import Offset
from readladder.webui.security.access import OperatorForm, text_of
from readladder.webui.site import Site, ThisSite

router = APIRouter()

Level = Annotated[int, Query(ge=EASIEST, le=HARDEST)]
GAPS_A_PAGE = 100


@router.get("/new")
def seeding_form(request: Request, site: ThisSite, like: str = "") -> Response:
    """An empty form, or one filled in as it was for the job `like`."""
    start = (
        planning.planned_from(site.jobs, like) if like else NewDomain(domain="", usual_wikis=True)
    )
    typed = _as_typed(site, start) | {"like": like}
    return form_page(request, "new_domain", offer=planning.offer(site.home), typed=typed)


@router.post("/new")
def plan(request: Request, site: ThisSite, form: OperatorForm) -> Response:
    typed = typed_in(form)
    try:
        listed = concept_list(form, typed, site.settings.reading)
        check_language(language := text_of(form, "language") or "en")
        new = _asked(
            form, domain=text_of(form, "domain"), concepts=listed, language=language,
            starter=text_of(form, "starter"), hint=text_of(form, "hint"),
            per_concept=number(form, "per_concept"), grow=number(form, "grow") or 0,
            budget=number(form, "budget"),
        )  # fmt: skip
        return to_job(planning.plan_domain(site.jobs, new, text_of(form, "like")))
    except (BadInput, Busy) as error:
        offer = planning.offer(site.home)
        return form_page(request, "new_domain", None, error, offer=offer, typed=typed)


@router.get("/d/{domain}/manage/gaps")
def gap_form(
    request: Request,
    site: ThisSite,
    domain: str,
    level: Level = 2,
    offset: Offset = 0,
    like: str = "",
) -> Response:
    start = (
        planning.planned_from(site.jobs, like) if like else planning.gap_offer(site.home, domain)
    )
    ticked = start.concepts.splitlines() if like else None
    return _gap_page(request, site, domain, level, offset, _as_typed(site, start), ticked)


@router.post("/d/{domain}/manage/gaps")
def plan_gaps(
    request: Request,
    site: ThisSite,
    domain: str,
    form: OperatorForm,
    level: Level = 2,
    offset: Offset = 0,
) -> Response:
    ticked = [*map(str, form.getlist("concept"))]
    language = site.home.build(domain).manifest.language
    try:
        asked = _asked(form, domain=domain, concepts="\n".join(ticked), language=language)
        return to_job(planning.plan_gaps(site.jobs, asked, level))
    except (BadInput, NotFound) as error:
        return _gap_page(request, site, domain, level, offset, typed_in(form), ticked, error)


def _gap_page(
    request: Request,
    site: Site,
    domain: str,
    level: int,
    offset: int,
    typed: Typed,
    ticked: list[str] | None,
    error: ReadladderError | None = None,
) -> Response:
    build = site.home.build(domain)
    found = gaps(build, level)
    return form_page(
        request, "gaps", domain, error, language=build.manifest.language, level=level,
        gaps=found[offset:][:GAPS_A_PAGE], total=len(found), offset=offset, size=GAPS_A_PAGE,
        concepts=len(build.graph), typed=typed, ticked=ticked, offer=planning.offer(site.home),
    )  # fmt: skip


def _asked(form: FormData, **fields: object) -> NewDomain:
    return validated(
        NewDomain, **fields, usual_wikis="usual_wikis" in form,
        wikis=addresses(text_of(form, "wikis")), searxng=text_of(form, "searxng"),
        contact=text_of(form, "contact"),
    )  # fmt: skip


def _as_typed(site: Site, new: NewDomain) -> Typed:
    typed = {name: str(value or "") for name, value in new.model_dump().items()}
    contact = new.contact or planning.offer(site.home).contact
    return typed | {"wikis": "\n".join(new.wikis), "contact": contact}
