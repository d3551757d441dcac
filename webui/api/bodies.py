"""What the API and the forms may ask for, and the command that each means. None names a file."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from readladder.app.commands.adding import Add
from readladder.app.commands.correcting import (
    AnyCorrection,
    BlockHost,
    Correct,
    HidePage,
    MergeConcept,
    PinConcept,
    PinPage,
    PinSource,
    StrikeConcept,
    StrikeText,
)
from readladder.app.commands.rebuilding import Rebuild
from readladder.app.commands.seeding import Seed
from readladder.app.commands.settings import LONGEST_TITLE
from readladder.app.corrections import Action, host_named
from readladder.app.crawl.contact import FORMS, remembered
from readladder.app.domain.home import Home
from readladder.app.storage.folder import name_from
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, HARDEST
from readladder.core.settings.index import MULTILINGUAL_SIZE
from readladder.crawler.concept_lists.reader import parse_concepts, read_concepts
from readladder.crawler.fetch.identity import is_recognised, tidy_contact
from readladder.crawler.seeding import starters
from readladder.crawler.seeding.plan import SeedPlan, needs_contact
from readladder.text.languages import LANGUAGES, check_language


def _checked(code: str) -> str:
    check_language(code)
    return code


Multilingual = Annotated[
    bool,
    Field(description=f"Search across languages, with a model of {MULTILINGUAL_SIZE}."),
]
LanguageCode = Annotated[
    str, AfterValidator(_checked), WithJsonSchema({"type": "string", "enum": [*LANGUAGES]})
]

ShortText = Annotated[str, Field(max_length=2000)]
Level = Annotated[float, Field(ge=EASIEST, le=HARDEST)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewDomain(_Body):
    domain: ShortText
    concepts: str = Field(default="", min_length=0, description="The text of a concept list.")
    starter: ShortText = Field(
        default="", description="The name of a shipped list, in place of `concepts`."
    )
    language: LanguageCode = "en"
    multilingual: Multilingual = False
    usual_wikis: bool = Field(default=False, description="Ask the language's usual wikis.")
    wikis: list[ShortText] = Field(default=[], max_length=20, description="Addresses of api.php.")
    searxng: ShortText = ""
    contact: ShortText = ""
    hint: ShortText = ""
    per_concept: int | None = Field(default=None, ge=1)
    grow: int = Field(default=0, ge=0)
    budget: int | None = Field(default=None, ge=1, lt=10**9)
    start: bool = Field(
        default=True, description="False only plans the job, to show its `forecast`."
    )

    def command(self, home: Home) -> Seed:
        name = home.place(name_from(self.domain)).name
        plan = SeedPlan(
            self._concepts(home), hint=self.hint or self.starter, per_concept=self.per_concept,
            grow=self.grow, budget=self.budget,
        )  # fmt: skip
        return Seed(
            name,
            self.with_sources(home, plan),
            self.language,
            title=self.domain,
            multilingual=self.multilingual,
        )

    def with_sources(self, home: Home, plan: SeedPlan) -> SeedPlan:
        """Only named sources are asked."""
        usual = LANGUAGES[self.language].wikis if self.usual_wikis else ()
        plan = replace(
            plan,
            wikis=tuple(dict.fromkeys([*usual, *self.wikis])),
            searxng=self.searxng or None,
            contact=tidy_contact(self.contact) or remembered(home),
        )
        if not plan.providers:
            raise BadInput("There is nowhere to look for pages: choose at least one source.")
        if plan.contact != remembered(home) and not is_recognised(plan.contact):
            raise BadInput(f"No site can reach you by “{plan.contact[:80]}”: give {FORMS}.")
        if needs_contact(plan):
            raise BadInput("Wikipedia asks who is fetching: give your email address as contact.")
        return plan

    def typed(self) -> dict[str, str]:
        """As its form would show it."""
        typed = {name: str(value or "") for name, value in self.model_dump().items()}
        return typed | {"wikis": "\n".join(self.wikis)}

    def _concepts(self, home: Home) -> tuple[Concept, ...]:
        if bool(self.starter) == bool(self.concepts):
            raise BadInput("Give one list of concepts: type it, upload it or pick a starter.")
        if self.concepts:
            return concepts_in(self.concepts, home)
        if self.starter not in starters.names():
            raise BadInput(f"There is no such starter: pick {' or '.join(starters.names())}.")
        return tuple(read_concepts(starters.path(self.starter), home.settings.reading))


class NewChange(_Body):
    action: Action | Literal["rebuild"]
    subject: ShortText = Field(
        default="",
        description="A page's `key`, a file, a concept, a source, a host or a quoted text.",
    )
    level: Level | None = Field(default=None, description="For a pin.")
    into: ShortText = Field(default="", description="The concept that is kept by a merge.")
    undo: bool = False

    def command(self, domain: str) -> Correct | Rebuild:
        return Rebuild(domain) if self.action == "rebuild" else Correct(domain, (self._meant(),))

    def _meant(self) -> AnyCorrection:
        if self.action == "hide":
            return HidePage(self.subject, self.undo)
        if self.action == "block":
            return BlockHost(host_named(self.subject), self.undo)
        if self.action == "merge_concept":
            return MergeConcept(self.subject, self.undo, self.into)
        if self.action in ("strike_concept", "strike_text"):
            strike = StrikeText if self.action == "strike_text" else StrikeConcept
            return strike(self.subject, self.undo)
        if self.level is None and not self.undo:
            raise BadInput("A pin needs a level: give a number from 1 to 7.")
        pin = next(x for x in (PinPage, PinConcept, PinSource) if x.action == self.action)
        return pin(self.subject, None if self.undo else self.level)


class NewPages(_Body):
    documents: list[dict[str, Any]] = Field(default=[], description="As rows of JSON Lines.")
    urls: list[ShortText] = Field(default=[], description="Web addresses to fetch.")
    depth: int = Field(default=0, ge=0, description="How deep to follow each URL's links.")
    level: Level | None = Field(default=None, description="The pages' level, on average.")
    row_levels: bool = Field(default=False, description="Use each document's own `level`.")
    language: LanguageCode | None = Field(default=None, description="Of a new domain.")
    multilingual: Multilingual = False
    concepts: str = Field(default="", description="A concept list, to replace the domain's.")
    class_code: ShortText = Field(default="", description="Closes an open domain first.")

    def command(self, home: Home, domain: str) -> Add:
        """`domain` may be the title of a new one."""
        folder = home.place(name_from(domain))
        title = "" if domain == folder.name or folder.current() else domain[:LONGEST_TITLE]
        return Add(
            folder.name, urls=tuple(self.urls), rows=tuple(self.documents),
            concepts=concepts_in(self.concepts, home), language=self.language, depth=self.depth,
            level=self.level, row_levels=self.row_levels, title=title, class_code=self.class_code,
            multilingual=self.multilingual,
        )  # fmt: skip


class NewTitle(_Body):
    title: ShortText


class NewCode(_Body):
    code: ShortText | None = Field(description="Empty makes one up. Null is an open domain.")


def concepts_in(text: str, home: Home) -> tuple[Concept, ...]:
    data = text.encode(errors="replace")
    return tuple(parse_concepts(data, "The concept list", home.settings.reading)) if text else ()
