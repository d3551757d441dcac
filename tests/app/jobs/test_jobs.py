import os
import re
import shutil
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from readladder.app.commands.rebuilding import Rebuild
from readladder.app.commands.seeding import Seed
from readladder.app.crawl.gaps import gap_plan
from readladder.app.jobs import queue
from readladder.app.jobs.job import Request
from readladder.app.jobs.queue import DRAFTS, KEPT, Jobs
from readladder.app.storage.writer import writing
from readladder.core.page import page_key
from readladder.core.tasks import silent
from readladder.crawler.seeding.plan import SeedPlan
from tests.support.fetching import article, prose, seeded, wiki_on
from tests.support.services import free_port
from tests.support.serving import (
    BEARER,
    ended,
    eventually,
    home_at,
    serving,
    sign_in,
    text_at,
    tree,
)


def post(client, path, status=202, **body):
    reply = client.post(f"/api{path}", headers=BEARER, json=body)
    assert reply.status_code == status, reply.text
    return reply.json()


def job_processes():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "readladder.app.jobs.process" in child.cmdline():
                found.append(child)
    return found


def test_a_seeding_outlives_its_server_and_goes_on_after_a_cancel_and_a_kill(tmp_path, wiki):
    quick = home_at(tmp_path)
    slow_crawl = replace(quick.settings.crawl, delay=30)
    slow = replace(quick, settings=replace(quick.settings, crawl=slow_crawl))
    with serving(slow) as client:
        job = post(client, "/domains", domain="sums", concepts="prime\nfraction", wikis=[wiki])
        assert job["state"] == "running"
    path = f"/jobs/{job['id']}"
    with serving(slow) as client:
        eventually(lambda: client.get(f"/api{path}", headers=BEARER).json()["stage"])
        assert job_processes()[0].nice() > os.nice(0)
        assert client.delete("/api/domains/sums", headers=BEARER).status_code == 409
        post(client, f"{path}/cancel")
        assert ended(client, job)["state"] == "cancelled"
        eventually(lambda: not job_processes())
        post(client, f"{path}/start")
        job_processes()[0].kill()
        assert ended(client, job)["state"] == "interrupted"
    with serving(quick) as client:
        done = ended(client, post(client, f"{path}/start"))
        assert done["state"] == "done", done
        assert done["report"]["kept"] == client.get("/api/domains/sums").json()["pages"] > 5


def test_a_job_whose_wiki_is_down_leaves_no_domain_and_takes_over_no_later_one(tmp_path, built):
    down = f"127.0.0.1:{free_port()}"
    with serving(home_at(tmp_path)) as client:
        job = post(
            client, "/domains", domain="x", concepts="ring", wikis=[f"http://{down}/api.php"]
        )
        failed = ended(client, job)
        assert failed["state"] == "failed"
        assert "127.0.0.1" in failed["error"]
        assert client.get("/api/domains").json() == []
        shutil.copytree(built / "domains" / "traps", tmp_path / "domains" / "x")
        assert "another domain" in ended(client, post(client, f"/jobs/{job['id']}/start"))["error"]


def test_corrections_take_effect_are_listed_and_can_be_undone(copy, jobs_in_line):
    snare = page_key("snare")
    with serving(home_at(copy)) as client:
        key = sign_in(client)

        def change(**form):
            reply = client.post("/d/traps/change", data={"key": key, **form})
            done = ended(client, {"id": reply.headers["location"].split("/")[-1]})
            assert done["state"] == "done", done

        def page(key):
            return client.get(f"/api/domains/traps/pages/{key}")

        change(action="pin_page", subject=snare, level=6)
        assert page(snare).json()["page"]["level"] == 6
        change(action="pin_concept", subject="wire loop", level=5)
        assert client.get("/api/domains/traps/concept?name=snare").json()["level"] == 5
        change(action="block", subject="snares.example", confirmed="yes")
        assert page(snare).status_code == 404
        pit = client.get("/api/domains/traps/search?q=pit").json()["hits"][0]["key"]
        change(action="hide", subject=pit)
        assert page(pit).status_code == 404

        manage = client.get("/d/traps/manage")
        assert re.search(r"Snares\s*\S+ Page pinned at 6", text_at(manage))
        assert "private-folder" not in manage.text
        (form,) = tree(manage).xpath("//form[input[@value='hide']]")
        change(**dict(form.form_values()), undo="yes")
        assert page(pit).status_code == 200


def test_a_rebuild_from_the_web_mends_a_damaged_domain(copy):
    (copy / "domains" / "traps" / "CURRENT").write_text("gone")
    with serving(home_at(copy)) as client:
        assert client.get("/d/traps").status_code == 503
        sign_in(client)
        assert "is damaged" in text_at(client.get("/d/traps/manage"))
        assert (
            ended(client, post(client, "/domains/traps/changes", action="rebuild"))["state"]
            == "done"
        )
        assert client.get("/d/traps").status_code == 200


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"action": "hide", "subject": "/etc/hostname"}, 404),
        ({"action": "hide", "subject": page_key("snare"), "undo": True}, 404),
        ({"action": "pin_concept", "subject": "zebra", "level": 2}, 404),
        ({"action": "pin_concept", "subject": "snare"}, 400),
        ({"action": "pin_concept", "subject": "snare", "level": 9}, 400),
        ({"action": "block", "subject": "not a host"}, 400),
        ({"action": "rebuild"}, 409),
    ],
)
def test_a_change_that_cannot_work_starts_no_job(copy, change, status):
    home = home_at(copy)
    with serving(home) as client, writing(home, "traps"):
        post(client, "/domains/traps/changes", status, **change)
        assert client.get("/api/jobs", headers=BEARER).json() == []


def test_corrections_wait_in_order_and_a_new_block_overrules_a_waiting_unblock(copy, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 2)
    home, path = home_at(copy), "/domains/traps/changes"
    block = {"action": "block", "subject": "a.example"}
    pin = {"action": "pin_concept", "subject": "snare"}
    with serving(home) as client:
        with writing(home, "traps"):
            post(client, path, **block)
            unblock = post(client, path, **block, undo=True)
            again = post(client, path, **block)
            assert ended(client, unblock)["state"] == "cancelled"
            post(client, f"/jobs/{again['id']}/cancel")
            ended(client, again)
            first, last = (post(client, path, **pin, level=level) for level in (2, 6))
            post(client, path, 409, **pin, level=3)
        assert [ended(client, job)["state"] for job in (last, first)] == ["done", "done"]
        made = client.get(f"/api{path}", headers=BEARER).json()
        assert [(x["subject"], x["level"]) for x in made] == [("snare", 6), ("a.example", None)]


def test_drafts_and_small_changes_push_no_report_out(tmp_path):
    jobs = Jobs(home_at(tmp_path))
    report = jobs.add(Request(Seed("a", SeedPlan(()))), "Gather", state="done")
    for number in range(KEPT + 1):
        jobs.add(Request(Seed(f"d{number // 2}", SeedPlan(()))), "Gather")
        jobs.add(Request(Rebuild("a")), "Rebuild", state="done")
    drafts = [job.domain for job in jobs.all() if job.state == "planned"]
    assert len(drafts) == len(set(drafts)) == DRAFTS
    assert len(jobs.all()) == DRAFTS + KEPT + 1
    assert jobs.all()[-1] == report


def test_going_on_keeps_the_concepts_that_were_edited_since(tmp_path, wiki, jobs_in_line):
    home = home_at(tmp_path)
    with serving(home) as client:
        key = sign_in(client)
        job = post(client, "/domains", domain="sums", concepts="prime", wikis=[wiki], budget=1)
        assert [each["cause"] for each in job["shortfalls"]] == ["budget_spent"]
        client.post("/d/sums/manage/concepts", data={"key": key, "concepts": "factor"})
        client.post(f"/jobs/{job['id']}/start", data={"key": key, "budget": 2})
        domain = client.get("/api/domains/sums").json()
        assert (domain["pages"], domain["concepts"]) == (2, 2)


def test_a_missing_sentence_model_is_offered_and_a_failed_fetch_is_no_success(
    copy, jobs_in_line, monkeypatch
):
    monkeypatch.setenv("READLADDER_SENTENCE_MODEL", str(copy / "no-model"))
    with serving(home_at(copy)) as client:
        sign_in(client)
        (form,) = tree(client.get("/d/traps/manage")).xpath("//form[*[@value='fetch_model']]")
        reply = client.post(form.action, data=dict(form.form_values()), follow_redirects=True)
        assert "Failed. The sentence model could not be fetched" in text_at(reply)


def test_a_resumed_job_counts_all_of_its_runs_and_no_other_change(copy, jobs_in_line):
    def stop(stage, *_):
        if stage == "Publishing":
            raise OSError("The disk is full.")

    rows = [{"id": name, "text": " ".join(prose(name, name))} for name in ("net", "cage", "hook")]
    with serving(home_at(copy)) as client:
        jobs_in_line.progress = stop
        job = post(client, "/domains/traps/documents", documents=rows[:2])
        assert ended(client, job)["state"] == "failed"
        jobs_in_line.progress = silent
        post(client, "/domains/traps/documents", documents=rows[2:])
        changes = ended(client, post(client, f"/jobs/{job['id']}/start"))["changes"]
    assert (changes["stored"], changes["unchanged"]) == (2, 0)


def test_a_job_that_fills_gaps_counts_only_what_it_brought(home_with, serve, jobs_in_line):
    site = serve({f"/{name}": article(name, "ring") for name in "abc"})
    api = wiki_on(site, {"ring": ["/a", "/gone", "/b", "/c", "/lost", "/missing"]})
    seeded(home := home_with(per_concept=3), ["ring"], api)
    job = Jobs(home).run(Request(Seed("maths", gap_plan(home, "maths", ["ring"]), level=1)))
    report = Jobs(home).get(job.id).report
    assert (report["kept"], sum(report["skipped"].values()), sum(report["spread"])) == (1, 2, 3)
