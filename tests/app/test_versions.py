"""What a teacher does with her own files: no version stands in for another, or comes back."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from textwrap import wrap
from threading import Barrier
from zipfile import ZipFile

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX

from readladder.app.commands.pictures import HidePicture
from readladder.app.commands.settings import Share
from readladder.app.originals import sharing
from readladder.core.page import page_key
from readladder.python.api import Domain
from tests.support.commands import add, export_domain, import_domain, refresh, retire
from tests.support.documents import pdf
from tests.support.domains import write_texts
from tests.support.office import ebook, saved, word_file
from tests.support.pictures import GREEN, RED, halves
from tests.support.serving import BEARER, home_at, serving, text_at, tree
from tests.support.teacher import Teacher, pupil


@pytest.fixture
def home(data_folder):
    return home_at(data_folder)


@pytest.fixture
def teacher(home, jobs_in_line):
    with serving(home) as client:
        yield Teacher(client, "class")


@pytest.fixture
def texts(rows):
    """Each on one line, and in letters that any format has."""
    return [" ".join(row["text"].encode("ascii", "ignore").decode().split()) for row in rows]


def found(home, query, domain="class"):
    return [hit.id for hit in Domain(home, domain).search(query).hits]


def hide(teacher, name):
    reply = teacher.post(f"{teacher.base}/change", action="hide", subject=name)
    return teacher.client.get(reply.headers["location"])


@pytest.mark.parametrize("title", ["Quiz", "Quiz: answers"])
def test_a_list_keeps_the_test_when_its_answer_key_comes(title, teacher, home, texts):
    teacher.upload({"quiz.docx": word_file("Quiz", texts[:2])})
    link = teacher.collect(page_key("upload:quiz.docx"), title="Friday")
    report = teacher.upload({"key.docx": word_file(title, [*texts[:2], "Answer: quokka."])})

    def sheet():
        return text_at(pupil(teacher.client, f"{link}/sheet"))

    assert "quokka" not in sheet() and texts[0][:40] in sheet()
    assert "Only here: Answer: quokka." in text_at(report)
    teacher.press(report, "Hide key.docx")
    assert found(home, "quokka") == []
    assert "quokka" not in sheet() and texts[0][:40] in sheet()
    assert [page.id for page in Domain(home, "class").pages()] == ["upload:quiz.docx"]


def test_two_worksheets_with_one_reading_are_both_pages(cli, home, texts, tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    for tier, task in {"Foundation": "Draw an okapi.", "Higher": "Explain the tapir."}.items():
        (folder / f"{tier}.docx").write_bytes(word_file("Worksheet", [*texts[:2], task]))
    said = cli("add", "class", folder).out
    assert [len(found(home, word)) for word in ("okapi", "tapir")] == [1, 1]
    assert all(words in said for words in ("nearly agree", "Draw an okapi.", "readladder hide"))
    assert Domain(home, "class").copies() == []


def quiz(text, answer=None):
    """A Word file, with an answer that changes none of its words."""
    (document := docx.Document()).add_paragraph(text)
    run = document.add_paragraph("A bat is a ").add_run("mammal")
    run.underline, run.bold = answer == "underlined", answer == "bold"
    run.font.highlight_color = WD_COLOR_INDEX.YELLOW if answer == "highlighted" else None
    head, row = document.add_table(2, 3).rows
    for cell, word in zip(head.cells, ("Animal", "Mammal", "Bird"), strict=True):
        cell.text = word
    row.cells[0].text, row.cells[1 if answer == "ticked" else 2].text = "Bat", "x"
    document.add_picture(BytesIO(halves(GREEN if answer == "pictured" else RED)), 900_000)
    return saved(document)


@pytest.mark.parametrize("answer", ["ticked", "underlined", "bold", "highlighted", "pictured"])
def test_files_with_the_same_words_may_be_versions(answer, teacher, home, texts):
    sheet, key = quiz(texts[0]), quiz(texts[0], answer)
    report = teacher.upload({"quiz.docx": sheet, "key.docx": key, "key (1).docx": key})
    assert "The words are the same" in text_at(report)
    assert len(Domain(home, "class").copies()) == 1
    hide(teacher, "key.docx")
    assert found(home, "bat") == ["upload:quiz.docx"]


def test_a_minus_sign_between_letters_is_no_hyphen(home, texts):
    add(home, "class", [{"id": term, "text": f"{texts[0]} Find {term}"} for term in ("x-y", "xy")])
    assert Domain(home, "class").copies() == []


def test_a_copy_is_listed_with_the_page_that_stands_for_it(teacher, cli, home, texts):
    files = {"a.docx": word_file("Notes", texts[:2]), "b.md": "\n\n".join(["# Notes", *texts[:2]])}
    report = teacher.upload(files)
    (copy,) = Domain(home, "class").copies()
    assert [page.id for page in Domain(home, "class").pages()] == [copy.stand_in]
    left, kept = (name.removeprefix("upload:") for name in (copy.id, copy.stand_in))
    assert {left, kept} == set(files)
    for page in (report, teacher.client.get("/d/class/manage/copies")):
        assert f"{left} Readers get {kept}" in text_at(page)
    assert cli("copies", "class", "--json").rows[0]["copies"][0]["stand_in"] == copy.stand_in


@pytest.mark.parametrize("name", ["key.docx", "key.pdf"])
def test_a_hide_takes_the_same_guide_in_other_parts(name, cli, home, tmp_path):
    line = "The answer to question {} of this paper is a quokka."
    answers = [" ".join(line.format(n * 10 + m) for m in range(10)) for n in range(45)]
    drawn = [
        [
            (70, 750 - 140 * (n % 5) - 14 * m, 11, words)
            for n in range(first, first + 5)
            for m, words in enumerate(wrap(answers[n], 80))
        ]
        for first in range(0, 45, 5)
    ]
    (tmp_path / "key.pdf").write_bytes(pdf(drawn, "Guide"))
    (tmp_path / "key.docx").write_bytes(word_file("Guide", answers))
    (tmp_path / "other.txt").write_text("A wombat digs a burrow.")
    assert cli("add", "class", "key.pdf", "key.docx", "other.txt").code == 0
    assert len(Domain(home, "class").source_pages(tmp_path / "key.pdf")) > 1
    assert found(home, "quokka")
    assert cli("hide", "class", name).code == 0
    assert found(home, "quokka") == [] and found(home, "wombat")
    assert cli("hide", "class", name, "--undo").code == 0
    assert found(home, "quokka")


@pytest.mark.parametrize("way", ["by its copy", "uploaded again"])
def test_a_book_with_a_hidden_chapter_cannot_be_downloaded(way, teacher, home, texts):
    answers = f"The wombat wins. {texts[2]}"
    book = ebook("Sums", {"One": texts[0], "Two": texts[1], "Answers": answers})
    files = {"book.epub": book, "answers.html": f"<h1>Answers</h1><p>{answers}</p>"}
    teacher.upload(files if way == "by its copy" else {"book.epub": book}, share="on")

    def downloads():
        keys = (page.key for page in Domain(home, "class").pages())
        return [pupil(teacher.client, f"/d/class/originals/{key}").content for key in keys]

    assert book in downloads()
    hide(teacher, "answers.html" if way == "by its copy" else found(home, "wombat")[0])
    assert book not in downloads()
    teacher.upload({"book (1).epub": book}, **({"share": "on"} if way == "by its copy" else {}))
    assert len(downloads()) == 2 and book not in downloads()
    assert found(home, "wombat") == []


@pytest.mark.parametrize("way", ["retired", "replaced"])
def test_a_file_that_comes_back_needs_new_leave(way, teacher, home, texts):
    teacher.upload({"a.txt": texts[0], "b.txt": texts[1]}, share="on")
    if way == "retired":
        retire(home, "class", ["a.txt"])
    else:
        teacher.upload({"a.txt": texts[2]})
    teacher.upload({"a.txt": texts[0]})
    assert sharing(home, "class") == {"upload:a.txt": False, "upload:b.txt": True}


def test_a_file_with_a_hidden_picture_cannot_be_downloaded(teacher, home, texts):
    teacher.upload({"quiz.docx": (file := quiz(texts[0]))}, share="on")
    key = page_key("upload:quiz.docx")
    (picture,) = tree(teacher.client.get(f"/d/class/pages/{key}")).xpath("//main//img/@src")
    for undo in (False, True):
        HidePicture("class", picture, undo).run(home)
        assert (pupil(teacher.client, f"/d/class/originals/{key}").content == file) == undo


def test_a_book_is_withheld_while_a_near_version_of_a_chapter_is_hidden(teacher, texts):
    book = ebook("Sums", {"One": texts[0], "Answers": texts[1]})
    answers = f"<h1>Answers</h1><p>{texts[1]} That is all for this term.</p>"
    teacher.upload({"book.epub": book, "answers.html": answers}, share="on")
    original = f"/d/class/originals/{page_key('upload:book.epub#0.xhtml')}"
    assert pupil(teacher.client, original).content == book
    assert "Readers still have another version" in text_at(hide(teacher, "answers.html"))
    assert pupil(teacher.client, original).status_code == 404


def test_one_file_of_an_uploaded_folder_is_removed_and_stays_out(teacher, home, texts):
    files = {f"unit/{n}.txt": texts[n] for n in range(3)} | {"unit/key.txt": f"Quokka. {texts[3]}"}
    teacher.upload(files)
    listed = teacher.client.get("/d/class/manage/source", params={"name": "upload:unit"})
    teacher.press(listed, "Remove unit/key.txt")
    assert len([*Domain(home, "class").pages()]) == 3
    assert "you retired it" in text_at(teacher.upload(files))
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    assert "which you retired" in text_at(teacher.upload({"unit.zip": packed.getvalue()}))
    assert found(home, "quokka") == []
    teacher.upload({"key.txt": files["unit/key.txt"]})
    assert found(home, "quokka") == ["upload:key.txt"]


@pytest.mark.parametrize("way", ["renamed and edited", "exported"])
def test_a_retired_file_stays_out_of_its_folder(way, home, rows, tmp_path):
    folder, domain = write_texts(tmp_path / "unit", rows[:3]), "class"
    (key := folder / "answers.txt").write_text(f"Quokka. {rows[3]['text']}")
    add(home, domain, [folder])
    retire(home, domain, [str(key)])
    if way == "exported":
        export_domain(home, domain, tmp_path / "file")
        import_domain(home, tmp_path / "file", domain := "moved")
    else:
        key = key.rename(folder / "answers v2.txt")
        key.write_text(f"{key.read_text()} Done.")
        refresh(home, domain)
    add(home, domain, [folder])
    assert found(home, "quokka", domain) == []
    add(home, domain, [key])
    assert found(home, "quokka", domain) == [str(key)]


def test_two_requests_at_once_to_stop_sharing_both_hold(teacher, home, texts):
    teacher.upload({"a.txt": texts[0], "b.txt": texts[1]})
    names, together = ("upload:a.txt", "upload:b.txt"), Barrier(2)

    def stop(name):
        together.wait()
        return teacher.post("/d/class/manage/share", subject=name, undo="yes").status_code

    with ThreadPoolExecutor(2) as threads:
        for _ in range(20):
            Share("class", names).run(home)
            assert sharing(home, "class") == dict.fromkeys(names, True)
            assert [*threads.map(stop, names)] == [303, 303]
            assert sharing(home, "class") == dict.fromkeys(names, False)


@pytest.mark.parametrize("damage", ["an old job's file", "a job's row", "the whole list"])
def test_a_damaged_job_stops_nothing_and_check_names_it(damage, teacher, cli, home, texts):
    teacher.upload({"a.txt": texts[0], "b.txt": f"Quokka. {texts[1]}"})
    (job,), file = teacher.client.get("/api/jobs", headers=BEARER).json(), "server.sqlite"
    if damage == "an old job's file":
        (folder := home.folder / ".jobs" / (named := "18f6988471e2f7d13a47")).mkdir()
        (folder / "job.json").write_text('{"id": "18f')
    elif damage == "a job's row":
        with closing(sqlite3.connect(home.folder / file)) as db, db:
            db.execute("UPDATE jobs SET record = '{', request = '['")
        named = job["id"]
    else:
        (home.folder / file).write_bytes(b"damaged" * 1000)
        teacher, named = Teacher(teacher.client, "class"), "server.damaged"
    tree(teacher.client.get("/d/class/manage"))
    tree(teacher.client.get("/jobs"))
    tree(hide(teacher, "b.txt"))
    tree(teacher.upload({"c.txt": f"Wombat. {texts[2]}"}))
    assert (found(home, "quokka"), found(home, "wombat")) == ([], ["upload:c.txt"])
    assert named in cli("check", "class").refusal()


def test_the_title_travels_and_can_be_changed(teacher, cli, home, texts):
    teacher.upload({"a.txt": texts[0]}, domain="Year 8 Biology")
    assert cli("export", "year-8-biology", "file").code == 0
    assert cli("import", "file", "--name", "class").code == 0
    assert home.title("class") == "Year 8 Biology"
    teacher.post("/d/class/title", title="Year 9 <Biology>")
    assert "Year 9 <Biology>" in text_at(pupil(teacher.client, "/d/class"), "//title")
    assert cli("title", "class", "Plants").code == 0
    assert (home.title("class"), home.title("year-8-biology")) == ("Plants", "Year 8 Biology")
