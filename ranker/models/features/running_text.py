"""What the classifiers read of a page."""

import re

from readladder.core.page import Page
from readladder.text.prose import Prose, prose_from, prose_of
from readladder.text.sentences import STOP

_WHOLE = re.compile(rf"(?:{STOP}|\. ?\\\))$")


def running_text(page: Page, language: str) -> Prose:
    return whole_sentences(prose_of(page, language))


def whole_sentences(prose: Prose) -> Prose:
    """The sentences that end as sentences do, unless the text is mostly fragments.

    Captions, stray headings and bullets tell who published a text, not how hard it is, and a
    classifier would learn the publisher from them.
    """
    whole = [n for n, sentence in enumerate(prose.sentences) if _WHOLE.search(sentence[-40:])]
    words = sum(len(prose.sentence_words[n]) for n in whole)
    if words == len(prose.words) or 2 * words < len(prose.words):
        return prose
    return prose_from((prose.sentences[n] for n in whole), prose.language)
