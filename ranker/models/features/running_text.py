"""What the classifiers read of a page."""

from readladder.text.prose import Prose, prose_from
from readladder.text.sentences import has_full_stop


def whole_sentences(prose: Prose) -> Prose:
    """The sentences that end as sentences do, unless the text is mostly fragments.

    Captions, stray headings and bullets tell who published a text, not how hard it is, and a
    classifier would learn the publisher from them.
    """
    whole = [n for n, sentence in enumerate(prose.sentences) if has_full_stop(sentence)]
    words = sum(len(prose.sentence_words[n]) for n in whole)
    if words == len(prose.words) or 2 * words < len(prose.words):
        return prose
    return prose_from((prose.sentences[n] for n in whole), prose.language)
