import json
from statistics import median

from readladder.app.domain.home import Home
from readladder.python.api import Domain
from tests.support.commands import add


def test_math_books_go_in_whole_and_the_level_picks_among_them(data, data_folder, tmp_path):
    rows = (data / "domains" / "math.jsonl").read_bytes().splitlines(keepends=True)
    rows = [row for at, row in enumerate(rows) if b"prime" in row.lower() or not at % 5]
    home, source = Home(data_folder), tmp_path / "math.jsonl"
    source.write_bytes(b"".join(rows))
    changes = add(home, "math", [source], data / "concepts" / "math.txt")
    manifest = home.build("math").manifest
    assert changes.stored == manifest.pages + manifest.duplicates == len(rows)
    assert manifest.duplicates < len(rows) / 100

    truth = {row["id"]: row["level"] for row in map(json.loads, rows)}
    school, university = (
        [truth[hit.id] for hit in Domain(home, "math").search("prime", level).hits]
        for level in (2, 7)
    )
    assert median(school) <= 3
    assert min(university) >= 6
