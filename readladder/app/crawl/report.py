"""What a domain holds after a crawl, and what to do if that is not enough for a slider."""

import numpy as np

from readladder.app.builds.meaning import meaning_problem
from readladder.app.domain.home import Home
from readladder.core.arrays import Array
from readladder.core.scale import histogram
from readladder.crawler.outcome import Reason
from readladder.crawler.seeding.ending import Report

_FEW_PAGES = 20
_NARROW = 1.5  # levels between the 10th and the 90th percentile
_MIDDLE = 4

_CURES = {
    Reason.PRIVATE_ADDRESS: "Some addresses lie on a private network. If they are yours, list "
    "their hosts in the setting crawl.private_hosts.",
    Reason.TOO_LARGE: "Some pages were over a size limit, which the settings can raise.",
}


def report(home: Home, domain: str) -> Report:
    build = home.build(domain)
    with home.store(domain) as store:
        counts = store.outcome_counts()
    skipped = {
        reason: counts[reason]
        for reason in sorted(counts, key=lambda reason: (-counts[reason], reason))
        if Reason(reason).skipped
    }
    levels = build.levels.level[build.catalog.shown]
    unrated, *spread = histogram(levels)
    advice = [*spread_advice(levels)]
    advice += map(str, filter(None, [meaning_problem(build, home)]))
    advice += dict.fromkeys(filter(None, (cure_for(Reason(reason)) for reason in skipped)))
    return Report(
        domain=build.manifest.domain,
        kept=build.manifest.pages,
        duplicates=build.manifest.duplicates,
        skipped=skipped,
        concepts=len(build.graph),
        concepts_without_pages=build.graph.unmentioned(),
        spread=tuple(spread),
        unrated=unrated,
        advice=tuple(advice),
    )


def cure_for(reason: Reason) -> str | None:
    if reason.transient:
        return "Some failures may pass: the same command tries those pages again."
    return _CURES.get(reason)


def spread_advice(levels: Array) -> list[str]:
    """Why a slider would have little to choose from among pages at these levels, if it would."""
    rated = levels[~np.isnan(levels)]
    advice = []
    if len(rated) < len(levels) / 2:
        advice.append("Most pages are unrated: they are short, or not in the domain's language.")
    if 0 < len(levels) < _FEW_PAGES:
        advice.append("So few pages give the slider little to choose from: add more.")
    if len(rated) < 2:
        return advice
    low, middle, high = np.percentile(rated, [10, 50, 90])
    if high - low < _NARROW:
        cure = (
            "Add easier sources, such as Simple English Wikipedia or school texts."
            if middle >= _MIDDLE
            else "Add harder sources, such as university textbooks or papers."
        )
        advice.append(
            f"Most pages lie between levels {low:.1f} and {high:.1f}, which is too narrow for "
            f"a slider. {cure}"
        )
    return advice
