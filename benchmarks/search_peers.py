"""tantivy and stock Whoosh, each set up as its documentation says, with English stemming.

Each indexes title and text, parses the query, and counts its matches. `top` ranks; `named` also
reads the ten pages' ids and titles; `whole` also makes their snippets.
"""

import shutil
from pathlib import Path

import tantivy
from whoosh import analysis, fields, index, qparser

from benchmarks.corpus import read_rows

SNIPPET = 240  # characters


def kept(folder: Path, make) -> Path:
    """The folder that `make` fills, unless an earlier run finished it."""
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        make(partial)
        partial.rename(folder)
    return folder


class Tantivy:
    name = "tantivy"

    def __init__(self, source: Path, folder: Path):
        kept(folder, lambda new: self.write(read_rows(source), new))
        self.index = tantivy.Index.open(str(folder))
        self.schema, self.searcher = self.index.schema, self.index.searcher()

    @staticmethod
    def write(rows, folder):
        schema = tantivy.SchemaBuilder()
        schema.add_text_field("id", stored=True, tokenizer_name="raw")
        for name in ("title", "text"):
            schema.add_text_field(name, stored=True, tokenizer_name="en_stem")
        # One thread and a large heap leave one segment, which is the fastest to search.
        writer = tantivy.Index(schema.build(), str(folder)).writer(1_000_000_000, 1)
        for row in rows:
            writer.add_document(
                tantivy.Document(id=row["id"], title=row["title"], text=row["text"])
            )
        writer.commit()
        writer.wait_merging_threads()

    def top(self, text, level):
        query = self.index.parse_query(text, ["title", "text"])
        return query, self.searcher.search(query, 10, count=True)

    def whole(self, text, level):
        query, found = self.top(text, level)
        snippets = tantivy.SnippetGenerator.create(self.searcher, query, self.schema, "text")
        snippets.set_max_num_chars(SNIPPET)
        pages = [self.searcher.doc(address) for _, address in found.hits]
        return [(page["title"], snippets.snippet_from_doc(page).to_html()) for page in pages]


class Whoosh:
    name = "Whoosh"

    def __init__(self, source: Path, folder: Path):
        kept(folder, lambda new: self.write(read_rows(source), new))
        opened = index.open_dir(str(folder))
        self.searcher = opened.searcher()
        self.parser = qparser.MultifieldParser(
            ["title", "text"], opened.schema, group=qparser.OrGroup
        )

    @staticmethod
    def write(rows, folder):
        text = {"analyzer": analysis.StemmingAnalyzer(cachesize=-1), "stored": True}
        schema = fields.Schema(
            id=fields.ID(stored=True), title=fields.TEXT(**text), text=fields.TEXT(**text)
        )
        with index.create_in(str(folder), schema).writer(limitmb=1024) as writer:
            for row in rows:
                writer.add_document(id=row["id"], title=row["title"], text=row["text"])

    def top(self, text, level):
        found = self.searcher.search(self.parser.parse(text), limit=10)
        return len(found), found

    def whole(self, text, level):
        return [(hit["title"], hit.highlights("text", top=1)) for hit in self.top(text, level)[1]]
