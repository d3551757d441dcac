import pytest

from readladder.crawler.outcome import Reason
from tests.support.documents import PROSE, SENTENCES, html, in_site, read, texts

CONSENT = (
    "<div><h2>Your privacy</h2><p>We use cookies to give you the best experience on our site. "
    "Some of them are needed for the site to work, and others help us to see how it is used.</p>"
    "<p>Our partners may show you ads. You can accept all of them, or change your settings at "
    "any time. Read our cookie policy to learn more.</p><button>Accept</button></div>"
)
FORM = '<form><label>Name</label><input name="u"><input type="Password"></form>'
ABOUT_404 = (
    "<p>The HTTP 404 status code tells a client that the server has no such resource. The message "
    "is often shown as Page not found. Links that lead to a 404 are called broken, and a site "
    "that has moved a page should send a redirect in its place.</p>"
)


@pytest.mark.parametrize("setting", [html, in_site])
def test_a_consent_notice_never_becomes_the_page(setting):
    assert texts(setting(CONSENT + PROSE)) == SENTENCES
    assert read(setting(CONSENT)).outcome.reason is Reason.CONSENT_NOTICE


def test_a_text_about_cookies_is_kept():
    lesson = "We use cookies to teach fractions, since they are easy to break in half."
    assert lesson in texts(html(f"<p>{lesson}</p>{PROSE}"))


@pytest.mark.parametrize(
    ("title", "body", "reason"),
    [
        ("Page not found", "<p>Try the search box.</p>", Reason.ERROR_PAGE),
        ("404 Not Found | School", PROSE, Reason.ERROR_PAGE),
        ("School", f"<h1>Oops! That page can’t be found.</h1>{PROSE}", Reason.ERROR_PAGE),
        ("School", "<p>Sorry, the page you are looking for has moved.</p>", Reason.ERROR_PAGE),
        ("Sidan kunde inte hittas", "<p>Försök igen.</p>", Reason.ERROR_PAGE),
        ("Just a moment...", "<p>Checking your browser.</p>", Reason.REFUSED),
        ("403 Forbidden", "<p>No entry.</p>", Reason.REFUSED),
        ("503 Service Unavailable", "<p>The page you requested is down.</p>", Reason.SERVER_ERROR),
        ("Sign in - Journal", FORM + PROSE, Reason.LOGIN_PAGE),
        ("Journal", FORM, Reason.LOGIN_PAGE),
        ("Journal", "<p>Please log in to read this article.</p>", Reason.LOGIN_PAGE),
        ("App", "<script>draw()</script>", Reason.NO_TEXT),
        ("HTTP 404", ABOUT_404, Reason.STORED),
        ("404 Not Found - HTTP", ABOUT_404, Reason.STORED),
        ("Error", PROSE, Reason.STORED),
        ("Circles", FORM + PROSE, Reason.STORED),
    ],
)
def test_what_stands_in_a_pages_place_is_skipped_with_its_reason(title, body, reason):
    assert read(html(body, title)).outcome.reason is reason


def test_a_login_page_at_a_pdfs_address():
    reading = read(html(FORM + PROSE), "https://journal.example/paper.pdf", "application/pdf")
    assert reading.outcome.reason is Reason.LOGIN_PAGE


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("ROBOTS", "NoIndex, follow", Reason.NOINDEX),
        ("readladder", "noindex", Reason.NOINDEX),
        ("otherbot", "noindex", Reason.STORED),
        ("robots", "max-image-preview: none", Reason.STORED),
    ],
)
def test_noindex_skips_the_page_and_keeps_its_links(name, content, reason):
    reading = read(
        html(f'{PROSE}<a href="/a">a</a>', head=f'<meta name={name} content="{content}">')
    )
    assert (reading.outcome.reason, reading.links) == (reason, ("https://school.example/a",))
