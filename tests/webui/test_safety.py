import mimetypes

import pytest

from readladder.core.errors import Unavailable
from readladder.webui.api import changes
from readladder.webui.pages import domains, jobs
from readladder.webui.server import operator_token
from tests.support.serving import BEARER, TOKEN, home_at, serving, sign_in, text_at, tree


@pytest.fixture
def client(copy):
    with serving(home_at(copy, max_upload_bytes=5000, max_text_characters=200)) as client:
        yield client


def routes(*routers):
    for router in routers:
        for route in router.routes:
            values = {"domain": "demo", "place": "sources", "job_id": "0" * 20, "digest": "0"}
            yield min(route.methods), route.path_format.format(**values, id="0")


def names(client):
    return client.get("/api/domains").json()


@pytest.mark.parametrize(
    "headers", [{}, {"X-Forwarded-For": "127.0.0.1"}, {"Authorization": "Bearer x"}]
)
def test_no_operators_route_opens_without_the_token_even_from_loopback(client, headers):
    for method, path in routes(changes.router):
        assert client.request(method, f"/api{path}", headers=headers).status_code == 401, path
    for method, path in routes(*domains.GUARDED, jobs.router):
        reply = client.request(method, path, headers=headers, data={"confirm": "demo"})
        assert "Sign in" in text_at(reply, status=403), path
    assert names(client) == ["demo", "traps"]


def test_the_link_signs_in_and_no_page_holds_the_token(client):
    assert client.get("/?token=wrong").status_code == 403
    assert not client.cookies
    reply = client.get(f"/?token={TOKEN}")
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert TOKEN not in str(reply.headers)
    for path in ("/new", "/domains", "/d/demo/manage", "/d/demo?q=prime", "/openapi.json"):
        assert TOKEN not in client.get(path).raise_for_status().text


def test_the_token_can_be_typed_and_the_session_ended(client):
    client.post("/sign-in", data={"token": f"http://127.0.0.1:8000/?token={TOKEN}"})
    (key,) = tree(client.get("/domains")).xpath("//input[@name='key']/@value")
    client.post("/sign-out", data={"key": key})
    assert client.get("/new").status_code == 403


def test_a_cookie_alone_changes_nothing(client):
    form = {"confirm": "demo", "key": sign_in(client)}
    for data, headers in [
        ({"confirm": "demo"}, {}),
        (form, {"Sec-Fetch-Site": "cross-site"}),
        (form, {"Sec-Fetch-Site": "same-site"}),
        (form, {"Origin": "http://elsewhere.example"}),
    ]:
        assert client.post("/d/demo/delete", data=data, headers=headers).status_code == 403
    assert client.delete("/api/domains/demo").status_code == 401
    assert names(client) == ["demo", "traps"]


def test_a_domain_is_deleted_once_its_name_is_typed_or_through_the_api(client):
    key = sign_in(client)
    assert client.post("/d/demo/delete", data={"key": key, "confirm": "yes"}).status_code == 400
    assert client.post("/d/demo/delete", data={"key": key, "confirm": "demo"}).is_redirect
    assert client.delete("/api/domains/traps", headers=BEARER).status_code == 204
    assert client.delete("/api/domains/traps", headers=BEARER).status_code == 404
    assert names(client) == []


def test_only_our_own_names_and_bare_addresses_are_answered(built):
    with serving(home_at(built, host_names=("https://Ladder.School.example:8443/",))) as client:
        answered = {
            host
            for host in (
                "localhost:80", "[::1]:8000", "192.168.1.20:8000", "ladder.school.example",
                "elsewhere.example", "localhost.elsewhere.example", "elsewhere.example@localhost",
                "127.0.0.1.elsewhere.example", "",
            )
            if client.get("/api/domains", headers={"Host": host}).is_success
        }  # fmt: skip
    assert answered == {"localhost:80", "[::1]:8000", "192.168.1.20:8000", "ladder.school.example"}


def test_every_reply_forbids_the_referer_and_outside_content(client):
    for path in ("/", "/d/demo?q=prime", "/api/domains", "/static/live.js", "/nowhere"):
        headers = client.head(path).headers
        assert headers["referrer-policy"] == "no-referrer"
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]


def test_an_upload_past_the_limit_is_refused_with_or_without_a_length(client):
    form = {"key": sign_in(client), "domain": "big"}
    reply = client.post("/new", data=form, files={"file": ("list.txt", b"ring\n" * 2000)})
    assert "5,000 bytes" in text_at(reply, status=413)
    chunks = iter([b'{"domain": "big", "concepts": "', b"ring " * 2000, b'"}'])
    assert client.post("/api/domains", headers=BEARER, content=chunks).status_code == 413


def test_a_text_past_the_limit_is_refused_and_given_back(client):
    reply = client.post("/d/demo/rate", data={"text": "word " * 50})
    assert "over 200 characters" in text_at(reply, status=400)
    assert "word word" in text_at(reply, "//textarea", 400)
    assert client.post("/d/demo/rate", data={"text": "word " * 5000}).status_code == 413


def test_a_damaged_build_is_a_503_that_names_files_to_the_operator_alone(client, copy):
    (copy / "domains" / "demo" / "CURRENT").write_text("../x")
    for path in ("/d/demo?q=prime", "/api/domains/demo/search?q=prime"):
        reply = client.get(path)
        assert reply.status_code == 503
        assert str(copy) not in reply.text
    assert "rebuild" in client.get("/api/domains/demo", headers=BEARER).json()["detail"]
    assert "Not ready" in text_at(client.get("/domains"))


@pytest.mark.parametrize(
    ("error", "status"), [(Unavailable("Down."), 503), (KeyError("rash"), 500)]
)
def test_a_failed_search_is_logged_without_its_query(client, monkeypatch, caplog, error, status):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("readladder.ranker.search.engine.search", fail)
    assert client.get("/api/domains/demo/search?q=rash").status_code == status
    (record,) = [each for each in caplog.records if each.levelname == "ERROR"]
    assert "rash" not in record.getMessage()


def test_the_data_folders_own_token_is_private_and_lasts(tmp_path):
    home = home_at(tmp_path, token="")
    assert operator_token(home) == operator_token(home) != operator_token(home_at(tmp_path / "b"))
    assert (tmp_path / ".operator-token").stat().st_mode & 0o077 == 0


def test_the_script_has_its_type_whatever_the_system_says(built):
    mimetypes.add_type("text/plain", ".js")
    with serving(home_at(built)) as client:
        assert client.get("/static/live.js").headers["content-type"].startswith("text/javascript")
