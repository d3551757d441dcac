"""From texts to unit vectors, through onnxruntime. A process loads each model once."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import Unavailable
from readladder.indexer.meaning.model import TOKENIZER, SentenceModel

_TOKENS = 256  # of a text; the rest is ignored
_LOADING = threading.Lock()


class Encoder:
    """Many threads may use it at once."""

    def __init__(self, folder: str, network: str) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # There is a worker, or a request, for each core.
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(Path(folder, TOKENIZER)))
            self._session = onnxruntime.InferenceSession(
                Path(folder, network), options, providers=["CPUExecutionProvider"]
            )
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_TOKENS)
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.encode("a")  # A model of another kind fails here, and not in a search.
        except Exception as error:  # Neither library has a narrower class for a bad file.
            raise Unavailable(f"The sentence model in {folder} can't be run") from error

    def encode(self, text: str) -> Array:
        """The mean of the text's tokens' vectors, at unit length.

        Texts go one at a time. A batch is no faster on one core, and a quantised model would
        make each of its vectors depend on the others.
        """
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids])
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return unit(output.reshape(-1, output.shape[-1]).mean(axis=0))


def encoder_of(model: SentenceModel) -> Encoder:
    with _LOADING:
        return _loaded(model.folder, model.network, model.digest)


def encode_texts(model: SentenceModel, texts: Sequence[str], fetch: bool = False) -> Array:
    """A row for each text. It can run in a worker, on any machine that has the model."""
    return np.array([*map(encoder_of(model.here(fetch)).encode, texts)], np.float32)


def unit(vectors: Array) -> Array:
    """Each row at length 1. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


@lru_cache(4)
def _loaded(folder: str, network: str, _digest: str) -> Encoder:
    return Encoder(folder, network)
