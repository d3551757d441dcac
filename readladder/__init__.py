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
    Problem,
    ReadladderError,
    Remedy,
    Unavailable,
)

__all__ = [
    "Answer",
    "BadInput",
    "Busy",
    "Changes",
    "Concept",
    "ConceptChange",
    "ConceptDetail",
    "ConceptSummary",
    "Copy",
    "Correction",
    "Damaged",
    "Definition",
    "Domain",
    "Estimate",
    "Explanation",
    "Factor",
    "FullPage",
    "FullSection",
    "GlossaryEntry",
    "Hit",
    "NotFound",
    "Outcome",
    "OverLimit",
    "PageSection",
    "PageSummary",
    "PathStep",
    "Problem",
    "Rating",
    "ReadladderError",
    "Rebuilt",
    "Remedy",
    "Restored",
    "Result",
    "Retired",
    "SeedReport",
    "Source",
    "SourcePage",
    "Status",
    "Transferred",
    "Unavailable",
    "Version",
    "Versions",
    "add",
    "correct",
    "default_config",
    "domains",
    "edit_concepts",
    "estimate_seeding",
    "evaluate",
    "evaluate_classifiers",
    "evaluate_selections",
    "export_domain",
    "fetch_pipeline",
    "hide_picture",
    "import_domain",
    "open",
    "rate",
    "rebuild",
    "refresh",
    "remove",
    "restore",
    "retire",
    "seed",
    "serve",
    "set_class_code",
    "set_pictures",
    "set_prerequisites",
    "set_title",
    "train",
    "use_model",
]

# crawler, indexer, ranker and webui are imported as parts of this package, so that a user's own
# crawler.py can't take the place of one. A wheel has them inside it, and a checkout beside it.
if not Path(__file__).with_name("crawler").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

# Each name is imported when it is first used, so that a command loads only what it needs.
_MODULES = {
    name: module
    for module, names in {
        "app.commands.rebuilding": "Rebuilt",
        "app.commands.retiring": "Restored",
        "app.commands.transfer": "Transferred",
        "app.corrections": "Correction",
        "app.domain.config": "default_config",
        "app.intake.changes": "Changes ConceptChange Copy Version Versions",
        "app.sources": "Retired Source SourcePage",
        "app.status": "Status",
        "core.concept": "Concept",
        "crawler.outcome": "Outcome",
        "crawler.seeding.ending": "SeedReport",
        "crawler.seeding.plan": "Estimate",
        "python.api": "Domain domains open",
        "python.operations": "add hide_picture set_pictures "
        "correct edit_concepts estimate_seeding export_domain "
        "import_domain rebuild refresh remove restore retire seed set_prerequisites set_title "
        "set_class_code use_model",
        "python.serving": "serve",
        "python.texts": "evaluate evaluate_classifiers evaluate_selections fetch_pipeline "
        "rate train",
        "ranker.answers.page_text": "FullPage FullSection",
        "ranker.results": "Answer ConceptDetail ConceptSummary Definition Explanation Factor "
        "GlossaryEntry Hit PageSection PageSummary PathStep Rating Result",
    }.items()
    for name in names.split()
}

if TYPE_CHECKING:
    from readladder.app.commands.rebuilding import Rebuilt
    from readladder.app.commands.retiring import Restored
    from readladder.app.commands.transfer import Transferred
    from readladder.app.corrections import Correction
    from readladder.app.domain.config import default_config
    from readladder.app.intake.changes import Changes, ConceptChange, Copy, Version, Versions
    from readladder.app.sources import Retired, Source, SourcePage
    from readladder.app.status import Status
    from readladder.core.concept import Concept
    from readladder.crawler.outcome import Outcome
    from readladder.crawler.seeding.ending import SeedReport
    from readladder.crawler.seeding.plan import Estimate
    from readladder.python.api import Domain, domains, open
    from readladder.python.operations import (
        add,
        correct,
        edit_concepts,
        estimate_seeding,
        export_domain,
        hide_picture,
        import_domain,
        rebuild,
        refresh,
        remove,
        restore,
        retire,
        seed,
        set_class_code,
        set_pictures,
        set_prerequisites,
        set_title,
        use_model,
    )
    from readladder.python.serving import serve
    from readladder.python.texts import (
        evaluate,
        evaluate_classifiers,
        evaluate_selections,
        fetch_pipeline,
        rate,
        train,
    )
    from readladder.ranker.answers.page_text import FullPage, FullSection
    from readladder.ranker.results import (
        Answer,
        ConceptDetail,
        ConceptSummary,
        Definition,
        Explanation,
        Factor,
        GlossaryEntry,
        Hit,
        PageSection,
        PageSummary,
        PathStep,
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
