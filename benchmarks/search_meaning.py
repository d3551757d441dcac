"""The whole reply's speed with meaning beside LanceDB's hybrid search, and the encoder's speed.

    python -m benchmarks.search_meaning DATA --work FOLDER

It uses a copy of `benchmarks.search`'s domain. Encoding 100,000 pages would take hours, so only a
pool of passages is encoded, and every vector is a blend of three of those. Both engines get the
same vectors and the same encoder, and the time includes encoding the query.
"""

import gc
import shutil
import time
from itertools import islice

import lancedb
import numpy as np
import pyarrow as pa
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from huggingface_hub import snapshot_download

from benchmarks.corpus import SEED
from benchmarks.search import WARM_UP, Readladder, built, options, timings
from benchmarks.search_peers import kept
from benchmarks.search_queries import KINDS, Queries
from readladder.app.builds.building import publish
from readladder.app.domain.home import Home
from readladder.app.storage.writer import writing
from readladder.indexer.cache import VECTORS, open_cache
from readladder.indexer.meaning.cache import quantised
from readladder.indexer.meaning.encoder import encode_texts
from readladder.indexer.meaning.encoding import Passages
from readladder.indexer.meaning.model import find_model
from readladder.indexer.meaning.passages import passages_of
from readladder.python.api import Domain
from readladder.text.english import ENGLISH

POOL = 1000  # passages
TIMED = 200  # passages, for the encoder's speed


class LanceDB:
    """A row a passage, with the default indexes for text and vectors. It has no snippets."""

    name = "LanceDB"

    def __init__(self, build, folder):
        kept(folder, lambda new: self.write(build, new))
        self.table = lancedb.connect(folder).open_table("passages")
        self.encoder = build.vectors.encoder

    @staticmethod
    def write(build, folder):
        texts, arrays = list(texts_of(build.catalog)), build.vectors.arrays
        vectors = (arrays["rows"] * arrays["scales"][:, None])[: len(texts)]
        column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
        rows = pa.table({"text": texts, "vector": column})
        table = lancedb.connect(folder).create_table("passages", rows)
        table.create_fts_index("text")
        table.create_index(metric="cosine")

    def whole(self, text, level):
        words = text.strip('"')  # Its default index has no positions.
        query = self.table.search(query_type="hybrid").vector(self.encoder.encode(words))
        return query.text(words).limit(10).to_arrow()


def texts_of(catalog):
    return (text for page in catalog for _, text in passages_of(page, "en"))


def fill_cache(path, catalog, model):
    pool = encode_texts(model, list(islice(texts_of(catalog), POOL)))
    digests, chance = Passages.of(catalog, model, "en").digests, np.random.default_rng(SEED)
    with open_cache(path) as cache:
        for part in np.array_split(digests, len(digests) // 10_000 + 1):
            drawn = pool[chance.integers(len(pool), size=(3, len(part)))]
            vectors = quantised(drawn[0] + 0.3 * (drawn[1] + drawn[2]))
            cache.shelf(VECTORS).put(zip(part.tolist(), map(bytes, vectors), strict=True))


def with_meaning(data, work, pages, model):
    plain = built(data, work, pages)

    def make(folder):
        home = Home(folder)
        shutil.copytree(plain.home.domain(plain.name).path, home.place(plain.name).path)
        shutil.copy(plain.home.folder / "seal.key", folder)  # so that the index is reused
        fill_cache(home.domain(plain.name).path, plain.build.catalog, model)
        with writing(home, plain.name) as writer:
            publish(writer)

    return Domain(Home(kept(work / f"meaning-{pages}", make)), plain.name)


def compare(domain, queries, folder, count, clock):
    engines = [Readladder(domain), LanceDB(domain.build, folder)]
    for kind in KINDS:
        timings(engines, "whole", queries.take(kind, min(WARM_UP, count)), clock, timeout=1)
    gc.freeze()
    print(f"\n{len(domain.build.catalog):,} pages; median / 95th percentile, in milliseconds\n")
    print("| Queries | readladder | LanceDB | readladder ÷ LanceDB |\n|---|--:|--:|--:|")
    for kind in KINDS:
        seconds = timings(engines, "whole", queries.take(kind, count), clock)
        ours, theirs = (np.percentile(each, [50, 95]) * 1000 for each in seconds.values())
        cells = (f"{half:.3g} / {most:.3g}" for half, most in (ours, theirs, ours / theirs))
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)


def compare_encoders(model, texts):
    """A build has a worker for each core, so each is timed on one thread."""
    repository, _, revision = model.name.partition("@")
    source = ModelSource(hf=repository)
    TextEmbedding.add_custom_model("same", PoolingType.MEAN, True, source, 384, model.network)
    # fastembed also reads the model's small configuration files.
    folder = snapshot_download(repository, revision=revision, allow_patterns="*.json")
    peer = TextEmbedding("same", threads=1, specific_model_path=folder)
    peer.model.tokenizer.enable_truncation(256)
    encoders = {
        "readladder": lambda: encode_texts(model, texts),
        "fastembed": lambda: list(peer.embed(texts)),
    }
    encode_texts(model, texts[:1])
    for name, encode in encoders.items():
        start = time.process_time()
        encode()
        print(f"{name}: {len(texts) / (time.process_time() - start):.0f} passages a second of CPU")


def main():
    arguments, clock = options(__doc__)
    data, work = arguments.data, arguments.work
    model = find_model(ENGLISH.sentence_model, fetch=True)
    for pages in arguments.pages:
        domain = with_meaning(data, work, pages, model)
        compare(domain, Queries(data, domain), work / f"lancedb-{pages}", arguments.queries, clock)
    compare_encoders(model, list(islice(texts_of(domain.build.catalog), TIMED)))


if __name__ == "__main__":
    main()
