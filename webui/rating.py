"""Rating a reader's text, for the page and the API."""

from anyio import to_thread

from readladder.core.errors import OverLimit
from readladder.core.messages import message
from readladder.ranker.answers.rating import rate_text
from readladder.ranker.results import Rating
from readladder.webui.site import Site


async def rated(site: Site, domain: str, text: str) -> Rating:
    if len(text) > (limit := site.settings.web.max_text_characters):
        raise OverLimit(
            message("That text is over %(limit)s characters. Try a part of it.", limit=limit)
        )

    def rate() -> Rating:
        build = site.home.build(domain)
        return rate_text(text, build.manifest.language, build, site.settings.classifiers)

    return await to_thread.run_sync(rate)
