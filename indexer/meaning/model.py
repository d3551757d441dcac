"""Finding a model's files: in a folder, in the hub's cache, or on the hub."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from zlib import crc32

from readladder.core.errors import BadInput, Unavailable
from readladder.core.files import file_digest
from readladder.indexer.meaning import conventions

TOKENIZER, CONFIG, WEIGHTS = "tokenizer.json", "config.json", "model.safetensors"
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


@dataclass(frozen=True)
class Model:
    name: str  # a folder, or a repository on the hub with an optional @revision
    folder: str  # where its files were found
    network: str  # the ONNX file or the weights, below the folder
    digest: str  # Vectors can be compared only where this is equal.

    @property
    def title(self) -> str:
        return self.name.partition("@")[0]

    def here(self, fetch: bool = False) -> "Model":
        """The same model on this machine, which may not be the one that first found it."""
        found = _in_folder(self.name, Path(self.folder)) or find_model(self.name, fetch)
        if found.digest != self.digest:
            raise Unavailable(f"The model {self.name} is not the one that was used")
        return found


def find_model(name: str, fetch: bool = False) -> Model:
    """The model with this name. Only `fetch` lets it use the network."""
    folder = Path(name).expanduser()
    if folder.is_absolute() or folder.is_dir():
        if found := _in_folder(name, folder.absolute()):
            return found
        raise Unavailable(f"The folder {name} needs {TOKENIZER}, and model.onnx or {WEIGHTS}")
    for offline in (True, False) if fetch else (True,):
        if found := _from_hub(name, offline):
            return found
    fault = "couldn't be fetched" if fetch else "isn't on this machine"
    raise Unavailable(f"The model {name.partition('@')[0]} {fault}")


def _from_hub(name: str, offline: bool) -> Model | None:
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # That transfer would bypass `_trust`.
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

    if not offline:
        _trust()
    tokenizer = download(TOKENIZER)
    if not (
        tokenizer and (any(map(download, _GRAPHS)) or (download(CONFIG) and download(WEIGHTS)))
    ):
        return None
    for file in () if offline else conventions.FILES:
        download(file)
    return _in_folder(name, tokenizer.parent)


def _trust() -> None:
    """Make the hub's client trust what the crawler does, such as a school's proxy."""
    from huggingface_hub import get_session, set_client_factory

    from readladder.crawler.fetch.tls import tls_context

    try:
        context = tls_context()
    except BadInput as error:
        raise Unavailable(f"The model couldn't be fetched. {error}".rstrip(".")) from None
    # The client's class differs between the hub's versions, and its hooks enforce HF_HUB_OFFLINE.
    usual = get_session()
    client = partial(type(usual), event_hooks=usual.event_hooks, timeout=usual.timeout)
    set_client_factory(partial(client, verify=context, follow_redirects=True))


def _in_folder(name: str, folder: Path) -> Model | None:
    for network in (*_GRAPHS, WEIGHTS):
        with suppress(OSError):
            files = (folder / network, folder / TOKENIZER)
            digest = "".join(_digest(file, file.stat().st_mtime_ns) for file in files)
            if any(own := conventions.conventions_of(name, folder)):
                digest += f"{crc32(repr(own).encode()):08x}"
            return Model(name, str(folder), network, digest)
    return None


@lru_cache(16)
def _digest(path: Path, _modified: int) -> str:
    return file_digest(path)[:16]
