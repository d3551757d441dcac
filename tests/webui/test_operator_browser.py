"""A teacher's work in a real Chromium, with no command but the one that starts the server."""

from contextlib import ExitStack
from dataclasses import replace

from playwright.sync_api import expect

from readladder.app.commands.rebuilding import Rebuild
from readladder.app.jobs.job import Request
from readladder.app.jobs.queue import Jobs
from readladder.app.storage.writer import writing
from readladder.core.page import page_key
from tests.support.documents import html, pdf
from tests.support.domains import sample_rows
from tests.support.services import site
from tests.support.services.browser import follow, press, serious_faults
from tests.support.serving import TOKEN, eventually, home_at, serving

ROWS = sample_rows()


def enter(page, client, path):
    page.goto(str(client.base_url.join(f"/?token={TOKEN}")))
    page.goto(str(client.base_url.join(path)))


def ends(page, state="Done."):
    expect(page.locator("#state")).to_contain_text(state)
    inspect(page)


def inspect(page):
    """Each kind of page is audited once: axe is slow."""
    text = page.locator("main").inner_text()
    assert not any(word in text for word in ("`", " --", "command", "upload:")), text
    if (kind := page.locator("main").evaluate(SHAPE)) not in AUDITED:
        AUDITED.add(kind)
        assert not serious_faults(page)
        page.set_viewport_size({"width": 320, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        page.set_viewport_size({"width": 1100, "height": 800})


AUDITED = set()
SHAPE = "main => [...new Set([...main.querySelectorAll('*')].map(x => x.tagName))].sort().join()"


def tab(page, client, name, domain):
    page.goto(str(client.base_url.join(f"/d/{domain}/manage")))
    follow(page, name, exact=True)
    inspect(page)


def pages(client, domain):
    return client.get(f"/api/domains/{domain}").json()["pages"]


def test_a_folder_becomes_a_domain_that_is_kept_up_and_moved(page, tmp_path, jobs_in_line):
    unit = tmp_path / "Unit 1"
    (unit / "week 2").mkdir(parents=True)
    for number, row in enumerate(ROWS[:4]):
        (unit / "week 2" / f"{number}.txt").write_text(f"{row['title']}\n\n{row['text']}")
    lines = [(70, 700 - 14 * n, 11, f"A magnet pulls {n} iron nails to it.") for n in range(30)]
    (unit / "magnets.pdf").write_bytes(magnets := pdf([lines], "Magnets"))
    (unit / "broken.docx").write_bytes(b"not a document")
    (unit / "~$lock.txt").write_text(ROWS[5]["text"])
    name = "year-8-maths"
    with serving(home_at(tmp_path / "data")) as client:
        enter(page, client, "/")
        follow(page, "From your own files")
        page.get_by_label("Name").fill("Year 8 Maths")
        page.get_by_label("A folder").set_input_files(unit)
        dropped = page.evaluate_handle(
            "text => { const data = new DataTransfer();"
            "data.items.add(new File([text], 'dropped.md')); return data }",
            ROWS[6]["text"],
        )
        page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
        expect(page.locator("#chosen")).to_contain_text("8 files")
        page.get_by_label("Web addresses").fill("/etc/hostname")
        press(page, "Make the domain")
        expect(page.get_by_role("alert")).to_contain_text("not a web address")
        expect(page.get_by_label("Use the 8 files that you sent")).to_be_checked()
        inspect(page)
        page.get_by_label("Web addresses").clear()
        press(page, "Make the domain")
        ends(page)
        expect(page.get_by_text("Unit 1/broken.docx")).to_contain_text("save it again")
        expect(page.get_by_role("link", name="Search Year 8 Maths")).to_be_visible()
        assert pages(client, name) == 6
        assert not any((tmp_path / "data" / ".jobs" / ".uploads").iterdir())

        hit = client.get(f"/api/domains/{name}/search?q=magnet").json()["hits"][0]
        original = f"/d/{name}/originals/{hit['key']}"
        assert client.get(original).status_code == 404
        tab(page, client, "Sources", name)
        folder = page.get_by_role("region", name="Unit 1")
        press(folder, "Allow downloads")
        expect(folder).to_contain_text("Readers can download it")
        assert client.get(original).content == magnets
        press(folder, "Stop downloads")
        expect(folder).to_contain_text("Readers see only its text")
        assert client.get(original).status_code == 404
        follow(folder, "5 pages")
        inspect(page)
        page.go_back()
        page.get_by_label("Level of dropped.md").select_option("7")
        press(page.get_by_role("region", name="dropped.md"), "Set the level")
        ends(page)
        follow(page, "Back to the sources")
        expect(page.get_by_role("region", name="dropped.md")).to_contain_text("Expert: 1 page")
        press(folder, "Remove")
        ends(page)
        assert pages(client, name) == 1
        tab(page, client, "Retired", name)
        press(page, "Restore all 5")
        ends(page)
        assert pages(client, name) == 6
        tab(page, client, "Skipped", name)
        expect(page.get_by_role("listitem")).to_contain_text("broken.docx")

        tab(page, client, "Edit concepts", name)
        page.get_by_label("Type or paste a list").fill("Key vocabulary\nlodestone | loadstone")
        press(page, "Add to the list")
        ends(page)
        concept = f"/api/domains/{name}/concept?name=lodestone"
        for action, aliases in [
            ("Add the name", ["loadstone", "iron nail"]),
            ("Remove the name “loadstone”", ["iron nail"]),
        ]:
            page.goto(str(client.base_url.join(f"/d/{name}/manage/concepts?q=lodestone")))
            page.get_by_text("Also called").click()
            page.get_by_label("Another name for lodestone").fill("iron nail")
            press(page, action)
            ends(page)
            assert client.get(concept).json()["aliases"] == aliases
        follow(page, "Back to the concepts")
        press(page, "Remove lodestone")
        ends(page)
        assert client.get(concept).status_code == 404

        tab(page, client, "Overview", name)
        press(page, "Export")
        ends(page)
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Download {name}.readladder").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        page.goto(str(client.base_url.join("/new/import")))
        page.get_by_label("The exported file").set_input_files(saved)
        press(page, "Import it")
        expect(page.get_by_role("alert")).to_contain_text("already a domain")
        inspect(page)
        page.get_by_label("Name (optional)").fill("Year 9")
        press(page, "Import it")
        ends(page)
        assert pages(client, "year-9") == 6


def test_pasted_addresses_are_fetched_and_a_large_loss_waits_for_a_button(
    browser, tmp_path, jobs_in_line
):
    routes = {
        f"/{n}": html(f"<p>{row['text']}</p>", row["title"]) for n, row in enumerate(ROWS[:4])
    }
    with (
        site.serving(routes) as web,
        serving(home_at(tmp_path)) as client,
        browser.new_context(java_script_enabled=False) as context,
    ):
        enter(page := context.new_page(), client, "/new/files")
        page.get_by_label("Name").fill("web")
        page.get_by_label("Web addresses").fill(", ".join(web.url + path for path in routes))
        upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": ROWS[7]["text"].encode()}
        page.get_by_label("Files", exact=True).set_input_files(upload)
        web.routes["/3"] = site.Answer(status=503)
        press(page, "Make the domain")
        expect(page.get_by_text("1 page could not be fetched")).to_be_visible()
        web.routes["/3"] = routes["/3"]
        press(page, "Go on")
        expect(page.locator("#state")).to_have_text("Done.")
        assert pages(client, "web") == 5

        web.routes = {"/0": routes["/0"]}
        follow(page, "Manage")
        follow(page, "Sources")
        press(page, "Refresh")
        expect(page.get_by_text("3 of the 4 pages")).to_be_visible()
        assert pages(client, "web") == 5
        press(page, "Yes, take them out")
        assert pages(client, "web") == 2
        press(page, "Bring back what this took out")
        assert pages(client, "web") == 5


def plan(page, client, wikis, concepts="prime\nfraction", **numbers):
    enter(page, client, "/new")
    page.get_by_label("Name").fill("Year 8 Sums")
    page.get_by_label("Type or paste a list").fill(concepts)
    page.get_by_label("Wikipedia and its sister wikis").uncheck()
    page.get_by_label("Other wikis").fill(wikis)
    page.get_by_text("How much to fetch").click()
    for name, value in numbers.items():
        page.locator(f"#{name}").fill(str(value))
    press(page, "See the plan")
    press(page, "Start")


def test_a_cancelled_seeding_takes_a_new_plan(page, tmp_path, serve):
    silent = serve({"/w/api.php": site.Answer(after=600)})
    home = home_at(tmp_path)
    patient = replace(home.settings, crawl=replace(home.settings.crawl, deadline=600))
    with serving(replace(home, settings=patient)) as client:
        plan(page, client, f"{silent.url}/w/api.php")
        eventually(lambda: silent.log)
        expect(page.get_by_role("progressbar")).to_be_visible()
        inspect(page)
        press(page, "Cancel")
        ends(page, "Cancelled.")
        told = client.get("/d/year-8-sums").text
        assert "isn&#39;t ready yet" in told
        assert "rebuild" not in told
        follow(page, "Change the plan")
        page.get_by_label("Type or paste a list").fill("ratio")
        press(page, "See the plan")
        expect(page.get_by_text("Looking for ratio", exact=True)).to_be_visible()


def test_a_seeding_goes_on_after_its_wiki_has_stopped(
    page, real_wiki, tmp_path, jobs_in_line, monkeypatch
):
    def stop_halfway(stage, done, total):
        if "first pages" in stage and done:  # No later page has been asked for yet.
            real_wiki.stop()

    with serving(home_at(tmp_path)) as client:
        try:
            with monkeypatch.context() as patch:
                patch.setattr(jobs_in_line, "progress", stop_halfway)
                plan(page, client, real_wiki.api, per_concept=5)
        finally:
            real_wiki.stop()
            real_wiki.start()
        ends(page, "Ended short.")
        short = pages(client, "year-8-sums")
        press(page, "Go on")
        ends(page)
        assert pages(client, "year-8-sums") > short > 0


def test_a_wrong_address_and_a_spent_budget_are_mended_and_gaps_filled(
    page, wiki, tmp_path, jobs_in_line
):
    name = "year-8-sums"
    with serving(home_at(tmp_path)) as client:
        plan(page, client, f"{wiki}\n{wiki.replace('/w/', '/wrong/')}", per_concept=2, budget=2)
        ends(page, "Ended short.")
        expect(page.get_by_text("Change the plan to correct that address")).to_be_visible()
        follow(page, "Change the plan")
        page.get_by_label("Other wikis").fill(wiki)
        press(page, "See the plan")
        press(page, "Start")
        expect(page.get_by_text("The limit of 2 pages was reached")).to_be_visible()
        page.get_by_label("Pages in all").fill("50")
        press(page, "Go on")
        ends(page)
        assert (before := pages(client, name)) > 2

        best = client.get(f"/api/domains/{name}/concept?name=prime").json()["best_pages"]
        tab(page, client, "Gaps", name)
        page.get_by_label("Your readers' level").select_option(str(best.index(None) + 1))
        press(page, "Show the gaps")
        page.get_by_role("button", name="Tick none").click()
        page.get_by_role("checkbox", name="prime").check()
        expect(page.get_by_label("Other wikis")).to_have_value(wiki)
        expect(page.get_by_label("Wikipedia and its sister wikis")).not_to_be_checked()
        press(page, "Look for more pages")
        expect(page.get_by_text("Looking for prime", exact=True)).to_be_visible()
        press(page, "Start")
        ends(page)
        expect(page.get_by_text("Gaps filled at level")).to_be_visible()
        assert pages(client, name) > before
        assert client.get(f"/api/domains/{name}").json()["concepts"] == 2


def test_hide_and_block_act_at_once_and_other_corrections_wait_their_turn(page, copy):
    home = home_at(copy)
    with serving(home) as client, ExitStack() as change:
        change.enter_context(writing(home, "traps"))
        enter(page, client, trap := f"/d/traps/pages/{page_key('trap')}")
        press(page, "Hide this page")
        expect(page.get_by_text("hidden from readers at once")).to_be_visible()
        assert client.get(trap).status_code == 404
        follow(page, "Manage")
        page.get_by_label("A site to leave out").fill("snare.example")
        press(page, "Block it")
        expect(page.get_by_text("takes nothing away")).to_be_visible()
        inspect(page)
        press(page, "snares.example")
        assert client.get(snare := f"/d/traps/pages/{page_key('snare')}").status_code == 200
        press(page, "Block 1 page")
        assert client.get(snare).status_code == 404
        follow(page, "Manage")
        expect(page.get_by_role("cell", name="Hidden", exact=True)).to_have_count(1)
        expect(page.get_by_role("cell", name="Blocked", exact=True)).to_have_count(1)
        press(page, "Undo")
        ends(page, "Waiting.")
        assert client.get(trap).status_code == 404
        change.close()
        ends(page)
        assert client.get(trap).status_code == 200


def test_a_job_page_whose_session_has_ended_asks_to_sign_in_and_leads_back(page, tmp_path):
    home = home_at(tmp_path)
    job = Jobs(home).add(Request(Rebuild("x")), "Rebuild x", state="running")
    with serving(home) as client, Jobs(home).lock(job.id):
        assert "No subjects yet" in client.get("/", follow_redirects=True).text
        enter(page, client, f"/jobs/{job.id}")
        expect(page.locator("#state")).to_contain_text("Working")
        page.context.clear_cookies()
        page.get_by_label("Your link or token").fill(TOKEN)
        press(page, "Sign in")
        expect(page.get_by_role("heading", level=1)).to_have_text("Rebuild x")


def test_a_form_keeps_its_text_and_files_through_an_ended_session_and_a_failure(
    page, tmp_path, serve, jobs_in_line
):
    with serving(home_at(tmp_path)) as client:
        enter(page, client, "/new/files")
        page.get_by_label("Name").fill("Year 8")
        page.get_by_label("Web addresses").fill(missing := f"{serve({}).url}/missing")
        upload = {"name": "a.docx", "mimeType": "text/plain", "buffer": b"not a document"}
        page.get_by_label("Files", exact=True).set_input_files(upload)
        page.context.clear_cookies()
        page.get_by_role("button", name="Make the domain").click()
        with page.expect_popup() as opened:
            page.get_by_role("alert").get_by_role("link", name="Sign in").click()
        opened.value.get_by_label("Your link or token").fill(TOKEN)
        press(opened.value, "Sign in")
        press(page, "Make the domain")
        expect(page.get_by_role("heading", level=1)).to_have_text("Add 1 file and 1 link to Year 8")
        follow(page, "Back to the form")
        expect(page.get_by_label("Name")).to_have_value("Year 8")
        expect(page.get_by_label("Web addresses")).to_have_value(missing)
