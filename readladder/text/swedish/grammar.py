"""Just enough Swedish to find noun phrases without a tagger."""

from collections.abc import Container

from readladder.text.grammar import Grammar

_WORD_CLASSES = {
    "determiner": """en ett denna detta dessa varje någon något några ingen inget inga sin sitt sina
        din ditt dina min mitt mina vår vårt våra er ert era hans hennes deras dess vilken vilket
        vilka samma annan annat andra följande olika många flera alla all allt båda samtlig samtliga
        sådan sådant sådana viss visst vissa ny nytt nya egen eget egna hela första tredje nästa
        förra sista senaste tidigare motsvarande särskild särskilt särskilda rätt viktig viktigt
        viktiga två tre fyra fem sex sju åtta nio tio kallas""",
    "preposition": """av i på till från med för om vid under över mellan genom mot utan efter före
        hos inom enligt kring bland per via ur åt inför utanför trots""",
    "auxiliary": "är var har hade blir blev som finns",
    "before_verb": """att jag du han hon vi ni man kan ska skall skulle måste vill ville bör får
        kunde kommer kunna behöver brukar""",
    "other": """den det de dem dom och eller men samt så än när där här då nu hur vad vem varför
        eftersom därför innan medan inte ej också även bara endast redan alltid aldrig ofta oftast
        ibland mycket mer mera mest mindre minst lite fler flesta sig mig dig oss honom henne själv
        själva upp ner ned ut in fram bort hem tillbaka igen ju nog väl kanske dock alltså ändå
        sedan sen hittills tillsammans vara varit bli blivit ha haft få fick fått göra gör gjorde
        gjort ta tar tog ge ger gå går gick står se ser säger sa sade säga skriver tycker tror vet
        gäller beroende bra bättre bäst stor stort stora större största helt ganska både dessutom
        istället nej osv etc dvs the and http https www com html pdf displaystyle frac sqrt cdot""",
}


_FURNITURE = """exempel övning uppgift figur tabell kapitel avsnitt sida del steg sätt sak
    slag fall resultat resultatet svar fråga inledning sammanfattning anledning skäl syfte gång slut
    början stället håll länk antal samband möjlighet måndag tisdag onsdag torsdag fredag lördag
    söndag januari februari april maj juni juli augusti september oktober november december"""


_VAGUE = """människa person folk ord namn information plats tid dag vecka månad år året åren
    typ form grund hjälp hand fel bild text bok par procent miljon miljard krona kväll morgon tal"""


class SwedishGrammar(Grammar):
    link = None
    word_classes, furniture_nouns, vague_nouns = _WORD_CLASSES, _FURNITURE, _VAGUE
    naming_words, copulas, articles = "kallas kallad kallade benämns", "är", "en ett"
    _NOUNS = tuple(
        stem + ending
        for stem, plural in {"ning": "ar", "tion": "er", "het": "er", "itet": "er"}.items()
        for ending in ("", "en", plural, f"{plural}na")
    )
    _OTHERS = (
        "lig", "liga", "ligt", "ligare", "iga", "igt", "isk", "iska", "iskt", "aste", "ade", "ades",
        "era", "erar", "erad", "erat", "as", "tad", "ats", "its", "rts", "tts", "ellt",
    )  # fmt: skip
    _DEFINITE = (
        ("orna", "a"), ("arna", ""), ("erna", ""), ("arna", "are"), ("ena", "e"), ("en", ""),
        ("et", ""), ("en", "e"), ("et", "e"), ("an", "a"), ("ön", "ö"),
    )  # fmt: skip

    def is_noun(self, word: str) -> bool | None:
        if word.endswith(self._NOUNS) and len(word) > 6:
            return True
        if self._any_listed(word, "en", "et", "n", "na"):
            return None  # it has a definite form
        is_verb = word.endswith(("ar", "at")) and self._any_listed(word[:-2], "ade")
        is_verb |= word.endswith("er") and self._any_listed(word[:-2], "a")
        is_adjective = self._any_listed(word, "a")  # känd, kända
        return False if is_verb or is_adjective or word.endswith(self._OTHERS) else None

    def is_adverb(self, word: str) -> bool:
        return word.endswith(("ligen", "ingsvis", "tvis"))

    def is_participle(self, word: str) -> bool:
        return word.endswith("ande")

    def can_modify(self, word: str, is_noun: bool) -> bool:
        """Swedish writes its compounds as one word, so only an adjective does."""
        inflected = word.endswith(("s", "ar", "er", "en", "et", "na"))
        inflected &= not word.endswith("bar") or word.endswith("bbar")  # förnybar, but klubbar
        return not (is_noun or inflected or self._any_listed(word, "et"))

    def is_definite(self, word: str) -> bool:
        if word.endswith(("het", "itet")) or self._any_listed(word, "en", "et"):
            return False  # "planet" has "planeten", so it is no definite form itself
        if word.endswith("an"):
            return self._any_listed(word[:-2], "or")  # "gatan" has "gator"; "ansökan" has none
        return word.endswith(("en", "et", "rna", "ena", "ön"))

    def headword(self, word: str, seen: Container[str]) -> str:
        # A compound is too rare to be listed, but its last part isn't.
        splits = (at for at in range(len(word) - 5) if word[at:] in self.usual)
        at = next(splits, 0)
        if not self.is_definite(word):
            return word[:at] + self._singular(word[at:])
        for old, new in self._DEFINITE:
            base = word.removesuffix(old) + new
            known = base in seen or (
                base[at:] in self.usual and self.is_noun(base[at:]) is not False
            )
            if word.endswith(old) and len(base) > 2 and known:
                return base
        return word

    def _singular(self, word: str) -> str:
        """The plural "åtgärder" has "åtgärd" and "åtgärden". "Order" is none: it has "ordern"."""
        is_plural = word.endswith(("ar", "er")) and not self._any_listed(word, "n", "en", "et")
        base = word[:-2]
        return base if is_plural and base in self.usual and self._any_listed(base, "en") else word

    def _any_listed(self, stem: str, *endings: str) -> bool:
        return any(stem + ending in self.usual for ending in endings)
