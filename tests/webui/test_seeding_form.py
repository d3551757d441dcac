"""The form for a new domain. These tests only plan: no job is started, and nothing is fetched."""

import pytest

from tests.support.serving import TOKEN, home_at, serving, sign_in, text_at, tree

GOOD = {"domain": "shapes", "concepts": "ring\r\nsquare", "wikis": "http://127.0.0.1:9/w/api.php"}


@pytest.fixture
def client(copy):
    with serving(home_at(copy)) as client:
        yield client


@pytest.fixture
def submit(client):
    key = sign_in(client)
    return lambda files=None, **form: client.post(
        "/new", data={"key": key, **GOOD, **form}, files=files, follow_redirects=True
    )


def test_the_plan_says_what_will_be_asked_before_anything_is(submit):
    plan = text_at(submit(per_concept=3))
    assert "Nothing has been done yet" in plan
    assert "Concepts 2 Requests, at most 9 Time, about 1 minute" in plan
    assert "Looking for ring, square Asking 127.0.0.1" in plan


def test_a_plan_can_be_changed_without_typing_it_again(submit, client):
    saved = "Möbius strip | Möbius band\nring".encode("cp1252")
    plan = submit({"file": ("a.txt", saved)}, concepts="", per_concept=3, language="sv")
    (again,) = tree(plan).xpath("//a[text()='Change the plan']/@href")
    (form,) = tree(client.get(again)).xpath("//main//form")
    typed = {
        name: value for name, value in form.form_values() if value and name not in ("key", "like")
    }
    listed = {"concepts": saved.decode("cp1252"), "per_concept": "3", "language": "sv"}
    assert typed == GOOD | listed


def test_a_list_can_be_uploaded_as_excel_saves_it_or_be_a_starter(submit):
    saved = "Concept\tAliases\r\nMöbius strip\tMöbius band\r\n\r\nring\t\r\n".encode("utf-16")
    assert "for Möbius strip (also called Möbius band), ring Asking" in text_at(
        submit({"file": ("a.txt", saved)}, concepts="")
    )
    assert "a.xlsx: " in text_at(
        submit({"file": ("a.xlsx", b"PK\x03\x04\x14\x00\x81\xff")}, concepts=""), status=400
    )
    assert ", … Asking" in text_at(submit(concepts="", starter="medicine"))


@pytest.mark.parametrize(
    ("form", "status", "named"),
    [
        ({"domain": "../x"}, 400, "can't name a domain"),
        ({"domain": "Demo"}, 409, "already a domain"),
        ({"concepts": ""}, 400, "one list of concepts"),
        ({"starter": "medicine"}, 400, "one list of concepts"),
        ({"concepts": "", "starter": "../sample/concepts"}, 400, "no such starter"),
        ({"wikis": ""}, 400, "at least one source"),
        ({"wikis": "file:///etc/hostname"}, 400, "not a web address"),
        ({"searxng": "/etc/hostname"}, 400, "not a web address"),
        ({"usual_wikis": "on"}, 400, "email address"),
        ({"per_concept": "many"}, 400, "whole number"),
        ({"language": "xx"}, 400, "not a language"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(submit, form, status, named):
    reply = submit(**form)
    assert named in text_at(reply, "//*[@role='alert']", status)
    assert tree(reply, status).get_element_by_id("domain").value == (GOOD | form)["domain"]


@pytest.mark.parametrize("header", ["Vocabulary word", "Key vocabulary"])
def test_an_uploaded_list_survives_a_mistake_and_its_header_is_no_concept(submit, header):
    listed = f"{header}\nring\nsquare\n".encode()
    reply = submit({"file": ("a.csv", listed)}, concepts="", contact="Ms Smith")
    assert "No site can reach you" in text_at(reply, "//*[@role='alert']", 400)
    (form,) = tree(reply, 400).xpath("//main//form")
    plan = text_at(submit(**dict(form.form_values()) | {"contact": "", "domain": "Year 7/8 Art"}))
    assert "Gather pages for Year 7/8 Art" in plan
    assert "Looking for ring, square Asking" in plan


@pytest.mark.parametrize(
    ("back", "place"),
    [("/jobs?a=1", "/jobs?a=1"), ("//a.example", "/domains"), ("/\\a.example", "/domains")],
)
def test_signing_in_leads_back_but_never_to_another_site(client, back, place):
    assert client.post("/sign-in", data={"token": TOKEN, "back": back}).headers["location"] == place
