"""Text that stands in a page's place: error pages, login forms and consent notices."""

import re

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock, words_in
from readladder.crawler.html.metadata import Metadata, title_parts
from readladder.crawler.outcome import Reason
from readladder.text.languages import cue

_FEW_WORDS, _MANY_WORDS = 60, 400

_BEFORE = (
    rf"(({cue('error')}|http|[45]\d\d)\W*)*((the|this|that|requested) )*"
    r"((web ?)?page|file|article|content|document|resource|url)? ?"
)
# A reason, the titles that give it, and the words that give it on a page with few others.
# Only a page that is not found is gone for good: an outage or a challenge must not retire one.
_ERRORS = [
    (reason, re.compile(rf"{_BEFORE}({titles})(\W*(error|[45]\d\d))*\W*"), re.compile(words))
    for reason, titles, words in (
        (
            Reason.SERVER_ERROR,
            r"(internal )?server error|service (temporarily )?unavailable|bad gateway|50[0234]"
            r"|(is )?not available|something went wrong|(down for|under) maintenance",
            r"temporarily unavailable|down for maintenance",
        ),
        (
            Reason.REFUSED,
            r"access denied|forbidden|403|just a moment|attention required",
            r"(enable|turn on) javascript|checking your browser|verify (that )?you are (a )?human",
        ),
        (
            Reason.ERROR_PAGE,
            cue("not_found_title") + "|404|410",
            cue("not_found_text"),
        ),
    )
]
# An article about an error or about logging in uses words that the thing itself does not.
_EXPLAINS = re.compile(r"\bhttp\b(?!:)|" + cue("about_servers"))
_LOGIN_TITLE = re.compile(cue("login_title") + r"\W*")
_LOGIN_TEXT = re.compile(cue("login_text"))
_COOKIES = re.compile(cue("cookies"))
_CONSENT = re.compile(cue("uses_cookies"))
_CONSENT_CUE = re.compile(cue("consent"))


def without_consent(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """Without each notice about cookies, and the blocks around it that go on in its vein."""
    dropped: set[int] = set()
    for place, block in enumerate(blocks):
        if place not in dropped and _asks_consent(block.text):
            dropped.add(place)
            for step in (-1, 1):
                near = place + step
                while 0 <= near < len(blocks) and near not in dropped and _goes_on(blocks[near]):
                    dropped.add(near)
                    near += step
    # So much about cookies is an article on them.
    if words_in([blocks[place] for place in dropped]) > _MANY_WORDS:
        return blocks
    return [block for place, block in enumerate(blocks) if place not in dropped]


def notice_reason(metadata: Metadata, blocks: list[DraftBlock], location: str) -> Reason | None:
    """Why the text is not the page that was asked for, or None if it is."""
    if (words := words_in(blocks)) > _MANY_WORDS:
        return None
    headings = [block.text for block in blocks if block.kind is Kind.HEADING]
    titles = [_lower(title) for title in (*title_parts(metadata.title), *headings[:1])]
    titles = [title for title in titles if len(title) < 80]
    text = _lower(" ".join(block.text for block in blocks))
    few = words < _FEW_WORDS
    if metadata.asks_password:
        wanted_a_file = location.lower().endswith((".pdf", ".docx"))
        if words < _FEW_WORDS / 2 or wanted_a_file or _LOGIN_TEXT.search(text):
            return Reason.LOGIN_PAGE
    if any(map(_LOGIN_TITLE.fullmatch, titles)) and (few or metadata.asks_password):
        return Reason.LOGIN_PAGE
    if few and _LOGIN_TEXT.search(text):
        return Reason.LOGIN_PAGE
    if len(_EXPLAINS.findall(text)) + text.count("404") // 2 >= 3 and words > _FEW_WORDS / 2:
        return None
    titled = (reason for reason, title, _ in _ERRORS if any(map(title.fullmatch, titles)))
    worded = (reason for reason, _, wording in _ERRORS if few and wording.search(text))
    return next(titled, None) or next(worded, None)


def _asks_consent(text: str) -> bool:
    if len(text) > 1200:
        return False
    text = text.lower()
    return bool(_CONSENT.search(text) and _CONSENT_CUE.search(text))


def _goes_on(block: DraftBlock) -> bool:
    text = block.text.lower()
    cues = len(_CONSENT_CUE.findall(text)) + 2 * bool(_COOKIES.search(text))
    return cues > 0 and text.count(" ") < 15 * cues


def _lower(text: str) -> str:
    return text.lower().replace("’", "'")
