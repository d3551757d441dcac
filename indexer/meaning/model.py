"""Finding a model's files: in a folder, in the hub's cache, or on the hub."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from zlib import crc32

from readladder.core.errors import Unavailable
from readladder.core.files import file_digest
from readladder.indexer.meaning import conventions
from readladder.indexer.meaning.hub import hub_file, our_client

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
    if found := _from_hub(name, offline=True):
        return found
    called = f"The model {name.partition('@')[0]}"
    if not fetch:
        raise Unavailable(f"{called} isn't on this machine")
    try:
        with our_client():
            if found := _from_hub(name, offline=False):
                return found
    except Unavailable as error:
        raise type(error)(f"{called} couldn't be fetched, since {error}") from None
    raise Unavailable(f"{called} couldn't be fetched")


def _from_hub(name: str, offline: bool) -> Model | None:
    download = partial(hub_file, name, offline=offline)
    tokenizer = download(TOKENIZER)
    if not (
        tokenizer and (any(map(download, _GRAPHS)) or (download(CONFIG) and download(WEIGHTS)))
    ):
        return None
    for file in () if offline else conventions.FILES:
        download(file)
    return _in_folder(name, tokenizer.parent)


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
