"""A server and the builds beneath it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.support.commands import add
from tests.support.serving import BEARER, TOKEN, home_at, serving, text_at


def test_a_running_server_picks_up_a_new_build_without_failing_a_search(copy, tmp_path):
    rows = tmp_path / "more.jsonl"
    rows.write_text(json.dumps({"id": "new", "title": "Zebra", "text": "A zebra can count."}))
    with serving(home_at(copy)) as client, ThreadPoolExecutor(1) as thread:

        def total():
            return client.get("/api/domains/demo/search?q=zebra").raise_for_status().json()["total"]

        totals = [total()]
        adding = thread.submit(add, home_at(copy), "demo", [rows])
        while not adding.done():
            totals.append(total())
        adding.result()
        totals.append(total())
    assert totals == sorted(totals)
    assert (totals[0], totals[-1]) == (0, 1)


def test_a_read_only_server_runs_on_a_copy_of_the_build_and_writes_nothing(built, tmp_path):
    replica = tmp_path / "replica"
    shutil.copytree(
        built / "domains", replica / "domains", ignore=shutil.ignore_patterns("store.sqlite*")
    )
    before = sorted(replica.rglob("*"))
    with serving(home_at(replica, read_only=True)) as client:
        hit = client.get("/api/domains/demo/search?q=prime").json()["hits"][0]
        assert "How it is written" in text_at(client.get(f"/d/demo/pages/{hit['key']}/why"))
        assert client.delete("/api/domains/demo", headers=BEARER).status_code == 403
        assert client.get(f"/?token={TOKEN}").status_code == 403
        assert "only shows a copy" in text_at(client.get("/new"), status=403)
    assert sorted(replica.rglob("*")) == before
