"""Concept lists with a term a line, among bullets, numbering and a book's page numbers."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from readladder.text.characters import tidy
from readladder.text.identification import language_in
from readladder.text.languages import cue


class Entry(NamedTuple):
    line: int
    names: tuple[str, ...]  # the concept, then its aliases


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


_MARKER = re.compile(
    r"(?:[-*+–—>o] (?:\[[ x]\] )?|[•◦▪‣●○■·\uf0b7] ?|\(?(?:\d+|[a-z]|[ivx]+)\) "
    r"|\d+(?:\.\d+)*[.:] |\d+\.(?=[^\W\d]{2}))"
)
_COUNTER = re.compile(r"(\d+(?:\.\d+)*|[A-Za-z](?=\.))\.? (?:- )?(?=\S)")
_HEADER = re.compile(cue("list_header"))
_HEADER_OR_TERM = re.compile(r"term|name|keyword|word|topic|index|register")
_TITLE = re.compile(cue("list_title"))
_DEFINITION = re.compile(r"(?::| [-–—]|(?<=\w\*\*)) (?=(?:\S+ ){3}|(?:an?|the) )")
_ASIDE = re.compile(r":$|^\W{1,2} ?= ")  # "Rivers:", "* = on the test"
_SHORT_FORM = re.compile(r"(?<=[a-z]) \(([A-Z]{2,6})\)$")
_TOPIC = re.compile(r"^[^,;]*(?::\**| [-–—]) ")

_PAGE = r"(?:pp?\. ?|s\. ?)?\d{1,4}(?: ?(?:--|[-–—]) ?\d{1,4})?(?: ?ff?\.?|[nt]\d?)?"
_PAGE_CELL = re.compile(rf" ?(?:{_PAGE}|[ivx]{{2,6}})\.?")
_LAST_PAGE = re.compile(rf" \(?{_PAGE}\)?$")
_LEADER = re.compile(r"(?:\. ?){3}|…")
# A number after one of these words belongs to the term.
_TAKES_A_NUMBER = re.compile(
    r"\b(?:[a-z]|type|typ|trisomy|monosomy|chromosome|pair|factor|phase|stage|class|grade|group"
    r"|base|omega|carbon|uranium|covid|interleukin|protein|receptor|theorem)$",
    re.IGNORECASE,
)
_LINK_WORD = cue("link_word")


def entries_of(raw: list[str], *, from_table: bool = False) -> list[Entry]:
    lines = _listed(raw)
    language = language_in(line.text for line in lines)
    texts = [_at_see(line.text, language)[0] for line in lines]
    after_commas = sum(_without_pages(text) != text for text in texts)
    spaced = not from_table and _pages_after_spaces(texts)
    if spaced or 4 * after_commas >= len(lines):
        return list(_index_entries(lines, spaced, language))
    if len(lines) == 1 and not from_table and lines[0].text.count(",") > 1:
        return [Entry(lines[0].number, (term.strip(),)) for term in lines[0].text.split(",")]
    has_captions = not from_table and any(line.rstrip().endswith(":") for line in raw)
    return [
        Entry(line.number, _names(term))
        for line in lines
        for term in (_several(line.text) if has_captions else [line.text])
    ]


def _several(text: str) -> list[str]:
    """Under a topic's caption, a line may hold a few terms: "dissolve, fade, wipe"."""
    terms = re.split(", | / ", text)
    return terms if _are_terms(terms) and text[1:].islower() else [text]


def topic_entries(raw: list[str]) -> list[Entry]:
    """The terms of a list with lines such as "Rivers: meander, tributary"; else none.

    A glossary's lines look alike, but few of its meanings are just short terms between commas.
    """
    parted = [(x.number, _TOPIC.split(x.text, maxsplit=1)) for x in _listed(raw)]
    lists = {
        number: [term.strip(' ."') for term in re.split("[,;] ", parts[1]) if term.strip(' ."')]
        for number, parts in parted
        if parts[1:]
    }
    if 2 * sum(map(_are_terms, lists.values())) <= len(lists):
        return []
    return [
        Entry(number, _names(term)) for number, parts in parted for term in lists.get(number, parts)
    ]


def _are_terms(texts: list[str]) -> bool:
    is_term = (x.count(" ") < 3 and ":" not in x and not _PAGE_CELL.fullmatch(x) for x in texts)
    return len(texts) > 1 and all(is_term) and not re.match("(?:an?|the) ", texts[0], re.I)


def _listed(raw: list[str]) -> list[_Line]:
    """The lines that hold terms, without their bullets."""
    lines = _without_title([line for line in _filled(raw) if not line.text.startswith("#")])
    return _without_markers(lines)


def _filled(raw: list[str]) -> Iterator[_Line]:
    for number, line in enumerate(raw, 1):
        if text := tidy(line):
            yield _Line(number, len(line) - len(line.lstrip()), text)


def _without_title(lines: list[_Line]) -> list[_Line]:
    """Without a title or a header above the list, captions that end in a colon, and a key."""
    start = 0
    for place, (line, below) in enumerate(pairwise(lines[:6])):
        text = line.text.lower().strip('"')
        set_apart = below.number > line.number + 1 or (
            bool(_MARKER.match(below.text)) and not _MARKER.match(line.text)
        )
        stands_out = line.text[0].isupper() and below.text[0].islower()
        on_top = place == start
        if (
            (_HEADER.fullmatch(text) and (on_top or text.startswith("concept")))
            or (on_top and _HEADER_OR_TERM.fullmatch(text) and (set_apart or stands_out))
            or (on_top and _TITLE.search(text) and set_apart and not text[-1].isdigit())
            or (on_top and set_apart and below.text.endswith(":"))
            or (on_top and len(below.text) > 2 and not below.text.strip("=-"))
        ):
            start = place + 1
    return [line for line in lines[start:] if not _ASIDE.search(line.text)]


def _without_markers(lines: list[_Line]) -> list[_Line]:
    """Without bullets and numbering. "5 alpha reductase" and "e. coli" are not numbered."""
    counters = [match[1] for line in lines if (match := _COUNTER.match(line.text))]
    counted = len(counters) > max(1, 0.8 * len(lines)) and counters[0][-1] in "01aA"
    counted = counted and len(set(counters)) > len(counters) / 2
    markers = (_MARKER.match(t) or (counted and _COUNTER.match(t)) for _, _, t in lines)
    return [
        line._replace(text=line.text[marker.end() :]) if marker else line
        for line, marker in zip(lines, markers, strict=True)
    ]


def _names(text: str) -> tuple[str, ...]:
    text = _DEFINITION.split(text, maxsplit=1)[0]
    if (leader := _LEADER.search(text)) and (
        text[-1].isdigit() or text.endswith(("..", ". .", "…"))
    ):
        text = text[: leader.start()]
    text = _SHORT_FORM.sub(r"; \1", re.sub(r"^([^*]+[a-z]{2})\*+$", r"\1", text))
    names = (name.strip(" ,") for name in re.split(r"[;|]", text))
    return tuple(_unwrapped(name) for name in names if name)


def _unwrapped(name: str) -> str:
    for opening, closing in ('""', "“”", ("**", "**"), "``"):
        if name.startswith(opening) and name.endswith(closing):
            return name[len(opening) : -len(closing)].strip()
    return name


def _at_see(text: str, language: str | None) -> list[str]:
    see = rf"(?i)(?:[,.;] | \(){cue('see', language)} ({cue('also', language)} )?"
    return re.split(see, text, maxsplit=1)


def _without_pages(text: str) -> str:
    """Without the pages that follow a comma, as in "ring, 12, 40-42"."""
    cells = text.split(",")
    while len(cells) > 1 and _PAGE_CELL.fullmatch(cells[-1]):
        cells.pop()
    return ",".join(cells)


def _stems(texts: Iterable[str]) -> list[str]:
    """What stands before the number, in each text that ends with a space and a number."""
    return [text[: page.start()] for text in texts if (page := _LAST_PAGE.search(text))]


def _pages_after_spaces(texts: list[str]) -> bool:
    """Whether "ring 12" is a term and its page, as "trisomy 21" is not. The whole list decides."""
    texts = [_without_pages(text) for text in texts if len(text) > 1]
    stems = {stem for stem in _stems(texts) if not _TAKES_A_NUMBER.search(stem)}
    return len(stems) >= max(2, 0.6 * len(texts))


def _index_entries(lines: list[_Line], spaced: bool, language: str | None) -> Iterator[Entry]:
    margin = min((line.indent for line in lines), default=0)
    head = ""
    for number, indent, text in lines:
        if len(text) == 1 and text.isupper():
            continue  # the letter above a section
        term, *see = _at_see(text, language)
        term = _without_pages(term)
        names = _names(_LAST_PAGE.sub("", term) if spaced else term)
        if not names or re.match(f"{cue('see', language)} ", names[0].lower()):
            continue
        if see and not see[0]:  # "see" leads to another name, "see also" to another concept
            names = (*_names(_without_pages(see[1]).strip(")."))[:1], *names)
        elif indent > margin and head:
            names = _subentry(head, names[0])
        if indent == margin:
            head = names[-1] if see and not see[0] else names[0]
        yield Entry(number, names)


def _subentry(head: str, term: str) -> tuple[str, ...]:
    """Under "matrix", "inverse" may be "inverse matrix" or "matrix inverse": both count."""
    if head.lower() in term.lower():
        return (term,)
    if re.match(rf"{_LINK_WORD} ", term):
        return (f"{head} {term}",)
    if re.search(rf" {_LINK_WORD}$", term):
        return (f"{term} {head}",)
    return (f"{term} {head}", f"{head} {term}")
