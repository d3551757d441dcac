import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.crawler.urls import (
    credentials_by_origin,
    is_fetchable,
    normalise,
    public_url,
    site_of,
)


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        (" HTTP://Example.ORG.:80\n", "http://example.org/"),
        ("https://example.org:443/a/./b/../c#top", "https://example.org/a/c"),
        ("https://example.org:8443/a/b/..", "https://example.org:8443/a/"),
        ("http://example.org/ring?utm_source=x&fbclid=1", "http://example.org/ring"),
        ("http://example.org/?b=2&utm_medium=y&a=1", "http://example.org/?b=2&a=1"),
        ("http://example.org/%7eann/%c3%a5%2f", "http://example.org/~ann/%C3%A5%2F"),
        ("http://example.org/å b/100%", "http://example.org/%C3%A5%20b/100%25"),
        ("http://example.org/Ring_(mathematics)", "http://example.org/Ring_(mathematics)"),
        ("http://example.org/a;jsessionid=1F?x=1", "http://example.org/a?x=1"),
        ("http://räksmörgås.example/", "http://xn--rksmrgs-5wao1o.example/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
        ("http://ann:secret@example.org/@ann", "http://example.org/@ann"),
    ],
)
def test_spellings_of_a_url_become_one(written, normal):
    assert normalise(written) == normal


@pytest.mark.parametrize(
    "text",
    [
        "",
        "example.org",
        "file:///etc/hosts",
        "http://",
        "http://a b/",
        "http://a:port/",
        "http://[",
    ],
)
def test_what_is_no_web_address_is_not_fetchable(text):
    assert not is_fetchable(text)


@pytest.mark.parametrize(
    "url", ["http://ann:se/cret@host/", "ftp://ann:secret@host/", "ann:secret@host", "http://a:s@["]
)
def test_a_malformed_url_loses_its_credentials_too(url):
    assert "ann" not in normalise(url) and "@" not in normalise(url)


def test_credentials_belong_to_one_origin():
    urls = ["https://ann:p%40ss@Example.org/a", "https://other.example/"]
    assert credentials_by_origin(urls) == {"https://example.org": ("ann", "p@ss")}


@pytest.mark.parametrize("text", ["Example.org", "*.example.org", "https://example.org:81/a"])
def test_a_host_may_be_typed_or_pasted(text):
    assert site_of(text) == "example.org"


@given(st.text() | st.text("/.%2eE?&#;@:a =[]").map("http://host/".__add__))
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


@pytest.mark.parametrize(
    ("written", "public"),
    [
        ("https://ann:pw@example.org/A#top", "https://example.org/A#top"),
        ("https://ann:p/w#@@example.org/a", "https://example.org/a"),
        ("FTP://ann:pw@example.org/a", "FTP://example.org/a"),
        ("ann:pw@example.org/a", "example.org/a"),
        ("https://example.org/a?user=ann&Password=pw", "https://example.org/a?user=ann"),
        ("https://example.org:8080/@ann/a?b=c@d", "https://example.org:8080/@ann/a?b=c@d"),
        ("https://example.org/wiki/Talk:A@B", "https://example.org/wiki/Talk:A@B"),
        ("doi:10.1000/1", "doi:10.1000/1"),
        (" FILE://server/share/a.pdf", None),
        ("C:\\Users\\ann\\a.pdf", None),
        ("/home/ann/a.pdf", None),
        ("../ann/a.pdf", None),
        ("view-source:file:///home/ann/a.html", None),
        ("https://example.org/a?pass=pw&passage=2", "https://example.org/a?passage=2"),
    ],
)
def test_an_address_for_readers_has_no_password_and_is_no_local_path(written, public):
    assert public_url(written) == public
