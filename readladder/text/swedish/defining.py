"""How Swedish texts introduce a term."""

from readladder.text.cues import Defining

_OFTEN = r"(?:(?:också|även|ofta|ibland|vanligen|då) )?"

DEFINING = Defining(
    article="begreppet|termen|ordet|en|ett|den|det|de",
    definite="den|det|denna|detta",
    any="en|ett|två",
    ends_term="kallas kallad kallat kallade betyder innebär definieras består uppstår mellan menas",
    link="av|för|mellan|till|hos",
    alias=rf"eller|{_OFTEN}kalla(?:d|t|de)",
    asks="(?:vad (?:är|betyder|innebär|menas med)|definiera|förklara) (.+)|(.+) betydelse",
    asks_number=r"(?:när|hur (?:många|mycket|länge|lång|gammal|ofta)|vilket år)",
    copula="är",
    are="är",
    means="menas|betyder|innebär|definieras som|syftar på"
    "|är (?:ett|en) (?:namn|ord|term|benämning)",
    is_a=r"är (?:en|ett|den|det|de|när|något)|är(?= (?:\w+ ){1,3}(?:som|med)\b)",
    describes="(?:uppstår|sker|inträffar) när|beskriver|mäter|anger",
    made_of="består av",
    narrows="som|där|när|av|med|vars|för|mellan",
    comments=r"viktig\w*|vanlig\w*|exempel|mycket|mest|mer|bra|bäst\w*|enda|samma|första|andra"
    r"|annan|annat|också|inte|största|problem|del",
    glosses="en|ett|det vill säga|alltså|som är (?:en|ett)",
    verb=r"(?<=att )\w+|bildar|innehåller",
    ranks="tredje|fjärde|sista|främsta",
    relative="som|där|vars",
    finite="är|var|har|hade|kan|ska|måste",
    in_hand="detta|denna|dessa|här",
    instance="som till exempel|såsom",
    empty="kallas kallar kallad kallat kallade benämns sägs också även ofta ibland vanligen",
    word_itself="termen |ordet ",
    reminds=r"kom ihåg att|notera att|med(?=(?: \w+){1,3} menas)",
    joins="och|medan",
    setting="i|på|vid|för|med|under|efter|före|om|när|hos",
    is_called=rf"(?:kallas|benämns) {_OFTEN}(?:för )?|kallar (?:vi|man) {_OFTEN}(?:för )?"
    "|sägs vara",
    active="kallar ",
    called="så kalla(?:d|t|de)",
    condition="om|när",
    only_if="om",
    both_ways="och endast om",
    on="på|i|över|med",
    points_back="det|den|de|detta|denna|dessa|sådan|sådant|sådana|han|hon|här|då",
    points_away=r"\b(?:figuren|figur \d|bilden|tabellen|ovan|nedan|följande|kapit\w+)\b",
    see="(?:se )?(?:figur|bild|tabell|kapitel)",
    personal="vi|du",
    argues=r"\b(?:låt|antag|vår|min)\b",
    follows_on="så|alltså|därför|men|och|eller|eftersom|till exempel",
    hole=r"\b(?:i|[Ss]e|som|från|och|eller|att|ett|där)[.,;)](?!\w)|\b(?:i|av|om) (?:är|visar)\b",
    introduces="introduktion till|vad är|definition av",
    sets_work="beräkna|lös|bestäm|visa|förklara|beskriv|diskutera|rita|skriv|ange|förenkla|jämför",
    task="läs|titta",
    defines="definiera",
    glossary_heading="ordlista|(?:viktiga )?begrepp|nyckelord|definition(?:er)?|betydelse"
    "|förklaring",
    exercise_heading=r"\b(?:övning\w*|uppgift\w*|frågor|läxa|prov|facit)\b",
    example_heading=r"^(?:[\d.]+ )?(?:exempel|lösning)\b(?! på)",
    teaching_heading=r"\b(?:lärarhandledning|till läraren|lektionsplan\w*|lärandemål)\b",
    misleads=r"\b(?:sant eller falskt|rätt eller fel|missuppfattning\w*|myter om)\b|^myt:",
    summary_heading=r"\b(?:repetition|sammanfattning|ordlista)\b",
)
