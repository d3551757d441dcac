"""The forms that plan a search for pages: a new domain's, and one that fills a domain's gaps."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import FormData

from readladder.app.commands.seeding import Seed
from readladder.app.crawl.gaps import gap_plan, last_seeding
from readladder.app.starting import plan_seeding
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.core.scale import EASIEST, HARDEST
from readladder.ranker.answers.gaps import gaps
from readladder.text.languages import LANGUAGES, check_language
from readladder.webui.api.bodies import NewDomain
from readladder.webui.api.replies import Offer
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
    typed = _as_typed(site, like, NewDomain(domain="", usual_wikis=True)) | {"like": like}
    return form_page(request, "new_domain", offer=Offer.of(site.home), typed=typed)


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
            budget=number(form, "budget"), multilingual="multilingual" in form,
        )  # fmt: skip
        command = new.command(site.home)
        return to_job(plan_seeding(site.jobs, command, new.typed(), text_of(form, "like")))
    except (BadInput, Busy) as error:
        offer = Offer.of(site.home)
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
    typed = _as_typed(site, like, _last_sources(site, domain))
    ticked = typed.get("concepts", "").splitlines() if like else None
    return _gap_page(request, site, domain, level, offset, typed, ticked)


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
        name = site.home.stored_domain(domain).name
        wanted = asked.with_sources(site.home, gap_plan(site.home, name, ticked))
        return to_job(plan_seeding(site.jobs, Seed(name, wanted, language, level), asked.typed()))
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
        concepts=len(build.graph), typed=typed, ticked=ticked, offer=Offer.of(site.home),
    )  # fmt: skip


def _asked(form: FormData, **fields: object) -> NewDomain:
    return validated(
        NewDomain, **fields, usual_wikis="usual_wikis" in form,
        wikis=addresses(text_of(form, "wikis")), searxng=text_of(form, "searxng"),
        contact=text_of(form, "contact"),
    )  # fmt: skip


def _last_sources(site: Site, domain: str) -> NewDomain:
    """Those that the domain's last seeding asked, or else its language's usual wikis."""
    usual = LANGUAGES[site.home.build(domain).manifest.language].wikis
    with site.home.store(domain) as store:
        last = last_seeding(store)
    all_usual = set(usual) <= set(last.wikis)
    return NewDomain(
        domain=domain,
        usual_wikis=all_usual or not (last.wikis or last.searxng or last.zims),
        wikis=[wiki for wiki in last.wikis if not (all_usual and wiki in usual)],
        searxng=last.searxng or "",
    )


def _as_typed(site: Site, like: str, otherwise: NewDomain) -> Typed:
    """The form as it was filled in for the job `like`, if one is named."""
    typed = otherwise.typed()
    if like:
        asked = site.jobs.request(like)
        if not isinstance(asked.command, Seed):
            raise NotFound("That job has no plan: pick another from the list of jobs.")
        typed = asked.typed | {"budget": str(asked.command.plan.budget or "")}
    return typed | {"contact": typed.get("contact") or Offer.of(site.home).contact}
