"""How a sentence model asks to be used, in the files that sentence-transformers writes."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from readladder.core.errors import Unavailable

FILES = _MODULES, _POOLING, _PROMPTS = (
    "modules.json", "1_Pooling/config.json", "config_sentence_transformers.json",
)  # fmt: skip
_STEPS = {"Transformer", "Pooling", "Normalize"}
_E5 = re.compile(r"\be5\b", re.IGNORECASE)  # This family states its prefixes in prose alone.


class Conventions(NamedTuple):
    by_first_token: bool = False  # or else by the mean of all
    query_prefix: str = ""
    passage_prefix: str = ""


def conventions_of(name: str, folder: str | Path) -> Conventions:
    """Mean pooling and no prefixes, unless the model says otherwise."""
    try:
        modules, pooling, settings = (_read(Path(folder, file)) for file in FILES)
        steps = {module["type"].rpartition(".")[2] for module in modules} - _STEPS
        modes = {key.split("_")[2] for key, on in pooling.items() if "_mode_" in key and on}
        modes = modes or {pooling.get("pooling_mode", "mean")}
        prompts = dict(settings.get("prompts") or {})
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unavailable(f"The settings of the model in {folder} can't be read") from error
    if steps or modes not in ({"mean"}, {"cls"}):
        needs = f"a {min(steps)} step" if steps else f"pooling by {' and '.join(sorted(modes))}"
        raise Unavailable(f"The model in {folder} needs {needs}, which readladder doesn't have")
    if _E5.search(Path(name).name) and not any(prompts.values()):
        prompts = {"query": "query: ", "passage": "passage: "}
    passage = prompts.get("document") or prompts.get("passage") or ""
    return Conventions(modes == {"cls"}, prompts.get("query") or "", passage)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
