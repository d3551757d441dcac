"""What the operator can ask a job to do, in a form or through the API. None names a file."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from readladder.app.corrections import Action
from readladder.core.scale import EASIEST, HARDEST

ShortText = Annotated[str, Field(max_length=2000)]
Level = Annotated[float, Field(ge=EASIEST, le=HARDEST)]


class NewDomain(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    domain: ShortText
    concepts: str = Field(default="", min_length=0, description="The text of a concept list.")
    starter: ShortText = Field(
        default="", description="The name of a shipped list, in place of `concepts`."
    )
    language: Literal["en", "sv"] = "en"
    usual_wikis: bool = Field(default=False, description="Ask Wikipedia and its sister wikis.")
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


class NewChange(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    action: Action
    subject: ShortText = Field(default="", description="A page's `key`, a concept or a host.")
    level: float | None = Field(default=None, ge=EASIEST, le=HARDEST, description="For a pin.")
    undo: bool = False


class NewPages(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    documents: list[dict[str, Any]] = Field(default=[], description="As rows of JSON Lines.")
    urls: list[ShortText] = Field(default=[], description="Web addresses to fetch.")
    depth: int = Field(default=0, ge=0, description="How deep to follow each URL's links.")
    level: Level | None = Field(default=None, description="The pages' level, on average.")
    row_levels: bool = Field(default=False, description="Use each document's own `level`.")
    language: Literal["en", "sv"] | None = Field(default=None, description="Of a new domain.")
    concepts: str = Field(default="", description="A concept list, to replace the domain's.")


class Upkeep(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    action: Literal[
        "refresh", "retire", "level", "restore", "add_concepts", "remove_concept", "fetch_model",
        "set_prerequisite", "remove_prerequisite", "reset_prerequisite",
    ]  # fmt: skip
    subject: ShortText = ""  # a source, a page or a concept
    level: Level | None = None  # of a source; None takes its level back
    change: int | None = None  # to restore all that it took
    concepts: str = ""  # a list, or with a `subject`, its new aliases
    first: ShortText = ""  # the concept that is, or is not, a prerequisite of the `subject`
