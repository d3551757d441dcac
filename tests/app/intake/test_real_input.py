import json
from statistics import median

from readladder.app.domain.home import Home
from readladder.python.api import Domain
from tests.support.commands import add


def test_the_math_corpus_goes_in_whole_and_the_level_picks_the_books(data, data_folder):
    home, source = Home(data_folder), data / "domains" / "math.jsonl"
    changes = add(home, "math", [source], data / "concepts" / "math.txt")
    manifest = home.build("math").manifest
    assert changes.stored == manifest.pages + manifest.duplicates == 2058
    assert manifest.duplicates < 20

    truth = {row["id"]: row["level"] for row in map(json.loads, source.read_bytes().splitlines())}
    school, university = (
        [truth[hit.id] for hit in Domain(home, "math").search("prime", level).hits]
        for level in (2, 7)
    )
    assert median(school) <= 3
    assert min(university) >= 6
