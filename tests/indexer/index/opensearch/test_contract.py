"""One contract for Whoosh and a real OpenSearch, and what only a real cluster can show.

All that needs the server is in this file, so that a parallel run starts it once.
"""

import secrets
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings

from readladder.app.checking import check
from readladder.app.commands.correcting import HidePage, PinPage
from readladder.app.storage.folder import DomainFolder
from readladder.core.errors import NotFound, OverLimit, Unavailable
from readladder.core.page import Block, Kind, Page
from readladder.core.settings import OpenSearchSettings
from readladder.indexer.index.opensearch import loading, schema
from readladder.indexer.index.opensearch.cluster import connect
from readladder.indexer.index.opensearch.documents import Batch, draft_items
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.store.records import Record
from readladder.python.api import Domain
from tests.support.builds import HEALTH
from tests.support.cluster import (
    add_notes,
    any_of,
    found,
    home_on,
    indexed,
    odd_pages,
    phrases,
    requests,
    slots,
)
from tests.support.commands import add, correct, exclude, rebuild, remove
from tests.support.domains import write_rows
from tests.support.languages import CLOUDS, cloud_row
from tests.support.literal_search import Literal
from tests.support.services import free_port
from tests.support.services.opensearch import opensearch
from tests.support.serving import serving


@pytest.fixture(scope="module")
def node():
    with opensearch() as [started]:
        yield started


@pytest.fixture(scope="module", params=["whoosh", "opensearch"])
def index_of(request, tmp_path_factory):
    hosts = (request.getfixturevalue("node").url,) if request.param == "opensearch" else ()
    cluster = replace(settings_for(*hosts), shards=3, bulk_words=2000)
    return lambda pages, language="en": indexed(
        tmp_path_factory.mktemp("index"), pages, request.param, cluster, language
    )


@pytest.fixture(scope="module")
def odd(index_of):
    return index_of(odd_pages())


@pytest.fixture(scope="module")
def literal(odd):
    return Literal(odd.catalog)


@pytest.fixture
def cluster(node):
    return settings_for(node.url)


@pytest.fixture
def home(data_folder, cluster):
    """A data folder with the domain `notes` in the cluster."""
    home = home_on(data_folder, cluster)
    add_notes(home, range(3))
    return home


@pytest.fixture
def held(node, cluster):
    """Gives the build of each of the test's indexes, with what its aliases add to their stem."""

    def look():
        return {
            index.split("-", 3)[3]: ["".join(alias.split("-")[3:]) for alias in entry["aliases"]]
            for index, entry in node.send_to_any_node("GET", f"/{cluster.prefix}-*/_alias").items()
        }

    return look


def settings_for(*hosts):
    return OpenSearchSettings(hosts, prefix=secrets.token_hex(4), search_seconds=60)


def served(home):
    return home.build("notes").manifest.build


def unreachable(home, backend="opensearch"):
    hosts = (f"http://127.0.0.1:{free_port()}",)
    return home_on(home.folder, replace(home.settings.opensearch, hosts=hosts), backend)


def text_page(name, text):
    return Page(name, "", (Block(Kind.PARAGRAPH, text),))


class TestEitherIndex:
    def test_term_vectors_hold_every_word_in_its_place(self, odd):
        expected = TermVectors.of(odd.catalog, range(len(odd.catalog)), "en")
        assert slots(odd.vectors) == slots([expected])
        assert sorted(page for batch in odd.vectors for page in batch.pages) == [*expected.pages]

    @settings(max_examples=100)
    @given(asked=requests)
    def test_matches_and_their_scores_are_as_defined(self, odd, literal, asked):
        literal.check(odd.searcher, asked, 1e-3)

    @given(phrase=phrases)
    def test_a_phrase_is_found_in_the_sections_that_hold_it(self, odd, literal, phrase):
        assert odd.searcher.holding(phrase).tolist() == literal.holding(phrase)

    def test_swedish_keeps_its_letters(self, index_of):
        index = index_of([text_page("sheep", "Fåren betar."), text_page("father", "Far")], "sv")
        [page] = index.searcher.search(any_of("får")).sections
        assert index.catalog[page].id == "sheep"

    def test_an_index_may_be_empty(self, index_of):
        assert not len(index_of([]).searcher.search(any_of("ring")).sections)


@pytest.mark.parametrize("backend", ["whoosh", "opensearch"])
def test_meaning_and_exact_filters_work_with_either_index(data_folder, cluster, backend, meaning):
    home = home_on(data_folder, cluster, backend)
    add(home, "notes", [write_rows(data_folder.with_name("health.jsonl"), HEALTH)])
    assert Domain(home, "notes").search("my tummy hurts").hits[0].id == "stomach"
    assert "stomach" not in found(home, "my tummy hurts -abdomen")
    assert found(home, 'my tummy hurts "runny nose"') == {"cold"}
    assert found(home, "quadratic equations") == set()
    exclude(home, "notes", [HidePage("stomach")])
    assert "stomach" not in found(home, "my tummy hurts") | found(home, "abdomen")
    assert found(home, "runny nose") >= {"cold"}


def test_a_mixed_domain_is_the_same_in_both(data_folder, cluster, tmp_path):
    codes = "en", "es", "ar", "hi"
    rows = write_rows(tmp_path / "rows.jsonl", [*HEALTH, *map(cloud_row, codes)])
    for backend in "whoosh", "opensearch":
        add(home := home_on(data_folder, cluster, backend), backend, [rows])
        for code in codes:
            for query in CLOUDS[code][1], '"{} {} {}"'.format(*CLOUDS[code][2].split()):
                assert [hit.id for hit in Domain(home, backend).search(query).hits] == [code]


def test_the_math_corpus_is_the_same_in_both(data, data_folder, cluster, tmp_path):
    def seen(home):
        domain = Domain(home, "math")
        results = [
            domain.search(query, [None, 2, 4, 6][number % 4])
            for number, query in enumerate(queries)
        ]
        return home.build("math").manifest.backend, list(domain.pages()), domain.concepts(), results

    queries = (data / "queries" / "math.txt").read_text().splitlines()
    embedded = home_on(data_folder, cluster, "whoosh")
    rows = (data / "domains" / "math.jsonl").read_bytes().splitlines(keepends=True)
    (part := tmp_path / "math.jsonl").write_bytes(b"".join(rows[::6]))
    add(embedded, "math", [part], data / "concepts" / "math.txt")
    common = [each.concept for each in Domain(embedded, "math").concepts() if each.pages >= 10]
    queries = (queries + common[:: len(common) // 20])[:50]
    _, pages, concepts, results = seen(embedded)

    moved = home_on(data_folder, replace(cluster, shards=2))
    rebuild(moved, "math")
    *same, others = seen(moved)
    assert same == ["opensearch", pages, concepts]
    assert [each.histogram for each in others] == [each.histogram for each in results]
    shared = [
        len(set(one.hits) & set(other.hits)) / len(one.hits) if one.hits else not other.hits
        for one, other in zip(results, others, strict=True)
    ]
    print(f"Of the top ten, {10 * np.mean(shared):.2f} are shared over {len(shared)} queries.")
    assert len(shared) == 50
    assert np.mean(shared) >= 0.9


def test_shards_and_replicas_follow_the_settings(node, data_folder, cluster):
    add_notes(home_on(data_folder, replace(cluster, shards=2, replicas=3)), range(3))
    [index] = node.send_to_any_node("GET", f"/_cat/indices/{cluster.prefix}-*?format=json")
    assert (index["pri"], index["rep"], index["docs.count"]) == ("2", "3", "3")


def test_a_page_that_is_delivered_twice_is_there_once(cluster):
    connection, index = connect(cluster), f"{cluster.prefix}-twice"
    items = draft_items(
        Batch(0, [Record.of(text_page("one", "Once only."))], np.arange(2)), "en"
    ).items
    for _ in range(2):  # as after replies that were lost on the way
        loading.create(connection, index, schema.draft_index(1, 0))
        assert list(loading.load(connection, index, [items])) == [1]


def test_a_build_swaps_the_alias_and_keeps_one_spare(home, held):
    assert held() == {served(home): [""]}
    for number in (3, 4):
        before = served(home)
        add_notes(home, [number])
        assert held() == {before: ["previous"], served(home): [""]}
    assert found(home) == {"n0", "n1", "n2", "n3", "n4"}


def test_a_pin_loads_nothing(home, held, monkeypatch):
    before, build = held(), served(home)
    monkeypatch.setattr(loading, "load", None)
    correct(home, "notes", [PinPage("n1", 6)])
    assert served(home) != build and held() == before
    hits = Domain(home, "notes").search("prime", 6).hits
    assert {hit.id: hit.level for hit in hits}["n1"] == 6
    assert Domain(home, "notes").check() == []


def test_searches_during_builds_never_fail_or_mix_them(home):
    def read():
        searches = 0
        while not built.is_set():
            assert found(home, "note1") == {"n1"}
            searches += 1
            built.wait(0.02)
        return searches

    built = Event()
    with ThreadPoolExecutor() as threads:
        reader = threads.submit(read)
        try:
            for first in (10, 20):  # Each gives n1 another number.
                add_notes(home, range(first, first + 10))
        finally:
            built.set()
    assert reader.result() > 2


@pytest.mark.parametrize("stage", ["Indexing", "Indexing sections", "Publishing"])
def test_a_failed_build_leaves_the_old_one_serving(home, held, stage):
    def fail(reached, done, total):
        if reached == stage:
            raise OSError("The disk is full.")

    before = held()
    with pytest.raises(OSError, match="full"):
        add_notes(home, [3], progress=fail)
    assert (held(), found(home)) == (before, {"n0", "n1", "n2"})


def test_a_killed_build_is_cleared_away_by_the_next(home, held, cluster):
    before = served(home)
    script = f"""if True:
        import os, pathlib
        from readladder.core.settings import OpenSearchSettings
        from tests.support.commands import rebuild
        from tests.support.cluster import home_on
        home = home_on(pathlib.Path({str(home.folder)!r}), {cluster!r})
        rebuild(home, "notes", progress=lambda stage, *_: "sections" in stage and os._exit(9))
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert (len(held()), served(home), found(home, "note1")) == (3, before, {"n1"})
    rebuild(home, "notes")
    assert held() == {before: ["previous"], served(home): [""]}


def test_a_cluster_lost_after_the_commit_catches_up_later(home, held, monkeypatch, caplog):
    def lose_cluster(folder, build, point_to=DomainFolder.point_to):
        point_to(folder, build)
        object.__setattr__(home, "settings", unreachable(home).settings)

    first, reachable = served(home), replace(home)
    with monkeypatch.context() as patch:
        patch.setattr(DomainFolder, "point_to", lose_cluster)
        add_notes(home, [3])
    second = served(reachable)
    assert "notes is published" in caplog.text
    assert (held(), found(reachable, "note3")) == ({first: [""], second: []}, {"n3"})
    rebuild(reachable, "notes")
    assert held() == {second: ["previous"], served(reachable): [""]}


def test_a_build_without_its_cluster_changes_nothing(home):
    with pytest.raises(Unavailable, match="can't be reached"):
        add_notes(unreachable(home), [3])
    assert found(home) == {"n0", "n1", "n2"}


def test_a_read_only_copy_serves_until_it_is_stale(home, tmp_path, caplog):
    shutil.copytree(
        home.domains, tmp_path / "copy/domains", ignore=shutil.ignore_patterns("store*")
    )
    web = replace(home.settings.web, read_only=True)
    copy = replace(home, folder=tmp_path / "copy", settings=replace(home.settings, web=web))
    with serving(copy) as client:
        add_notes(home, range(10, 20))
        reply = client.get("/api/domains/notes/search?q=note1").json()
        assert [hit["id"] for hit in reply["hits"]] == ["n1"]
        add_notes(home, [3])
        for address in ("/api/domains/notes/search?q=note1", "/d/notes?q=note1"):
            assert client.get(address).status_code == 503
    assert "copy the current build" in caplog.text


def test_installations_that_share_a_cluster_keep_to_their_own(home, held, cluster, tmp_path):
    before = held()
    stranger = home_on(tmp_path / "stranger", cluster)
    add_notes(stranger, [7])
    clone = home_on(shutil.copytree(home.folder, tmp_path / "clone"), cluster)
    for other in (stranger, clone):
        add_notes(other, [8])
        remove(other, "notes")
    assert (held(), found(home)) == (before, {"n0", "n1", "n2"})


def test_moving_back_empties_the_cluster_and_then_needs_none(home, held, cluster, tmp_path, caplog):
    moved = home_on(home.folder.rename(tmp_path / "moved"), cluster, "whoosh")
    rebuild(moved, "notes")
    assert held() == {}
    add_notes(unreachable(moved, "whoosh"), [3])
    assert (found(moved), caplog.text) == ({"n0", "n1", "n2", "n3"}, "")


def test_moving_back_works_when_the_cluster_is_gone(home, held, cluster, caplog):
    rebuild(unreachable(home, "whoosh"), "notes")
    assert "old indexes stay in the cluster" in caplog.text
    assert found(unreachable(home)) == {"n0", "n1", "n2"}
    rebuild(home_on(home.folder, cluster, "whoosh"), "notes")
    assert held() == {}


def test_remove_empties_the_cluster_now_or_when_run_again(home, held):
    with pytest.raises(Unavailable, match="remove notes` again"):
        remove(unreachable(home), "notes")
    assert (home.names(), len(held())) == ([], 1)
    remove(home, "notes")
    assert held() == {}
    with pytest.raises(NotFound):
        remove(home, "notes")


def test_check_finds_a_lost_index_and_rebuild_restores_it(node, home, cluster):
    node.send_to_any_node("DELETE", f"/{cluster.prefix}-*")
    [fault] = check(home, "notes")
    assert "readladder rebuild notes" in fault
    rebuild(home, "notes")
    assert (check(home, "notes"), found(home, "note1")) == ([], {"n1"})


def test_a_lost_shard_is_an_error_and_not_a_short_result(node, data_folder, cluster):
    home = home_on(data_folder, replace(cluster, shards=2, replicas=0))
    add_notes(home, range(10))
    [index] = node.send_to_any_node("GET", f"/{cluster.prefix}-*/_alias")
    node.send_to_any_node("PUT", f"/{index}/_settings", {"routing.allocation.enable": "none"})
    cancel = {"index": index, "shard": 0, "node": node.name, "allow_primary": True}
    node.send_to_any_node("POST", "/_cluster/reroute", {"commands": [{"cancel": cancel}]})
    with pytest.raises(Unavailable, match="health"):
        found(home)


def test_the_longest_query_is_answered_and_a_longer_one_refused(tmp_path, cluster):
    words = [f"w{number}" for number in range(700)]
    index = indexed(tmp_path, [text_page("all", " ".join(words))], "opensearch", cluster)
    assert index.searcher.search(any_of(*words[:420])).sections.tolist() == [0]  # 2,000 characters
    with pytest.raises(OverLimit, match="shorten"):
        index.searcher.search(any_of(*words, *(f"x{word}" for word in words)))
