"""Concept lists in workbooks, Word files and web pages."""

import docx
import openpyxl
import pytest

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import list_text, parse_concepts
from tests.support.documents import PROSE, SETTINGS, html
from tests.support.office import saved, unzipped, zipped

GLOSSARY = {
    "atom": "The smallest piece of an element.",
    "chemical bond": "a link between two atoms",
    "ion": "an atom with a charge",
}
CONCEPTS = list(map(Concept, GLOSSARY))


def parsed(data):
    return parse_concepts(data.encode() if isinstance(data, str) else data, "upload", SETTINGS)


def entries(form):
    return "".join(form.format(*entry) for entry in GLOSSARY.items())


def workbook(*sheets):
    (book := openpyxl.Workbook()).active.sheet_state = "hidden"
    book.active.append(["term"])
    book.active.append(["axolotl"])
    for rows in sheets:
        book.active = sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


@pytest.mark.parametrize(
    "header",
    ["Vocabulary word", "Key vocabulary", "Unit 3 vocabulary", "New words", "Nyckelbegrepp"],
)
def test_a_header_is_no_concept(header):
    assert parsed(f"{header}\n" + entries("{}\n")) == CONCEPTS
    assert (
        parsed(f"Chemistry,\n{header},In my own way\n" * (" " in header) + entries("{},{}\n"))
        == CONCEPTS
    )
    assert parsed(workbook([[header, "Meaning"], *GLOSSARY.items()])) == CONCEPTS


def test_a_workbook_with_a_title_aliases_and_a_sheet_of_notes():
    rows = [
        ["Year 7 words"],
        [],
        [None, "No", "Term", "Synonyms"],
        [None, 1, "heart\nattack", "MI\nAMI"],
    ]
    data = workbook([["Read me"]], rows)
    assert parsed(data) == [Concept("heart attack", ("MI", "AMI"))]
    assert parsed(list_text(data, "upload", SETTINGS)) == parsed(data)


def test_a_workbook_that_is_unclear_or_unpacks_too_far():
    with pytest.raises(BadInput, match="several sheets"):
        parsed(workbook([["atom"]], [["ion"]]))
    large = zipped(unzipped(workbook([["atom"]])) | {"xl/styles.xml": " " * 2_000_000})
    with pytest.raises(OverLimit, match="max_unpacked_mb"):
        parse_concepts(large, "a.xlsx", ReadingSettings(max_unpacked_mb=1))


@pytest.mark.parametrize(
    "body",
    [
        "<dl>" + entries("<dt>{}<dd>{}"),
        "<dl>" + entries("\n<dt>{}</dt>\n<dd>{}</dd>"),
        entries("<p><b>{}</b> {}"),
        entries("<p><strong>{}:</strong><br>{}"),
        entries("<p><em>{}</em> {}"),
        "<p>" + entries("{} – {}<br>"),
        entries("<h2>A</h2><h3>{}</h3><p>{}"),
        "<ul>" + entries("<li>{}"),
        "<table><tr><th>Key word<th>What it means" + entries("<tr><td><b>{}</b><td>{}"),
    ],
    ids=range(9),
)
def test_a_glossary_on_a_web_page(body):
    around = '<nav><a href="/">Home</a></nav><h1>Glossary</h1><p>Learn these words by Friday.</p>'
    assert parsed(html(around + body)) == CONCEPTS


@pytest.mark.parametrize(("bold", "between"), [(True, " "), (False, "\t"), (False, ": ")])
def test_a_glossary_in_word(bold, between):
    (document := docx.Document()).add_heading("Chemistry")
    document.add_paragraph("Name: ________")
    for term, definition in GLOSSARY.items():
        (line := document.add_paragraph()).add_run(term).bold = bold
        line.add_run(between + definition)
    assert parsed(saved(document)) == CONCEPTS


def test_terms_in_bold_in_open_document_and_markdown():
    bold = '<style name="B" family="text"><text-properties font-weight="bold"/></style>'
    lines = entries('<p><span style-name="B">{}</span> {}</p>')
    assert parsed(zipped({"content.xml": f"<a>{bold}<body>{lines}</body></a>"})) == CONCEPTS
    assert parsed(entries("**{}** {}\n")) == CONCEPTS


def test_an_article_is_no_glossary():
    with pytest.raises(BadInput, match="is no glossary"):
        parsed(html(f"<h2>Shape</h2>{PROSE}<h2>Size</h2>{PROSE}"))
