"""What the operator can ask a job to do, in a form or through the API. None names a file."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from readladder.app.corrections import Action
from readladder.core.scale import EASIEST, HARDEST

ShortText = Annotated[str, Field(max_length=2000)]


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
