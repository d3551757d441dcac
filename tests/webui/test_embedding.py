"""The readers' pages and API in a school's own site."""

import threading
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from readladder.core.errors import BadInput
from readladder.webui.api import changes
from readladder.webui.pages import domains, jobs
from readladder.webui.server import Server
from tests.support.services.browser import chromium
from tests.support.serving import BEARER, TOKEN, home_at, serving, sign_in

SCHOOL = "https://school.example"
ALLOW = "access-control-allow-origin"
RATE = """async (url) => {
  const asked = { method: "POST", headers: { "Content-Type": "application/json" } };
  const body = JSON.stringify({ text: "The cat sat on the mat. ".repeat(20) });
  return fetch(url, { ...asked, body }).then((reply) => reply.status, () => "refused");
}"""


def framers(reply):
    return reply.headers["content-security-policy"].partition("frame-ancestors ")[2]


@contextmanager
def site_of(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def test_by_default_no_site_may(client):
    assert framers(client.get("/d/demo")) == "'none'"
    assert ALLOW not in client.get("/api/domains", headers={"Origin": SCHOOL}).headers


def test_a_listed_site_gets_what_is_the_readers_and_nothing_of_the_operators(built):
    with serving(home_at(built, embed_origins=(" HTTPS://School.example:443/course?id=3",))) as c:
        c.headers["Origin"] = SCHOOL
        assert framers(c.get("/d/demo?q=prime")) == SCHOOL
        assert ALLOW not in c.get("/d/demo?q=prime").headers
        for path in ("/api/domains", "/api/domains/demo/search?q=prime", "/api/domains/nowhere"):
            assert c.get(path).headers[ALLOW] == SCHOOL
            assert ALLOW not in c.get(path, headers={"Origin": f"{SCHOOL}.example"}).headers
        routers = (changes.router, *domains.GUARDED, jobs.router)
        for route in [route for router in routers for route in router.routes]:
            method, prefix = min(route.methods), "/api" * (route in changes.router.routes)
            path = prefix + route.path_format.format_map(defaultdict(lambda: "0", place="sources"))
            for reply in (
                c.request(method, path),
                c.request(method, path, headers=BEARER),
                c.options(path, headers={"Access-Control-Request-Method": method}),
            ):
                assert ALLOW not in reply.headers, path
            assert framers(c.request(method, path)) == "'none'", path
        sign_in(c)
        assert framers(c.get("/d/demo")) == framers(c.get("/new")) == "'none'"


@pytest.mark.parametrize("origin", ["*", "school.example", "https://*.example", "https://a b", ""])
def test_what_is_not_one_site_is_refused(tmp_path, origin):
    with pytest.raises(BadInput, match="embed_origins"):
        Server(home_at(tmp_path, embed_origins=(origin,)))


def test_the_slider_works_in_a_frame_on_a_listed_site_alone(built, tmp_path):
    with (
        site_of(tmp_path) as school,
        site_of(tmp_path) as stranger,
        serving(home_at(built, embed_origins=(school,))) as client,
        chromium() as browser,
    ):
        ours, page = str(client.base_url).rstrip("/"), browser.new_page()
        (tmp_path / "index.html").write_text(
            f'<iframe id="search" src="{ours}/d/demo?q=prime&level=1" width="900"></iframe>'
            f'<iframe id="manage" src="{ours}/d/demo/manage"></iframe>'
        )
        page.goto(f"{ours}/?token={TOKEN}")  # The teacher who tries it out is signed in.
        page.goto(school)
        search = page.frame_locator("#search")
        easiest = search.locator(".hit").first.get_attribute("data-key")
        search.get_by_role("slider").press("End")
        hardest = client.get("/api/domains/demo/search?q=prime&level=7").json()["hits"][0]["key"]
        assert hardest != easiest
        expect(search.locator(".hit").first).to_have_attribute("data-key", hardest)
        expect(search.get_by_text("Sign out")).to_have_count(0)
        expect(search.locator("[href*='/collect'], [name='key']")).to_have_count(0)
        expect(page.frame_locator("#manage").locator("main#main")).to_have_count(0)
        assert page.evaluate(RATE, f"{ours}/api/domains/demo/rating") == 200
        assert page.evaluate(RATE, f"{ours}/api/domains") == "refused"

        page.goto(stranger)
        expect(search.locator("main#main")).to_have_count(0)
        assert page.evaluate(RATE, f"{ours}/api/domains/demo/rating") == "refused"
