"""A domain that is closed behind a class code."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

import readladder
from readladder.app.builds import building
from readladder.indexer.store.class_code import ClassCode
from readladder.webui.app import create_app
from readladder.webui.security import class_codes
from tests.support.commands import export_domain, import_domain
from tests.support.services.browser import press, serious_faults
from tests.support.serving import BEARER, TOKEN, client_of, home_at, serving, sign_in, text_at, tree

CODE = "Green Frog-7"


@pytest.fixture
def pupil(copy):
    readladder.set_title("traps", "Mock exam", data=copy)
    readladder.set_class_code("traps", CODE, data=copy)
    with serving(home_at(copy, embed_origins=("https://school.example",))) as client:
        yield client


def enter(client, code=CODE, back="", **options):
    return client.post("/class-code", data={"code": code, "back": back}, **options)


def test_every_route_of_the_domain_asks_for_the_code(pupil):
    routes = [each for each in iter_route_contexts(create_app().routes) if "{domain}" in each.path]
    assert len(routes) > 60
    for route in routes:
        path = re.sub("{.*?}", "0", route.path.replace("{domain}", "TR%41PS"))
        reply = pupil.request(min(route.methods), path)
        assert reply.status_code == (403 if "/manage" in path else 401), path
        assert "Mock exam" not in reply.text
    # A large request is answered by another process.
    assert pupil.get("/api/domains/traps/search?q=trap&limit=1000").status_code == 401
    assert pupil.get("/d/demo").status_code == 200


def test_it_is_named_to_nobody_without_the_code(pupil):
    assert pupil.get("/api/domains").json() == ["demo"]
    assert "I have a class code" in text_at(pupil.get("/", follow_redirects=True))
    for path in ("/domains", "/d/nowhere", "/api/domains/nowhere/search", "/d/nowhere/manage"):
        assert not re.search("traps|Mock exam", pupil.get(path).text), path
    assert pupil.get("/api/domains", headers=BEARER).json() == ["demo", "traps"]
    assert enter(pupil).headers["location"] == "/d/traps"
    assert "Mock exam" in text_at(pupil.get("/domains"))


def test_a_digit_may_be_typed_in_any_script():
    code = ClassCode.new("مطر غزير ٤٢")
    assert code.is_typed("مطر غزير 42")
    assert not code.is_typed("مطر غزير 43")


def test_the_code_lets_in_until_it_is_changed(pupil):
    asked, setting = "/d/traps?q=wire+loop&level=2", "/api/domains/traps/class-code"
    form = pupil.get(asked)
    assert "school.example" in form.headers["content-security-policy"]
    (back,) = tree(form, 401).xpath("//input[@name='back']/@value")
    assert "not the code" in text_at(enter(pupil, "green frog", back), status=401)
    assert enter(pupil, back="//elsewhere.example").headers["location"] == "/d/traps"
    assert enter(pupil, " GREENFROG 7", back).headers["location"] == asked
    assert "Snares" in text_at(pupil.get(asked))
    assert pupil.get("/api/domains/traps/search?q=snare").json()["total"]
    assert pupil.get(setting).status_code == pupil.put(setting, json={}).status_code == 401

    assert pupil.put(setting, headers=BEARER, json={"code": "abc"}).status_code == 400
    new = pupil.put(setting, headers=BEARER, json={"code": ""}).json()["code"]
    assert pupil.get(setting, headers=BEARER).json() == {"code": new}
    assert pupil.get(asked).status_code == enter(pupil).status_code == 401
    assert pupil.get("/api/domains/traps", headers={"X-Class-Code": CODE}).status_code == 401
    assert pupil.get("/api/domains/traps", headers={"X-Class-Code": new}).status_code == 200
    pupil.put(setting, headers=BEARER, json={"code": None})
    assert pupil.get(asked).status_code == 200


def test_wrong_guesses_are_slowed_and_those_who_are_in_stay_in(pupil, monkeypatch):
    def guess(code, address):
        headers = {"X-Class-Code": code, "X-Forwarded-For": address}
        return guesser.get("/api/domains/traps", headers=headers)

    monkeypatch.setattr(class_codes, "monotonic", lambda: now)
    monkeypatch.setattr(class_codes, "_EVERYONE", (1.0, 40))
    now, ours = 0, "127.0.0.1"
    enter(pupil)
    with client_of(pupil.base_url) as guesser:
        assert [enter(guesser, f"guess {n}").status_code for n in range(31)] == 30 * [401] + [429]
        assert (enter(guesser).status_code, guess(CODE, ours).headers["retry-after"]) == (429, "5")
        assert enter(guesser, params={"limit": 1000}).status_code == 413
        assert pupil.get("/d/traps").status_code == guess(CODE, "127.0.1.1").status_code == 200
        spread = [guess("wrong", f"127.0.1.{n}").status_code for n in range(11)]
        assert spread == 10 * [401] + [429]
        now = 5
        assert guess(CODE, ours).status_code == 200


def test_a_domain_stays_closed_in_an_export_on_a_read_only_server_and_when_damaged(copy, tmp_path):
    readladder.set_class_code("traps", CODE, data=copy)
    export_domain(home_at(copy), "traps", tmp_path / "file")
    import_domain(home_at(copy), tmp_path / "file", "again")
    (copy / "domains" / "traps" / "operator.sqlite").write_bytes(b"rubbish" * 999)
    with serving(home_at(copy, read_only=True)) as client:
        assert [client.get(f"/d/{x}").status_code for x in ("again", "traps")] == [401, 503]
        assert client.get("/api/domains").json() == ["demo"]
        enter(client)
        assert client.get("/d/again").status_code == 200


def test_a_new_domain_is_closed_before_it_is_published(copy, jobs_in_line, monkeypatch):
    def publish(writer, *_, **__):
        codes.append(writer.home.operator_state(writer.folder).class_code.text)

    codes, file = [], {"files": ("notes.txt", b"The answer to the first question is a pit.")}
    monkeypatch.setattr(building, "publish", publish)
    with serving(home_at(copy)) as client:
        form = {"key": sign_in(client), "domain": "exam", "language": "en", "class_code": CODE}
        client.post("/new/files", data=form, files=file)
    assert codes == [CODE]


def test_the_command_line_makes_up_a_code_shows_it_and_opens_the_domain(cli, maths):
    code = cli("class-code", maths).out.split()[-1]
    assert re.fullmatch(r"\w{4}-\w{4}", code) and code in cli("status", maths).out
    assert "6 to 60" in cli("class-code", maths, "a - - - b").err
    cli("class-code", maths, "--undo")
    assert readladder.open(maths).status().class_code is None


def test_a_teacher_closes_a_domain_and_a_pupil_goes_in(copy, page):
    with serving(home_at(copy)) as client:
        page.goto(f"{client.base_url}/?token={TOKEN}")
        page.goto(f"{client.base_url}/d/demo/manage")
        press(page, "Close the domain")
        code = page.locator("#class-code b").inner_text()
        assert not serious_faults(page)
        page.context.clear_cookies()
        page.goto(f"{client.base_url}/d/demo?q=prime")
        assert not serious_faults(page)
        page.get_by_label("Class code").fill(code.upper())
        press(page, "Go in")
        expect(page.locator(".hit").first).to_be_visible()
