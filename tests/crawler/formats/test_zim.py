import sys

import pytest

from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import read_document
from readladder.crawler.formats.files import checked_source
from readladder.crawler.formats.zim import Zim, documents_in
from tests.support.fetching import article
from tests.support.zims import zim_file

SETTINGS = ReadingSettings()
CREDIT = (
    '<div>Denna artikel kommer från <a href="https://wiki.test/wiki/Ring?oldid=7">Wiki</a>, under '
    '<a href="https://creativecommons.org/licenses/by-sa/4.0/">en fri licens</a>.</div></article>'
)


def pages_of(path):
    readings = (read_document(each, SETTINGS) for each in documents_in(path, SETTINGS))
    return {page.id: page for reading in readings for page in reading.pages}


def test_each_article_is_one_page_with_its_credit_and_nothing_else_is(tmp_path):
    entries = {
        "Ring": article("Ring", "brödbit").replace("</article>", CREDIT),
        "Why?_A@B": article("Why"),
        "Part": '<html><meta http-equiv="refresh" content="0;URL=Ring#x" /><a>Part</a></html>',
        "style.css": ("text/css", "p { color: red }"),
    }
    file = zim_file(tmp_path / "a.zim", entries, redirects={"Annulus": "Ring"}, License="CC BY 3.0")
    pages = pages_of(file)
    assert {key: (page.url, page.licence, page.source) for key, page in pages.items()} == {
        "zim:school/Ring": ("https://wiki.test/wiki/Ring", "CC BY-SA 4.0", "School wiki"),
        "zim:school/Why%3F_A%40B": (None, "CC BY 3.0", "School wiki"),
    }
    assert "brödbit" in pages["zim:school/Ring"].text
    assert "Denna" not in pages["zim:school/Ring"].text and str(tmp_path) not in repr(pages)


def test_a_crawled_sites_paths_are_its_addresses(tmp_path):
    file = zim_file(tmp_path / "a.zim", {"site.test/ring": article("Ring")}, Scraper="warc2zim 2.1")
    assert [page.url for page in pages_of(file).values()] == ["https://site.test/ring"]


def test_a_real_archive_with_no_index_is_read_and_searched_by_title(data):
    pytest.importorskip("libzim")
    zim = Zim.open(data / "formats/zim/ray-charles.zim")
    assert zim.page_count == len(list(zim.addresses())) == 85
    address = zim.titled("raymond charles robinson")
    assert address.endswith("/Ray_Charles.html") and zim.search("ray charles", 3)[0] == address
    assert zim.search("ra", 3) == zim.search("", 3) == []
    (page,) = read_document(zim.document(address, 10**6), SETTINGS).pages
    assert (page.title, page.source, page.licence) == ("Ray Charles", "Wikipedia", "CC BY-SA 3.0")
    assert page.url == "http://en.wikipedia.org/wiki/Ray_Charles"
    assert "issued from" not in page.text and "Georgia on My Mind" in page.text


def test_an_archive_that_cannot_be_added_gets_one_line(tmp_path, monkeypatch):
    file = zim_file(tmp_path / "a.zim", {name: article(name) for name in "AB"}, indexed=False)
    with pytest.raises(OverLimit, match=r"2 pages.*seed a domain"):
        checked_source(file, ReadingSettings(max_zim_pages=1))
    for broken in (file.read_bytes()[:-500], b"<html>Not found</html>", b""):
        (tmp_path / "b.zim").write_bytes(broken)
        with pytest.raises(BadInput, match="download it again"):
            checked_source(tmp_path / "b.zim", SETTINGS)
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    with pytest.raises(BadInput, match=r"\.\[zim\]"):
        checked_source(file, SETTINGS)
