"""A search engine for one subject at a time, with a reading-level slider."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from readladder.core.errors import (
    BadInput,
    Busy,
    Damaged,
    NotFound,
    OverLimit,
    ReadladderError,
    Unavailable,
)

__all__ = [
    "BadInput",
    "Busy",
    "Changes",
    "Concept",
    "ConceptDetail",
    "ConceptSummary",
    "Correction",
    "Damaged",
    "Definition",
    "Domain",
    "Explanation",
    "Factor",
    "FullPage",
    "FullSection",
    "GlossaryEntry",
    "Hit",
    "NotFound",
    "OverLimit",
    "PageSection",
    "PageSummary",
    "Rating",
    "ReadladderError",
    "Result",
    "SeedReport",
    "Transferred",
    "Unavailable",
    "add",
    "correct",
    "domains",
    "export_domain",
    "import_domain",
    "open",
    "refresh",
    "remove",
    "seed",
]

# crawler, indexer, ranker and webui are imported as parts of this package, so that a user's own
# crawler.py can't take the place of one. A wheel has them inside it, and a checkout beside it.
if not Path(__file__).with_name("crawler").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

# Each name is imported when it is first used, so that a command loads only what it needs.
_MODULES = {
    "Domain": "app.python.api",
    "domains": "app.python.api",
    "open": "app.python.api",
    "Changes": "app.intake.changes",
    "Correction": "app.corrections",
    "SeedReport": "app.crawl.ending",
    "add": "app.python.operations",
    "correct": "app.python.operations",
    "export_domain": "app.python.operations",
    "import_domain": "app.python.operations",
    "refresh": "app.python.operations",
    "remove": "app.python.operations",
    "seed": "app.python.operations",
    "Transferred": "app.transfer",
    "Concept": "core.concept",
    "FullPage": "ranker.answers.page_text",
    "FullSection": "ranker.answers.page_text",
    "ConceptDetail": "ranker.results",
    "ConceptSummary": "ranker.results",
    "Explanation": "ranker.results",
    "Factor": "ranker.results",
    "Hit": "ranker.results",
    "Definition": "ranker.results",
    "GlossaryEntry": "ranker.results",
    "PageSection": "ranker.results",
    "PageSummary": "ranker.results",
    "Rating": "ranker.results",
    "Result": "ranker.results",
}

if TYPE_CHECKING:
    from readladder.app.corrections import Correction
    from readladder.app.crawl.ending import SeedReport
    from readladder.app.intake.changes import Changes
    from readladder.app.python.api import Domain, domains, open
    from readladder.app.python.operations import (
        add,
        correct,
        export_domain,
        import_domain,
        refresh,
        remove,
        seed,
    )
    from readladder.app.transfer import Transferred
    from readladder.core.concept import Concept
    from readladder.ranker.answers.page_text import FullPage, FullSection
    from readladder.ranker.results import (
        ConceptDetail,
        ConceptSummary,
        Definition,
        Explanation,
        Factor,
        GlossaryEntry,
        Hit,
        PageSection,
        PageSummary,
        Rating,
        Result,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'readladder' has no attribute {name!r}")
        return getattr(import_module(f"readladder.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
