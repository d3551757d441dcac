"""Filling in templates, and the few functions that they call."""

from datetime import datetime
from functools import cache, partial
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from readladder.app.originals import is_shared
from readladder.core.messages import message
from readladder.core.scale import READERS, step
from readladder.core.settings.index import MULTILINGUAL_SIZE
from readladder.indexer.store.source_names import shown_name
from readladder.ranker.build import Build
from readladder.text import languages
from readladder.text.quantities import counted, duration
from readladder.text.tex.formulas import plain
from readladder.webui.render.addresses import Links, address, web_address
from readladder.webui.render.markup import highlighted, with_formulas
from readladder.webui.render.remedies import on_screen
from readladder.webui.render.translation import CHOICE, ENGLISH, OWN_NAMES, Locale, locale_of
from readladder.webui.security.access import form_key, is_signed_in
from readladder.webui.site import site_of

# The operator's pages stay in English, with the parts that they share with these.
_FOR_READERS = frozenset({
    "answer", "class_code", "concept", "concepts", "domains", "find_level", "glossary",
    "ladder_end", "list", "list_sheet", "problem", "rate", "reader", "search", "why",
})  # fmt: skip
_NOT_RATED = message("Not rated")
_YEAR = 365 * 24 * 3600


def render(
    request: Request,
    template: str,
    status: int = 200,
    build: Build | None = None,
    **values: Any,
) -> HTMLResponse:
    """A page. Given a build, it is framed as a page of that domain."""
    site, is_translated = site_of(request), template in _FOR_READERS
    locale = locale_of(request) if is_translated else ENGLISH
    frame: dict[str, Any] = {
        "names": [*map(locale.said, (_NOT_RATED, *site.settings.levels.names))],
        "in_language": partial(_in_language, request)
        if is_translated and request.method == "GET"
        else None,
        "is_live": "x-live" in request.headers,
        "form_key": form_key(request) if is_signed_in(request) else None,
        "title_of": site.home.title,
        "is_shared": partial(is_shared, site.home),
        "no_domains": lambda: not site.home.names(),
        "domain": build.manifest.domain if build else None,
        "language": build.manifest.language if build else "en",
        "is_mixed": bool(build and build.is_mixed),
        "links": Links(build.manifest.domain) if build else None,
    }
    html = _environment(locale).get_template(f"{template}.html").render(frame | values)
    varies = {"Vary": "Accept-Language, X-Live"}
    response = HTMLResponse(html.encode(errors="replace"), status, varies)
    if is_translated and request.query_params.get(CHOICE) == locale.code:
        response.set_cookie(CHOICE, locale.code, _YEAR, samesite="lax")
    return response


def _in_language(request: Request) -> str:
    """The address of this page, but for a language's code at its end."""
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in (CHOICE, "token")]
    return "?" + urlencode([*kept, (CHOICE, "")])


def _lang(code: str) -> Markup:
    """The attributes of an element whose text is in this language."""
    return Markup('lang="{}" dir="{}"').format(code, languages.direction_of(code))


def _moment(iso: str) -> str:
    """By the server's clock."""
    local = datetime.fromisoformat(iso).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


@cache
def _environment(locale: Locale) -> Environment:
    environment = Environment(
        loader=PackageLoader("readladder.webui"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(locale.translations, newstyle=True)  # type: ignore[attr-defined]
    marked_up = cache(lambda text: Markup(locale.said(text)))
    environment.globals.update(
        # As Jinja's own, which looks a message up at each use: a search page has a hundred.
        _=lambda text, **values: marked_up(text) % values if values else marked_up(text),
        address=address,
        direction_of=languages.direction_of,
        lang=_lang,
        language_names=languages.names,
        multilingual_size=MULTILINGUAL_SIZE,
        readers=("", *map(locale.said, READERS)),
        ui=locale,
        ui_names=OWN_NAMES,
    )
    environment.filters.update(
        counted=counted,
        day=locale.day,
        decimal=locale.decimal,
        duration=duration,
        enumerated=locale.enumerated,
        file_name=lambda page_id: PureWindowsPath(shown_name(page_id)).name,  # by either slash
        highlighted=highlighted,
        moment=_moment,
        on_screen=on_screen,
        own_name=languages.own_name_of,
        plain=plain,
        reading_time=locale.reading_time,
        said=locale.said,
        shown_name=shown_name,
        step=lambda level: 0 if level is None else step(level),
        # Never rounded up into the next step: 3.48 stands beside a 3.
        tenths=lambda level: locale.decimal(min(level, step(level) + 0.4)),
        thousands=locale.thousands,
        web_address=web_address,
        with_formulas=with_formulas,
    )
    return environment
