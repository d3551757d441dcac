"""The Whoosh segments, and what a build keeps of the one before."""

import subprocess
import sys

import pytest
from whoosh.index import open_dir
from whoosh.query import Phrase, Term

from readladder.core.errors import OverLimit
from tests.support.builds import build_of, ids, page, search


def pages(numbers):
    return [
        page(f"p{n}", f"Prime numbers, part {n}. " + "more " * (n % 7), "Title") for n in numbers
    ]


def segments(build):
    return {file.name for file in (build.folder / "index" / "whoosh").glob("*.seg")}


def test_whoosh_itself_reads_the_index(tmp_path):
    old = build_of(tmp_path / "old", pages(range(30)), segment_words=60)
    build = build_of(tmp_path / "new", pages(range(1, 30)), previous=old.folder, segment_words=60)
    with open_dir(str(build.folder / "index" / "whoosh")).searcher() as searcher:
        assert searcher.doc_count() == 29
        assert len(searcher.search(Term("title", "title"), limit=None)) == 29
        [hit] = searcher.search(Phrase("text", ["part", "7"]))
        positions = dict(searcher.vector(hit.docnum, "text").items_as("positions"))
        assert list(positions["numbers"]) == [3]


def test_a_build_on_top_of_another_answers_as_a_fresh_one(tmp_path):
    old = build_of(tmp_path / "old", pages(range(30)), segment_words=60)
    changed = [*pages(range(3, 40)), page("p0", "Rewritten."), page("copy", "Rewritten.")]
    new = build_of(tmp_path / "new", changed, previous=old.folder, segment_words=60)
    fresh = build_of(tmp_path / "fresh", changed)
    assert len(segments(old) & segments(new)) >= len(segments(old)) - 1
    for query in ("prime more", '"part 0"', '"numbers part 35"', "rewritten"):
        assert search(new, query, 3, limit=50) == search(fresh, query, 3, limit=50)


def test_many_small_additions_leave_few_segments(tmp_path):
    previous = None
    for count in range(1, 20):
        build = build_of(tmp_path / str(count), pages(range(count)), previous=previous)
        previous = build.folder
        assert len(segments(build)) <= 8
    assert search(build, "prime").total == 19


@pytest.mark.parametrize("suffix", ["npz", "seg"])
def test_a_segment_that_is_lost_is_indexed_again(tmp_path, suffix):
    old = build_of(tmp_path / "old", pages(range(5)))
    next(old.folder.rglob(f"*.{suffix}")).unlink()
    assert len(ids(build_of(tmp_path / "new", pages(range(5)), previous=old.folder), "prime")) == 5


def test_too_many_words_are_refused_with_the_cure(tmp_path, monkeypatch):
    monkeypatch.setattr("readladder.indexer.index.embedded.layout.MAX_POSITIONS", 20)
    with pytest.raises(OverLimit, match="opensearch"):
        build_of(tmp_path, pages(range(5)))


def test_the_whoosh_index_needs_nothing_from_readladder(tmp_path):
    folder = build_of(tmp_path, pages(range(9)), segment_words=30).folder / "index" / "whoosh"
    program = (
        "import sys; sys.modules['readladder'] = None; from whoosh import index, qparser;"
        "found = index.open_dir(sys.argv[1]);"
        "query = qparser.QueryParser('text', found.schema).parse('prime numbers');"
        "assert len(found.searcher().search(query)) == 9"
    )
    subprocess.run([sys.executable, "-c", program, folder], check=True)
