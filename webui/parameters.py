"""The parameters that the pages and the API have in common."""

from typing import Annotated

from fastapi import Query

from readladder.core.scale import EASIEST, HARDEST
from readladder.ranker.answers.find_level import DRAWS, MOST_ANSWERS, Answer

Offset = Annotated[int, Query(ge=0)]
Step = Annotated[int | None, Query(ge=EASIEST, le=HARDEST)]
Answers = Annotated[
    list[Answer], Query(alias="answer", max_length=MOST_ANSWERS, default_factory=list)
]
Draw = Annotated[
    int | None,
    Query(ge=0, lt=DRAWS, description="Which passages; keep it through one reader's answers."),
]
