"""The closed word classes of English and Swedish, and the nouns that name no concept."""

ENGLISH = {
    "determiner": """a an the each every any some no this these those another its their his her our
        your my whose such many several few both either neither all same other following given
        previous next last above different various certain particular specific additional
        corresponding respective new own original usual typical appropriate relevant actual desired
        resulting remaining nearest wide vast first second third fourth nth ith two three four five
        six seven eight nine ten called""",
    "preposition": """of in on at by for with from into onto about between among through during
        without within under over against across along around after before per via toward towards
        upon near like including using""",
    "auxiliary": "is are was were has have had which where whereas isn't aren't",
    "before_verb": """to we you they he she it i who can cannot may might must shall should will
        would could do does did don't doesn't didn't can't won't let let's not please we'll
        you'll""",
    "other": """and or but nor if then than that as so because since while when whenever until
        unless although though whether how what why whom there here also too very just only even
        still yet already again always never often sometimes now once twice thus hence therefore
        however otherwise moreover furthermore instead rather quite almost well much more most less
        fewer be been being am having doing done me him us them itself themselves yourself himself
        herself one ones none others something anything nothing everything someone anyone everyone
        up down out off below away back together apart upward downward yes etc it's that's there's
        you're we're they're i'm get gets got make makes made take takes use uses used see seen show
        shows shown find found give gives know known need needs want say says said become becomes
        include includes contain contains consider suppose assume note recall write written explain
        describe determine calculate compute identify discuss follows means able due important
        possible necessary useful good better best easy main likely available similar entire enough
        further else perhaps maybe http https www com org html pdf displaystyle frac sqrt cdot
        mathbb mathrm mathbf mathcal ldots cdots infty leq geq vitro vivo situ priori
        dozens hundreds thousands millions billions plenty""",
}

# The furniture of books and sites, which ends no concept.
ENGLISH_FURNITURE = """example exercise figure fig chapter subsection page part step way thing kind
    sort lot case fact result answer question activity lesson introduction summary conclusion
    overview objective memorandum learner student teacher educator friend reader author idea concept
    detail reason purpose goal today beginning remark hint discussion description explanation
    situation attempt link video appendix checkpoint preview topic notion consequence semester
    course majority couple role people monday tuesday wednesday thursday friday saturday sunday
    january february april june july august september october november december"""

# These end concepts ("place value", "standard form"), but are none alone.
ENGLISH_VAGUE = """table section solution problem unit review outcome assessment partner person term
    word name information place time day week month year end side type form amount rest top bottom
    left right middle proof lemma proposition corollary definition statement approach image picture
    diagram text book reference background variety pair bit total order practice work task list item
    instance assumption individual whole least method cause sign condition option difference effect
    benefit ability increase decrease theorem notation property process"""

SWEDISH = {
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

SWEDISH_FURNITURE = """exempel övning uppgift figur tabell kapitel avsnitt sida del steg sätt sak
    slag fall resultat resultatet svar fråga inledning sammanfattning anledning skäl syfte gång slut
    början stället håll länk antal samband möjlighet måndag tisdag onsdag torsdag fredag lördag
    söndag januari februari april maj juni juli augusti september oktober november december"""

SWEDISH_VAGUE = """människa person folk ord namn information plats tid dag vecka månad år året åren
    typ form grund hjälp hand fel bild text bok par procent miljon miljard krona kväll morgon tal"""
