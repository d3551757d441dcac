"""Filling in templates, and the few functions that they call."""

from datetime import date, datetime
from functools import partial
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from readladder.app.originals import is_shared
from readladder.core.scale import READERS, step
from readladder.indexer.store.source_names import shown_name
from readladder.ranker.build import Build
from readladder.text import languages
from readladder.text.quantities import WORDS_A_MINUTE, counted, duration
from readladder.text.tex.formulas import plain
from readladder.webui.render.addresses import Links, address, web_address
from readladder.webui.render.markup import highlighted, with_formulas
from readladder.webui.render.remedies import on_screen
from readladder.webui.security.access import form_key, is_signed_in
from readladder.webui.site import site_of


def render(
    request: Request,
    template: str,
    status: int = 200,
    build: Build | None = None,
    **values: Any,
) -> HTMLResponse:
    """A page. Given a build, it is framed as a page of that domain."""
    site = site_of(request)
    frame = {
        "names": ("Not rated", *site.settings.levels.names),
        "is_live": "x-live" in request.headers,
        "form_key": form_key(request) if is_signed_in(request) else None,
        "title_of": site.home.title,
        "is_shared": partial(is_shared, site.home),
        "no_domains": lambda: not site.home.names(),
        "domain": build.manifest.domain if build else None,
        "language": build.manifest.language if build else "en",
        "links": Links(build.manifest.domain) if build else None,
    }
    html = _environment.get_template(f"{template}.html").render(frame | values)
    return HTMLResponse(html.encode(errors="replace"), status, {"Vary": "X-Live"})


def _day(iso: str) -> str:
    try:
        day = date.fromisoformat(iso[:10])
    except ValueError:
        return iso
    return f"{day.day} {day:%B} {day.year}"


def _moment(iso: str) -> str:
    """By the server's clock."""
    local = datetime.fromisoformat(iso).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def _tenths(level: float) -> str:
    """One decimal, but never rounded up into the next step: 3.48 stands beside a 3."""
    return f"{min(level, step(level) + 0.4):.1f}"


_environment = Environment(
    loader=PackageLoader("readladder.webui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
_environment.policies["ext.i18n.trimmed"] = True
_environment.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
_environment.globals.update(address=address, readers=("", *READERS))
_environment.globals.update(language_names=languages.names)
_environment.filters.update(
    counted=counted,
    day=_day,
    decimal="{:.1f}".format,
    said=lambda text: text,
    duration=duration,
    highlighted=highlighted,
    moment=_moment,
    on_screen=on_screen,
    plain=plain,
    reading_time=lambda words: duration(words / WORDS_A_MINUTE * 60),
    shown_name=shown_name,
    step=lambda level: 0 if level is None else step(level),
    tenths=_tenths,
    thousands="{:,}".format,
    web_address=web_address,
    with_formulas=with_formulas,
)
