"""The readers' pages in other languages."""

import pickle
import re

import pytest
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from readladder.core.messages import message
from readladder.text.alphabet import alphabetical
from readladder.text.languages import LANGUAGES
from readladder.text.prose import not_in
from readladder.webui.locales.updating import marked
from readladder.webui.render.translation import CATALOGUES, OWN_NAMES, Locale
from tests.support.services.browser import follow, leave_by, serious_faults
from tests.support.serving import sign_in, text_at, tree

TRANSLATED = sorted(OWN_NAMES.keys() - {"en"})


@pytest.fixture(scope="module")
def messages():
    return [each for each in marked() if each.id]


def skeleton(text):
    """Its placeholders and tags, and any character that could break the page or the formatting."""
    return sorted(re.findall(r'<[^>]*>|%\(\w+\)s|[%<>"&]', text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_message_with_its_placeholders(code, messages):
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        catalogue = read_po(source)
    faults = []
    for wanted in messages:
        found = catalogue.get(wanted.id, wanted.context)
        if not found or found.fuzzy:
            faults.append(wanted.id)
        elif wanted.pluralizable:
            # Arabic has words for none, one and two, in place of the number.
            spelt = ["%(count)s" * (code == "ar" and at < 3) for at in range(catalogue.num_plurals)]
            faults += [
                (wanted.id, form)
                for form, number in zip(found.string, spelt, strict=True)
                if not form or skeleton(wanted.id[1]) not in map(skeleton, [form, form + number])
            ]
        elif not found.string or skeleton(found.string) != skeleton(wanted.id):
            faults.append((wanted.id, found.string))
    assert not faults, "run `python -m readladder.webui.locales.updating`, and translate these"
    assert len(catalogue) == len(messages)


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("sv-SE,sv;q=0.9,en;q=0.8", "sv"),
        ("uk, en;q=0.3, PT-br;q=0.7", "pt"),
        ("es;q=0, ja", "en"),
        ("*;q=;;,q=fr", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, accepted, code):
    assert tree(client.get("/d/demo", headers={"Accept-Language": accepted})).get("lang") == code


def test_the_readers_choice_wins_and_programs_and_the_operator_get_english(client):
    client.headers["Accept-Language"] = "fr"
    assert tree(client.get("/d/demo?ui=../xx")).get("lang") == "fr"
    assert tree(client.get("/?ui=de", follow_redirects=True)).get("lang") == "de"
    client.get("/d/demo?ui=es")
    assert "Esa lista de lectura no existe" in text_at(client.get("/d/demo/lists/x"), status=404)
    assert "Check 'offset'" in text_at(client.get("/d/demo?offset=x"), "//p[@lang='en']", 400)
    assert "has no such page" in client.get("/api/domains/demo/pages/0").json()["detail"]
    sign_in(client)
    assert tree(client.get("/d/demo/manage")).get("lang") == "en"


def test_plurals_numbers_and_pythons_sentences_follow_the_language():
    pages = Locale("ar").translations.ngettext
    forms = [pages("%(count)s page", "%(count)s pages", n) % {"count": n} for n in (1, 2, 5, 11)]
    assert forms == ["صفحة واحدة", "صفحتان", "5 صفحات", "11 صفحة"]
    german = Locale("de")
    assert (german.decimal(2.5), german.day("2021-03-04")) == ("2,5", "4. März 2021")
    assert {german.said(not_in(code)) for code in LANGUAGES} > {"der Text ist nicht auf Englisch"}
    made = message("That text is over %(limit)s characters. Try a part of it.", limit=20000)
    assert "over 20,000" in made
    assert "länger als 20.000" in german.said(pickle.loads(pickle.dumps(made)))


@given(st.text(min_size=1).map("Unmarked: {}".format))
def test_what_is_not_marked_stays_as_it_is(text):
    assert Locale("sv").said(text) == text


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_marked_message_reaches_a_reader_in_english(client, code, messages):
    english = {each.id for each in messages if isinstance(each.id, str) and each.id.count(" ") > 1}
    key = client.get("/api/domains/demo/search?q=prime&level=7").json()["hits"][0]["key"]
    client.cookies["ui"] = code
    replies = [
        *map(client.get, ["/domains", "/class-code", "/nowhere", "/d/demo?q=prime+number&level=1"]),
        *(client.get(f"/d/demo/pages/{key}{rest}?level=1") for rest in ("", "/why")),
        *(
            client.get(f"/d/demo/{x}")
            for x in ("concepts", "concept?name=prime", "glossary", "level")
        ),
        client.post("/d/demo/rate", data={"text": "Cats sleep a lot. " * 20}),
    ]
    for reply in replies:
        page = tree(reply, reply.status_code)
        assert (page.get("lang"), reply.status_code in (200, 404)) == (code, True)
        assert not english & {each.strip() for each in page.itertext()}, reply.url


def test_a_reader_on_a_phone_turns_to_arabic_and_keeps_their_search(page, server):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{server}/d/demo")
    page.get_by_role("combobox", name="Search").fill("prime")
    page.keyboard.press("Enter")
    expect(page.locator(".hit").first).to_be_visible()
    follow(page, "العربية")
    expect(page.locator("input[name=q]")).to_have_value("prime")
    expect(page.get_by_role("contentinfo")).to_contain_text("نموذج لغوي")

    box = page.locator(".slider .mark").nth(1).bounding_box()
    assert box["x"] > 160
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 10)
    expect(page.locator("#status")).to_contain_text("1 سهل جدًا")
    for _ in "search", "reader":
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not serious_faults(page)
        if page.locator(".hit").count():
            leave_by(page.locator(".hit h2 a").first)
    directions = "all => all.map(each => getComputedStyle(each).direction)"
    assert page.locator("html, .prose").evaluate_all(directions) == ["rtl", "ltr"]


WORDS = {
    "sv": "Öga ägg år zon vatten Äpple apa idé ide Åsna",
    "es": "ñu nube oso árbol azul Ñandú abeja llave luz",
    "de": "Äpfel Zug Apfel Ähre Öl Ofen Straße Strasse2 Strauch",
    "fr": "œuf oie odeur été étoile zèbre eau Être",
    "da": "ål æble øl zebra abe",
    "tr": "ılık İğne iz Irmak çay cam dağ şeker su",
    "pl": "łódź lód mama ząb źle żaba ćma czas",
    "cs": "chata hrad cena čas duha řeka rok",
    "hu": "csak cukor öt óra otthon szék sör",
    "ru": "ёж яблоко еда жук йод игла Ель",
    "ar": "باب أسد إبرة تمر ورد ياسمين ارض",
    "fa": "پدر بابا تیر گل کار چای هوا وقت",
}


def test_lists_are_sorted_as_the_browsers_own_collation_sorts_them(page):
    for code, text in WORDS.items():
        words = text.split()
        sort = "([words, code]) => words.sort(new Intl.Collator(code).compare)"
        assert sorted(words, key=alphabetical(code)) == page.evaluate(sort, [words, code]), code
