"""Alphabetical order, which is not the order of the characters' numbers in any language."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

# Each group is a letter, then those that follow it as letters of their own, as Unicode's CLDR has
# them. "=" joins two that sort as one. Any other mark on a letter only breaks a tie.
_SWEDISH, _DANISH = "z,å,ä=æ,ö=ø", "z,æ=ä,ø=ö,å=aa"
_CROATIAN = "c,č,ć d,dž,đ l,lj n,nj s,š z,ž"
_OWN_LETTERS = {
    "ar": "ب,ة", "bs": _CROATIAN, "cs": "c,č h,ch r,ř s,š z,ž", "da": _DANISH, "es": "n,ñ",
    "fa": "ء,آ ب,پ ج,چ ز,ژ ق,ک=ك,گ ن,و,ه,ی=ي", "fi": _SWEDISH, "hr": _CROATIAN,
    "hu": "c,cs d,dz,dzs g,gy l,ly n,ny o,ö=ő s,sz t,ty u,ü=ű z,zs", "lt": "c,č i=y s,š z,ž",
    "nb": _DANISH, "pl": "a,ą c,ć e,ę l,ł n,ń o,ó s,ś z,ź,ż", "ro": "a,ă,â i,î s,ș=ş t,ț=ţ",
    "ru": "и,й", "sr": f"{_CROATIAN} д,ђ и,ј л,љ н,њ т,ћ ч,џ", "sv": _SWEDISH,
    "tr": "c,ç g,ğ h,ı o,ö s,ş u,ü",
}  # fmt: skip
_SPELT_OUT = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_LAST = 0x10FF00  # and on: characters that come after every letter


@cache
def alphabetical(language: str) -> Callable[[str], tuple[str, str]]:
    """The key that sorts texts by this language's alphabet, in any letter case."""
    places = dict(_SPELT_OUT)
    for group in _OWN_LETTERS.get(language, "").split():
        for rank, same in enumerate(group.split(",")):
            places |= dict.fromkeys(same.split("="), group[0] + (chr(_LAST + rank) if rank else ""))
    letter = re.compile("|".join(sorted(places, key=len, reverse=True)))
    capitals = str.maketrans("Iİ", "ıi") if language == "tr" else {}

    def key(text: str) -> tuple[str, str]:
        small = unicodedata.normalize("NFC", text).translate(capitals).casefold()
        placed = unicodedata.normalize("NFKD", letter.sub(lambda found: places[found[0]], small))
        return "".join(each for each in placed if not unicodedata.combining(each)), small

    return key
