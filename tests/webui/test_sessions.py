"""Signing out ends the session, on the server and in the browser."""

from playwright.sync_api import expect

from readladder.app.storage.server_state import query
from tests.support.services.browser import chromium
from tests.support.serving import BEARER, TOKEN, client_of, home_at, serving, sign_in, tree


def opens(client, cookies):
    with client_of(client.base_url, cookies=cookies) as browser:
        return browser.get("/jobs").is_success


def test_a_session_lasts_until_it_is_ended_whatever_restarts(copy):
    with serving(home_at(copy)) as client, client_of(client.base_url) as other:
        key, other_key = sign_in(client), sign_in(other)
        assert key == sign_in(client) != other_key
        ended, kept = dict(client.cookies), dict(other.cookies)
        client.post("/sign-out", data={"key": key})
        client.cookies.update(ended)
        assert (
            client.post("/d/demo/delete", data={"key": key, "confirm": "demo"}).status_code == 403
        )
    with serving(home_at(copy)) as client:
        assert (opens(client, ended), opens(client, kept)) == (False, True)
        assert "demo" in client.get("/api/domains").json()
    with serving(home_at(copy, token="another-token-altogether")) as client:
        assert not opens(client, kept)


def test_an_old_session_ends_by_itself_and_is_cleared_away(copy):
    with serving(home_at(copy)) as client:
        sign_in(client)
        query(copy, "UPDATE sessions SET started = 0")
        assert not opens(client, dict(client.cookies))
        sign_in(client)
    assert len(query(copy, "SELECT * FROM sessions")) == 1


def test_nothing_that_the_operator_gets_is_stored_and_each_page_can_sign_out(client):
    assert client.get("/api/jobs", headers=BEARER).headers["cache-control"] == "no-store"
    assert not tree(client.get("/d/demo")).xpath("//button[.='Sign out']")
    assert client.get(f"/?token={TOKEN}").headers["cache-control"] == "no-store"
    for path in ("/domains", "/new", "/jobs", "/d/demo/manage", "/d/demo?q=prime", "/nowhere"):
        reply = client.get(path)
        assert reply.headers["cache-control"] == "no-store", path
        assert reply.text.count(">Sign out<") == 1, path


def test_back_after_sign_out_shows_no_operators_page(server):
    with chromium(ignore_default_args=["--disable-back-forward-cache"]) as browser:
        page = browser.new_page()
        page.goto(f"{server}/?token={TOKEN}")
        for path in ("/new", "/d/demo/manage"):
            page.goto(server + path)
        page.get_by_role("button", name="Sign out").click()
        page.wait_for_url(f"{server}/domains")
        for path in ("/d/demo/manage", "/new"):
            page.go_back(wait_until="commit")
            expect(page).to_have_url(server + path)
            expect(page.get_by_role("heading", level=1)).to_have_text("Sign in to make changes")
