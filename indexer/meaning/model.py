"""Finding a sentence model's files: in a folder, in the hub's cache, or on the hub."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from readladder.core.errors import Unavailable

TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


@dataclass(frozen=True)
class SentenceModel:
    name: str  # a folder, or a repository on the hub with an optional @revision
    folder: str  # where its files were found
    network: str  # the ONNX file, below the folder
    digest: str  # of both files. Vectors can be compared only where this is equal

    def here(self, fetch: bool = False) -> "SentenceModel":
        """The same model on this machine, which may not be the one that first found it."""
        found = _in_folder(self.name, Path(self.folder)) or find_model(self.name, fetch)
        if found.digest != self.digest:
            raise Unavailable(f"The sentence model {self.name} is not the one that was used")
        return found


def find_model(name: str, fetch: bool = False) -> SentenceModel:
    """The model with this name. Only `fetch` lets it use the network."""
    folder = Path(name).expanduser()
    if folder.is_absolute() or folder.is_dir():
        if found := _in_folder(name, folder.absolute()):
            return found
        raise Unavailable(f"The folder {name} doesn't hold {TOKENIZER} and model.onnx")
    for offline in (True, False) if fetch else (True,):
        if found := _from_hub(name, offline):
            return found
    fault = "couldn't be fetched" if fetch else "isn't on this machine"
    raise Unavailable(f"The sentence model {name.partition('@')[0]} {fault}")


def _from_hub(name: str, offline: bool) -> SentenceModel | None:
    from huggingface_hub import hf_hub_download  # slow to import, and a search seldom needs it

    repository, _, revision = name.partition("@")

    def download(file: str) -> Path | None:
        # The hub's client raises its transport's errors as well as its own, with no common base.
        with suppress(Exception):
            return Path(
                hf_hub_download(
                    repository, file, revision=revision or None, local_files_only=offline
                )
            )
        return None

    tokenizer = download(TOKENIZER)
    if tokenizer and any(map(download, _NETWORKS)):
        return _in_folder(name, tokenizer.parent)
    return None


def _in_folder(name: str, folder: Path) -> SentenceModel | None:
    for network in _NETWORKS:
        with suppress(OSError):
            files = (folder / network, folder / TOKENIZER)
            digest = "".join(_digest(file, file.stat().st_mtime_ns) for file in files)
            return SentenceModel(name, str(folder), network, digest)
    return None


@lru_cache(16)
def _digest(path: Path, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
