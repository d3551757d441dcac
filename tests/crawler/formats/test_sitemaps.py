import gzip

import pytest

from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.sitemaps import Sitemap, parse_sitemap
from tests.support.documents import PROSE, SENTENCES, SETTINGS, html

A, B = "https://a.example/x?p=1&q=2", "https://b.example/Ring_(algebra)"


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("atom.xml", 1, "http://example.org/2003/12/13/atom03"),
        ("feed.rss", 4, "https://www.example.com/blog/post/1"),
        ("sitemap-images.xml", 1, "http://www.example.com/images/some_image_landing_page.html"),
        ("sitemap-links.xml", 3, "http://www.example.com/english/"),
        ("sitemap-news.xml", None, "http://www.example.org/business/article55.html"),
        ("sitemap-with-bom.txt", 2, "http://www.domain.com/page1.html"),
        ("sitemap.ns.xml", 2, "http://www.example.com/1"),
        ("sitemap.txt", 2, "http://www.domain.com/page1.html"),
        ("sitemap.txt.gz", 5, "http://www.example.com/"),
        ("xmlRss_pubDate.xml", None, "http://www.example.com/article_1"),
        ("xmlSitemap.gz", 5, "http://www.example.com/"),
    ],
)
def test_the_standard_cases(data, name, count, first):
    content = (data / "formats" / "sitemaps" / name).read_bytes()
    sitemap = parse_sitemap(content, name, SETTINGS)
    count = count or content.count(b"<url>") + content.count(b"<item>")
    assert (len(sitemap.pages), sitemap.pages[0], sitemap.sitemaps) == (count, first, ())


def test_an_index_lists_sitemaps(data):
    content = (data / "formats" / "sitemaps" / "sitemap.index.xml").read_bytes()
    sitemap = parse_sitemap(content, "index.xml", SETTINGS)
    assert (len(sitemap.sitemaps), sitemap.pages) == (content.count(b"<sitemap>"), ())
    assert sitemap.sitemaps[0] == "https://example.com/sitemap.jss?portalCode=10260&lang=en"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("urls.txt", f"{A}\n{B}"),
        ("urls.txt", f"\r\n  {A} \r\n\r\n# later\r\n{B}\r\n{A}\r\n"),
        ("urls.txt", f"My reading list\n\n1. {A}\n2. Rings: <{B}>\n"),
        ("urls.txt", f"{A}, {B}"),
        ("urls.csv", f'title,url,year\nOne,{A},2020\n"Two, too","{B}",2021\n,,\n'),
        ("urls.csv", f"url;note\n{A};good\n{B};\n"),
        ("map.xml", f"\n<urlset><url><loc> {A} </loc></url><url><loc>{B}</loc></url></urlset>"),
    ],
)
def test_lists_as_people_save_them(name, text, encoding):
    assert parse_sitemap(text.encode(encoding), name, SETTINGS) == Sitemap((A, B))


@pytest.mark.parametrize(
    "text",
    [
        html(f'<a href="{A}">{A}</a>{PROSE}'),
        f"{A}\n\n{' '.join(SENTENCES)}",
        f"Circles\n{SENTENCES[0]}\nSource: {A}",
        f"A circle is round, as {A} shows.",
        "",
    ],
    ids=range(5),
)
def test_a_page_that_names_an_address_is_no_list(text):
    assert parse_sitemap(text.encode(), "page.txt", SETTINGS) is None


def test_entities_are_not_fetched_or_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("hush")
    xml = f'<!DOCTYPE urlset [<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
    xml += "<urlset><url><loc>https://a.example/&s;</loc></url></urlset>"
    assert parse_sitemap(xml.encode(), "map.xml", SETTINGS) == Sitemap(("https://a.example/",))


def test_a_packed_list_that_is_too_large_or_cut_short():
    packed = gzip.compress(f"{A}\n".encode() * 100_000)
    with pytest.raises(OverLimit, match="max_unpacked_mb"):
        parse_sitemap(packed, "map.gz", ReadingSettings(max_unpacked_mb=1))
    with pytest.raises(BadInput, match="cut short"):
        parse_sitemap(packed[:200], "map.gz", SETTINGS)


def test_a_list_packed_in_several_pieces_is_read_whole():
    packed = gzip.compress(f"{A}\n".encode()) + gzip.compress(b"https://example.org/last\n")
    assert parse_sitemap(packed, "map.gz", SETTINGS).pages == (A, "https://example.org/last")
