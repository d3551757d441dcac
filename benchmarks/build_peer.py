"""The script that a build is compared with: trafilatura, tantivy and textstat in one process.

python -m benchmarks.build_peer HTML_FOLDER INDEX_FOLDER
"""

import sys
from pathlib import Path

import tantivy
import textstat
import trafilatura


def main(pages: Path, folder: Path):
    schema = tantivy.SchemaBuilder()
    for name in ("title", "text"):
        schema.add_text_field(name, stored=True, tokenizer_name="en_stem")
    schema.add_float_field("level", stored=True, fast=True)
    writer = tantivy.Index(schema.build(), str(folder)).writer()
    for file in sorted(pages.glob("*.html")):
        if text := trafilatura.extract(file.read_bytes()):
            # textstat downloads a dictionary for any formula that counts syllables.
            level = textstat.automated_readability_index(text)
            writer.add_document(
                tantivy.Document(title=text.partition("\n")[0], text=text, level=level)
            )
    writer.commit()
    writer.wait_merging_threads()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
