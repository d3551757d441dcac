"""Coverage, mended spelling and the answer card, with the real models, through each interface."""

import json
from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect

import readladder
from readladder.core.settings import IndexSettings
from readladder.indexer.meaning.encoder import CrossEncoder
from readladder.python.api import Domain
from tests.support.services.browser import serious_faults
from tests.support.serving import home_at, serving, text_at, tree

QUESTION = "why do leaves look green"
EASY = "Leaves look green because they are full of a green stuff that catches the light."
HARD = "Leaves appear green because chlorophyll absorbs red and blue light, and reflects green."
PAGES = {
    "easy": ("Green leaves", 1, f"Look at a tree in May. {EASY} The plant uses it to make food."),
    "hard": ("Leaf pigments", 6, f"Chlorophyll is a pigment that drives photosynthesis. {HARD}"),
    "roots": ("Roots", 6, "Roots take up water by osmosis. Osmosis is the passage of water through "
              "a membrane towards the stronger solution."),
    "tulip": ("Tulips", 2, "A tulip grows from a bulb. A tulip's flower lasts about two weeks."),
    "seeds": ("Seeds", 2, "A seed holds a tiny plant. It needs water and warmth to sprout."),
    "quiz": ("Cactus quiz", 2, "Why does a cactus have spines?\n\na) To catch fish\n\nb) To sing"),
}  # fmt: skip


@pytest.fixture(scope="module")
def home(sentence_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plants")
    rows = [{"id": name, "title": title, "text": text} for name, (title, _, text) in PAGES.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("READLADDER_SENTENCE_MODEL")
        readladder.add("plants", rows, concepts=["osmosis", "chlorophyll"], data=folder)
        pins = {"pin_pages": {name: level for name, (_, level, _) in PAGES.items()}}
        readladder.correct("plants", **pins, pin_concepts={"osmosis": 6}, data=folder)
        return home_at(folder)


@pytest.fixture(scope="module")
def client(home):
    with serving(home) as running:
        yield running


def sentence(card):
    [(start, end)] = card.marks
    return card.text[start:end]


def test_the_slider_moves_the_answer_and_no_passage_is_scored_twice(home, monkeypatch):
    read, score = [], CrossEncoder.score
    monkeypatch.setattr(CrossEncoder, "score", lambda *x: read.append(x[1:]) or score(*x))
    cards = [Domain(home, "plants").answer(f"{QUESTION}?", level) for level in (1, 2, 6, 7)]
    assert [*map(sentence, cards)] == [EASY, EASY, HARD, HARD]
    assert not any(card.too_hard for card in cards)
    assert 0 < len(read) == len(set(read))


def test_where_only_a_hard_passage_answers_its_words_are_defined(home):
    card = Domain(home, "plants").answer("how do roots take up water", 1)
    assert (card.page.id, card.too_hard) == ("roots", True)
    assert [each.concept for each in card.hard_words] == ["osmosis"]
    assert Domain(home, "plants").answer("how do roots take up water", 1, mode="max") is None


@pytest.mark.parametrize(
    "query",
    ["how long does a rose last", "why does a cactus have spines", "who won the war", "tulip"],
)
def test_no_card_for_another_subject_a_quiz_or_a_topic(home, query):
    assert Domain(home, "plants").answer(query) is None


@pytest.mark.parametrize("name", ["none", "no/such-model", "{sentence}"])
def test_without_a_cross_encoder_search_works_and_there_is_no_card(home, sentence_model, name):
    index = IndexSettings(answer_model=name.format(sentence=sentence_model.folder))
    domain = Domain(replace(home, settings=replace(home.settings, index=index)), "plants")
    assert domain.search(QUESTION).hits
    assert domain.answer(QUESTION) is None


def test_every_interface_gives_the_same(home, client, cli, monkeypatch):
    monkeypatch.delenv("READLADDER_SENTENCE_MODEL")
    monkeypatch.setenv("READLADDER_DATA", str(home.folder))
    card = json.loads(json.dumps(asdict(Domain(home, "plants").answer(QUESTION, 6))))
    asked = {"q": QUESTION, "level": 6}
    assert client.get("/api/domains/plants/answer", params=asked).json() == card
    assert cli("answer", "plants", QUESTION, "--level", 6, "--json").rows == [card]
    assert f"»{HARD[:12]}" in cli("answer", "plants", QUESTION, "--level", 6).out
    assert client.get("/api/domains/plants/answer?q=tulip").json() is None
    assert cli("answer", "plants", "tulip", "--json").rows == [None]

    doubtful = "are tulip leaves poisonous"
    assert (
        client.get("/api/domains/plants/search", params={"q": doubtful}).json()["coverage"]
        == "doubtful"
    )
    assert cli("search", "plants", doubtful).out.startswith("Nothing here is quite about this")
    assert cli("search", "plants", doubtful, "--json").rows[0]["coverage"] == "doubtful"
    assert "Nothing here is quite about this" in text_at(
        client.get("/d/plants", params={"q": doubtful})
    )


def test_a_question_spelt_by_ear_gets_its_hits_and_its_card_and_is_told_so(home, client):
    typed, domain = "wy do leevs look green", Domain(home, "plants")
    result = domain.search(typed)
    assert (result.suggestion, result.respelt) == (QUESTION, True)
    assert result.hits == domain.search(QUESTION).hits
    assert sentence(domain.answer(typed, 1)) == EASY
    [link] = tree(client.get("/d/plants", params={"q": typed})).xpath(
        "//*[@id='asking']/p[1]/a/@href"
    )
    assert "These pages are about" not in text_at(client.get(link))


def test_without_a_script_the_answer_is_one_link_away(client):
    [link] = tree(client.get("/d/plants", params={"q": QUESTION, "level": 1})).xpath(
        "//*[@class='ask']/a/@href"
    )
    assert text_at(client.get(link), "//mark") == EASY


@pytest.mark.parametrize("mark", ["9.0.5", "0.5.2", "0.0.99999", "<b>", "0.0.4-0.2.9"])
def test_a_mark_that_does_not_fit_the_page_leaves_it_whole(home, client, mark):
    key = Domain(home, "plants").page("easy").key
    reply = client.get(f"/d/plants/pages/{key}", params={"section": 0, "mark": mark})
    assert "".join(tree(reply).xpath("//*[@class='prose']//p//text()")) == PAGES["easy"][2]


def test_the_card_follows_the_slider_and_the_reader_opens_at_its_sentence(page, client):
    page.goto(str(client.base_url.join(f"/d/plants?q={QUESTION}&level=1")))
    expect(page.locator(".answer mark")).to_have_text(EASY)
    expect(page.get_by_role("link", name="Show the answer")).to_be_hidden()
    assert not serious_faults(page)
    page.get_by_role("slider").fill("6")
    expect(page.locator(".answer mark")).to_have_text(HARD)
    page.locator(".answer").get_by_role("link", name="Leaf pigments").click()
    expect(page.locator("mark:target")).to_have_text(HARD)
    page.go_back()
    page.get_by_role("combobox", name="Search").fill("seeds")
    page.keyboard.press("Enter")
    expect(page.locator(".hit h2").first).to_have_text("Seeds")
    expect(page.locator(".answer")).to_have_count(0)
