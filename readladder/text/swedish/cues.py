"""What Swedish pages and lists call their own parts."""

from readladder.text.cues import Cues
from readladder.text.swedish.defining import DEFINING

CUES = Cues(
    see_also="se (även|också)",
    further_reading=r"externa länkar|vidare läsning|läs (mer|också|även)"
    r"|relaterade \w+|innehåll(sförteckning)?",
    references="referenser|käll(or|förteckning)|fotnoter|noter|litteratur(förteckning)?",
    comments=r"(\d+ |läsar)?kommentarer",
    commenter=r"\b(skriver|skrev|säger):|^svara\b|\bsedan$|\btack\b|\bjag\b|din (e-post|kommentar)",
    error="fel",
    not_found_title="sidan (kunde inte hittas|hittades inte|finns inte|kan inte hittas)",
    not_found_text="sidan du söker",
    about_servers=r"statuskod|\bservern",
    login_title="(logga in|inloggning)( (via|för|till) .{1,50})?",
    login_text="logga in för att",
    cookies="kakor",
    uses_cookies=r"\b(vi|webbplats(en)?)\b[^.]{0,60}\banvänder\b[^.]{0,60}\b(cookies|kakor)\b",
    consent="godkänn|samtyck|upplevelse|integritet|inställningar",
    untitled=r"namnlös\w*|dokument|powerpoint-presentation|bild|ingen bildrubrik",
    page_number="sida",
    page_count="av",
    conjunction="och|eller",
    hyphenated=r"icke-\w+",
    division="kapitel|del|avsnitt|bilaga",
    lead_in="att|är|och|eller",
    ordinal=r"\d(\^:|:\^)[ae]$",
    list_header="(?:(?:viktiga|centrala|nya) |nyckel|ämnes)?begrepp"
    "|(?:viktiga |nya |nyckel|ämnes)ord|ord och begrepp|(?:ord|begrepps)lista|glosor",
    list_title="begrepp|ordlista",
    see="se",
    also="även",
    link_word="av|för|och",
    concept_columns=("begrepp", "termer", "nyckelord", "namn", "ord", "ämne"),
    alias_column="synonymer|förkortning(ar)?",
    other_column="nr|nivå|sid(a|or)|förklaring|betydelse|exempel|kategori|kapitel",
    total_row="Totalt",
    topic="tema|vecka|område|årskurs|modul|termin|lista",
    defining=DEFINING,
)
