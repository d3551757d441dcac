"""Which words are not what the page shows, since a font doesn't say what its codes mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from readladder.crawler.formats.pdf.words import Word
from readladder.text.frequency import common_frequencies

_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tti", "tf", "Th")
_NO_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
# What may stand where a ligature was: anything that is no letter of a Western language.
_AMONG_LETTERS = re.compile(
    r"([A-Za-z]*)([^A-Za-z\xc0-\u017f\u0370-\u1fff'’-]|(?<=[a-z])[A-Z])([a-z]*)"
)
_PUNCTUATION = ".,;:!?()[]\"“”‘’'"
_ON_ANY_KEYBOARD = re.compile(r"[A-Za-z0-9.,;:!?()'+=/%-]")
_SAMPLE = 12  # words, below which a font's text says nothing of it
_KNOWN = 0.3  # of the words, in any text of a language


def mark_unsure(words: list[Word]) -> None:
    """Mend the ligatures that the words around them prove, and mark whatever else is in doubt."""
    by_font = defaultdict[str, list[Word]](list)
    for word in words:
        by_font[word.font].append(word)
    for own in by_font.values():
        _mend_ligatures(own)
        texts = [word.text for word in own]
        garbled = not own[0].fixed and _is_garbled(texts)
        # Old bitmap fonts name none of their letters, but have them at their usual codes.
        codes = [word.unmapped for word in own if word.unmapped]
        spelt = _LETTERS.findall(" ".join(codes))
        usual = 2 * len(spelt) > len(codes) and _share_known(spelt) > _KNOWN
        for word in own:
            unmapped = _ON_ANY_KEYBOARD.sub("", word.unmapped) if usual else word.unmapped
            word.unsure |= garbled or bool(unmapped or _NO_CHARACTER.search(word.text))
    _name_bullets(words)


def _is_garbled(texts: list[str]) -> bool:
    """Whether the text is no language's, and no table of numbers or formula either."""
    long = [text for text in texts if len(text) > 3 and sum(map(str.isdigit, text)) < len(text) / 2]
    whole = "".join(long)
    if len(whole) < 5 * _SAMPLE:
        return False
    words = _LETTERS.findall(" ".join(texts))
    if sum(map(len, words)) < len(whole) / 4:  # Signs stand for its letters, and for its spaces.
        return sum(each.isascii() for each in whole) > len(whole) / 2 and len(whole) > 4 * len(
            texts
        )
    return len(set(words)) >= _SAMPLE and not _is_spoken(words) and _share_known(words) < _KNOWN


def _share_known(words: list[str]) -> float:
    """The share of words that English has, or else the language that they most look like."""
    words = [word.lower() for word in words]
    share = sum(word in common_frequencies("en") for word in words) / (len(words) or 1)
    if share > 2 * _KNOWN or len(words) < _SAMPLE:
        return share
    known = _vocabulary(words)
    return max(share, sum(word in known for word in words) / len(words))


def _vocabulary(words: list[str]) -> Mapping[str, float]:
    import py3langid
    from wordfreq import available_languages

    language = py3langid.classify(" ".join(words[:300]))[0]
    return common_frequencies(language if language in available_languages("small") else "en")


def _is_spoken(words: list[str]) -> bool:
    """Whether they can be pronounced, as Latin, names and languages with no word list can."""
    latin = [word for word in words if max(word) < "\u0250"]
    odd = (
        re.search(r"[b-df-hj-np-tv-xz]{4}|[a-z][A-Z]|^[^aeiouyA-Z\xc0-\u024f]+$", e) for e in latin
    )
    return sum(map(bool, odd)) < len(words) / 3


def _mend_ligatures(words: list[Word]) -> None:
    """A sign is a ligature if one reading of it makes words of nearly all that it stands in."""
    holders = defaultdict[str, list[tuple[Word, str, str]]](list)
    for word in words:
        bare = word.text.strip(_PUNCTUATION)
        found = (
            None
            if bare.isascii() and bare.islower() and bare.isalpha()
            else _AMONG_LETTERS.fullmatch(bare)
        )
        # A plain digit or sign at a word's edge is its own: "3rd", "vitamin1".
        within = found and (all(found.group(1, 3)) or not found[2].isascii() or word.unmapped)
        if found and within and len(bare) > 2:
            holders[found[2]].append((word, found[1], found[3]))
    for sign, held in holders.items():
        broken = {(before.lower(), after) for _, before, after in held}
        is_plain = sign.isascii() and sign.isprintable() and not held[0][0].unmapped
        if len(broken) < 2 and (
            is_plain or not (sign.isalpha() or held[0][0].unmapped or _NO_CHARACTER.match(sign))
        ):
            continue
        known = common_frequencies("en")
        votes = Counter(
            each for each in _LIGATURES for a, b in broken if f"{a}{each.lower()}{b}" in known
        ).most_common(2)
        counts = [*(count for _, count in votes), 0, 0]
        for word, before, after in held if counts[0] > 2 * len(broken) / 3 else ():
            if counts[0] == counts[1]:
                word.unsure = True
                continue
            ligature, at = votes[0][0], word.text.index(before + sign + after) + len(before)
            word.text = word.text[:at] + ligature + word.text[at + 1 :]
            word.starts[at : at + 1] *= len(ligature)
            word.unmapped = word.unmapped.replace(sign, "")


def _name_bullets(words: list[Word]) -> None:
    """An unknown sign that opens several lines of words is a bullet, whatever it looks like."""
    opening = defaultdict[str, list[Word]](list)
    for before, word, after in zip([None, *words], words, words[1:], strict=False):
        first = not before or abs(before.baseline - word.baseline) > word.size / 2
        if word.unsure and len(word.text) == 1 and first and after.text[:2].isalpha():
            opening[word.text].append(word)
    for sign, own in opening.items():
        for word in own if own[1:] or "\uf000" < sign < "\uf100" else ():
            word.text, word.unsure = "•", False
