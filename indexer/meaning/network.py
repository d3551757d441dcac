"""Running any model through onnxruntime. A process loads each one once."""

import threading
from functools import lru_cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from readladder.core.arrays import Array
from readladder.core.errors import Unavailable
from readladder.core.files import atomic
from readladder.core.onnx_runtime import runtime
from readladder.indexer.meaning.model import CONFIG, TOKENIZER, WEIGHTS, Model

_TOKENS = 256  # of a text, or of a pair; the rest is ignored
_LOADING = threading.Lock()


class Network:
    """Many threads may run it at once."""

    def __init__(self, model: Model) -> None:
        onnxruntime = runtime()
        try:
            from tokenizers import Tokenizer

            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1  # There is a worker, or a request, for each core.
            options.log_severity_level = 4
            self._tokenizer = Tokenizer.from_file(str(Path(model.folder, TOKENIZER)))
            self._session = onnxruntime.InferenceSession(
                _graph_file(model), options, providers=["CPUExecutionProvider"]
            )
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_TOKENS)
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.gives_one_score = self.run("a").size == 1
        except Exception as error:  # Neither library has a narrower class for a bad file.
            raise Unavailable(f"The model in {model.folder} can't be run") from error

    def run(self, text: str, second: str | None = None) -> Array:
        """The model's first output, for one text or for a pair.

        There are no batches. One is no faster on one core, and a quantised model would make each
        of its results depend on the others.
        """
        encoded = self._tokenizer.encode(_valid(text), second and _valid(second))
        given = {
            "input_ids": encoded.ids,
            "attention_mask": encoded.attention_mask,
            "token_type_ids": encoded.type_ids,
        }
        inputs = {name: np.array([given[name]], np.int64) for name in self._inputs}
        return np.asarray(self._session.run(None, inputs)[0])


def network_of(model: Model) -> Network:
    with _LOADING:
        return _loaded(model)


@lru_cache(4)
def _loaded(model: Model) -> Network:
    return Network(model)


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()


def _graph_file(model: Model) -> Path:
    """Weights that were published without a graph are converted once, into the user's cache."""
    if model.network != WEIGHTS:
        return Path(model.folder, model.network)
    path = user_cache_path("readladder") / "models" / f"{model.digest}.onnx"
    if not path.exists():
        from readladder.indexer.meaning.bert import converted

        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as draft:
            draft.write_bytes(converted(Path(model.folder, CONFIG), Path(model.folder, WEIGHTS)))
    return path
