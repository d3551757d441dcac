"""[index] and [opensearch]: which text index a build uses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from readladder.core.errors import BadInput
from readladder.core.settings.declaration import setting

_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w./-]*)?", re.I | re.A)

MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
MULTILINGUAL_SIZE = "480 MB"
_FROM_ENVIRONMENT = ("user", "password", "ca_file", "certificate_file", "key_file")


@dataclass(frozen=True)
class IndexSettings:
    backend: str = setting(
        "whoosh",
        "The text index of new builds: whoosh, inside this process, or an opensearch cluster.",
        choices=("whoosh", "opensearch"),
    )
    segment_words: int = setting(
        400_000, "How much text one worker indexes at a time with Whoosh, in words.", low=1
    )
    sentence_model: str = setting(
        "auto",
        "The model for search by meaning. auto: all-MiniLM-L6-v2 for English and none for other "
        "languages, "
        "or READLADDER_SENTENCE_MODEL if that is set. none: search by words alone. Otherwise a "
        "Hugging Face repository (NAME or NAME@REVISION) or a folder's full path, with "
        "tokenizer.json and either model.onnx or a BERT's model.safetensors.",
    )
    answer_model: str = setting(
        "auto",
        "The cross-encoder that finds a question's answer. auto: ms-marco-MiniLM-L6-v2 for "
        "English, unless sentence_model is none. none: no answer cards. Otherwise a repository "
        "or a folder, as for sentence_model.",
    )
    multilingual_model: str = setting(
        MULTILINGUAL,
        "The sentence model that --multilingual adds to a domain, unless sentence_model is none. "
        "A repository or a folder, as for sentence_model.",
    )

    def answer_model_for(self, usual: str | None) -> str | None:
        """The model's name, given the one that is usual for a domain's language."""
        auto = None if self.sentence_model == "none" else usual
        return {"auto": auto, "none": None}.get(self.answer_model, self.answer_model)

    def overridden_by(self, environment: Mapping[str, str]) -> "IndexSettings":
        named = self.sentence_model == "auto" and environment.get("READLADDER_SENTENCE_MODEL")
        return replace(self, sentence_model=named) if named else self


@dataclass(frozen=True)
class OpenSearchSettings:
    hosts: tuple[str, ...] = setting(
        (), 'The addresses of its nodes, such as ["https://search1.example:9200"].'
    )
    user: str = setting("", "The user to log in as. READLADDER_OPENSEARCH_USER overrides it.")
    password: str = setting(
        "", "That user's password. READLADDER_OPENSEARCH_PASSWORD overrides it.", secret=True
    )
    ca_file: str = setting(
        "",
        "The PEM file of the authority that signed the nodes' certificates. Empty: the system's "
        "authorities. READLADDER_OPENSEARCH_CA_FILE overrides it.",
    )
    certificate_file: str = setting(
        "",
        "A PEM certificate to show to the nodes, if they ask for one. "
        "READLADDER_OPENSEARCH_CERTIFICATE_FILE overrides it.",
    )
    key_file: str = setting(
        "",
        "That certificate's key, if it has a file of its own. "
        "READLADDER_OPENSEARCH_KEY_FILE overrides it.",
    )
    prefix: str = setting("readladder", "How the names of indexes and aliases start.")
    shards: int = setting(1, "The shards of a new build's index.", low=1, high=1024)
    replicas: int = setting(1, "The spare copies of each shard, each on another node.", low=0)
    bulk_words: int = setting(50_000, "How much text one bulk request carries, in words.", low=1)
    bulk_requests: int = setting(2, "How many requests a build has under way at once.", low=1)
    search_seconds: float = setting(10.0, "Seconds that a node has to answer a search.", low=0.1)
    build_seconds: float = setting(
        120.0, "Seconds that a build waits for a cluster that is busy or has lost a node.", low=0.1
    )

    def __post_init__(self) -> None:
        if not all(map(_ADDRESS.fullmatch, self.hosts)):
            raise BadInput(
                'opensearch.hosts must be addresses such as "https://search1.example:9200". '
                "A user and a password go in opensearch.user and opensearch.password."
            )
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", self.prefix):
            raise BadInput(
                "opensearch.prefix must be up to 60 lower-case letters, digits, - and _, "
                "starting with a letter or a digit."
            )

    def overridden_by(self, environment: Mapping[str, str]) -> "OpenSearchSettings":
        given: dict[str, Any] = {
            name: value
            for name in _FROM_ENVIRONMENT
            if (value := environment.get(f"READLADDER_OPENSEARCH_{name.upper()}"))
        }
        return replace(self, **given)
