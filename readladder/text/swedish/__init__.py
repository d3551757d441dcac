"""Swedish."""

from readladder.text.language import Cues, Language
from readladder.text.swedish.grammar import SwedishGrammar
from readladder.text.swedish.tagset import TAGSET


def _syllables(word: str) -> int:
    """Every vowel is a syllable."""
    return max(1, sum(map(word.count, "aeiouyåäöéü")))


SWEDISH = Language(
    code="sv",
    name="Swedish",
    snowball="swedish",
    own_letters="åäö",  # får is not far
    respelt_letters={"æ": "ä", "ø": "ö"},
    regular=str,
    uninflected=None,
    syllables=_syllables,
    function_words="och att det som är på för av med till inte har ett om han hon jag vi kan från "
    "eller när också ska var sig så efter hur vad många mycket finns vara blir deras detta",
    months="jan feb mar apr maj jun jul aug sep okt nov dec",
    abbreviations="bl.a ca d.v.s dr dvs e.kr el exkl f.d f.kr fig fr.o.m inkl jfr kap kl nr p.g.a "
    "pga prof resp s s.k sid st t.ex t.o.m tel",
    sentence_openers="Det Den Men",
    grammar=SwedishGrammar,
    tagset=TAGSET,
    formulas=("lix", "ovix"),
    wikis=("https://sv.wikipedia.org/w/api.php", "https://sv.wikibooks.org/w/api.php"),
    cues=Cues(
        see_also=r"se (även|också)|externa länkar|vidare läsning|läs (mer|också|även)"
        r"|relaterade \w+|innehåll(sförteckning)?",
        references="referenser|käll(or|förteckning)|fotnoter|noter|litteratur(förteckning)?",
        comments=r"(\d+ |läsar)kommentarer",
        error="fel",
        not_found_title="sidan (kunde inte hittas|hittades inte|finns inte|kan inte hittas)",
        not_found_text="sidan du söker",
        about_servers=r"statuskod|\bservern",
        login_title="(logga in|inloggning)( (via|för|till) .{1,50})?",
        login_text="logga in för att",
        cookies="kakor",
        uses_cookies=r"\b(vi|webbplats(en)?)\b[^.]{0,60}\banvänder\b[^.]{0,60}\b(cookies|kakor)\b",
        consent="godkänn|samtyck|upplevelse|integritet|inställningar",
        untitled=r"namnlös\w*|dokument",
        page_number="sida",
        page_count="av",
        lead_in="att|är|och|eller",
        list_header="begrepp",
        list_title="begrepp|ordlista",
        see="se",
        also="även",
        link_word="av|för|och",
        concept_columns=("begrepp", "termer", "nyckelord", "namn", "ord", "ämne"),
        alias_column="synonymer|förkortning(ar)?",
        other_column="nr|nivå|sid(a|or)|förklaring|kategori|kapitel",
        total_row="Totalt",
    ),
)
