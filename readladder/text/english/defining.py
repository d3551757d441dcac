"""How English texts introduce a term."""

from readladder.text.cues import Defining

_WORDS = {
    "a": "a an any",
    "the": "the",
    "its": "its their his her",
    "of": "of",
    "for": "for between",
    "in": "in on at",
    "to": "to",
    "by": "by",
    "with": "with without",
    "from": """from into onto about among through during within under over against across along
        around after before per via toward towards upon than until up out""",
    "as": "as",
    "like": "like unlike including include includes",
    "is": "is",
    "are": "are",
    "was": "was were had did became",
    "be": "be been being become becomes",
    "can": "can may",
    "will": "will would should must could might do does shall",
    "has": "has have contain contains",
    "called": "called termed named dubbed so-called",
    "call": "call calls say",
    "known": "known referred said",
    "defined": "define defines defined definition",
    "means": "means meaning refers refer denotes denote",
    "term": "term word phrase",
    "describes": """describes describe measures states represents involves involve tells holds
        argues explains says""",
    "occurs": "occurs occur happens happen arises exists results take takes",
    "consists": "consists consist composed made comprises formed caused used",
    "that": "that",
    "which": "which who whose where whereby wherein",
    "when": "when whenever",
    "what": "what how whether why anything something",
    "if": "if iff provided",
    "or": "or",
    "and": "and",
    "while": "while whereas",
    "but": """but however thus hence therefore because although though since so then yet instead
        rather indeed moreover furthermore finally again still""",
    "not": "not no never cannot nor isn't aren't don't doesn't",
    "often": "often usually commonly sometimes generally typically collectively simply just",
    "also": "also",
    "this": "this these those such",
    "it": "it they he she them it's itself",
    "there": "there here now today",
    "we": "we our us i my let",
    "you": "you your",
    "very": "very most more less least only too much quite really always well",
    "one": "one",
    "many": "many some all both each every several few two three four either",
    "other": "other another same next last previous",
    # Content words, which may also be part of a term
    "first": "first second third final new different similar",
    "praise": """important key good great best better useful crucial critical vital essential
        significant major main common popular powerful interesting necessary easy difficult big
        excellent central fundamental serious problem reason leading
        basis result opposite source""",
    "example": "example examples instance case",
    "kind": """type kind form class process set group collection number amount measure study system
        method way ability state condition structure substance device idea belief theory practice
        ratio rate difference sum unit part region area person people movement change""",
}

DEFINING = Defining(
    words=_WORDS,
    article=r"the (?:term|word|\w+['’]s)|an?|the|its|their",
    asks="what (?:does|do) (.+) mean|(?:what is (?:meant by|the (?:meaning|definition) of)"
    "|what(?:'?s| is| are| was| were)|define:?|explain|(?:definition|meaning) of) (.+)"
    "|(.+) (?:definition|meaning)",
    asks_number=r"(?:when|how (?:many|much|long|old|big|far|often)|what (?:year|time|percent))",
    plural="(?<![sui'])s$",
    copula="is|are",
    points_back=r"this|these|that|those|such|it|they|he|she|here|then|both|each of|otherwise"
    r"|if (?:so|not|moreover)|instead|the (?:latter"
    r"|former|other|(?:first|second|third|last) (?:one|is|of|type|kind)|resulting|result(?! of))",
    points_away=r"\b(?:(?-i:Figures?)|(?:this|in|see|in the) figure|fig|(?:figure|table) \d"
    r"|the above|(?:diagram|picture|graph) (?:above|below)|(?:above|below)(?=[,.])"
    r"|following|as follows|shown"
    r"|chapter|this (?:section|example|activity|problem)|previous|exercise"
    r"|last (?:section|theorem)|above (?:is|are)|appendix|the (?:next )?activity"
    r"|the (?:first|second|next) table|mentioned (?:earlier|above)|as these|next section)\b"
    r"|(?:\b(?:by|in|from|see)|,) (?:lemma|theorem|section|proposition)\b",
    see=r"(?:(?:see|as shown in|as illustrated in) )?(?:figure|fig\.|table|chapter|section)",
    shows=r"(?:the|this|these|that|our|last|each) (?:\w+ )?(?:examples?|pictures?|diagrams?|graphs?"
    "|figures?|tables?|images?|videos?|problems?|pages?|lessons?|sections?|units?|activit\\w+)"
    "|above|below|earlier|here|we (?:saw|have seen|just)",
    argues=r"\b(?:my|let|suppose|this (?:case|way|form|situation|system)"
    r"|(?:do|like) this|this resulting|we will|the reader|you(?:['’]ll| will)"
    r"|prove|show that|verif\w+)\b",
    follows_on="so|thus|hence|but|and|or|therefore|however|because|since|although|also|again|now"
    "|for (?:example|instance)|rather|similarly|finally|in fact|consequently|conversely"
    "|recall|note|notice|likewise|equivalently|moreover|furthermore|additionally|collectively"
    "|in (?:particular|addition|other words)|more generally|on the other hand",
    hole=r"\b(?:[Ii]n|See|(?<=[(])see|(?<=, )see|of|[Bb]y|as|From|and|or|[Ii]f|then"
    r"|[Tt]he|an|where|be|to|for|than|at|have|get|satisfies|(?<=the )form)[.,;)](?!\w)"
    # "…the direction that the wind blows from." has lost nothing.
    r"|^(?!.*(?<!such) that (?:an?|the|it|you) ).*\b(?:from|with)[.,;)](?!\w)"
    r"|\b(?:that|when)\.|^(?!.*\b(?:how|what)\b).*\b(?:is|are)\."
    r"|\bof the form (?:is|are)\b|\. [a-z]{3}"
    r"|\b(?:in|of|by|if|If|from|where|then|the|The|such that) (?:is|are|and(?! only| out)|shows)\b",
    introduces="(?:an? )?introduction to|introducing|what (?:is|are)|(?:the )?definitions? of",
    sets_work="find|solve|calculate|compute|prove|show|explain|describe|discuss|determine|draw|write"
    "|give|list|name|state|complete|evaluate|simplify|sketch|identify|use|answer|choose|define"
    "|compare|fill|verify|construct|graph|match",
    handed_over="whether|if|which|each|these|the (?:following|statements|sentences)",
    task="look|cut|check|study|place|make|read|count|try|measure|move|copy|take|put|play|close"
    "|consider|click|select|drag|press"
    "|you (?:may|must)",
    glossary_heading=r"(?:\w+ ){0,2}glossary(?: of [\w ]+)?|(?:key|new) (?:terms|words|vocabulary)"
    "|vocabulary|keywords|terminology|definitions?|meanings?",
    exercise_heading=r"\b(?:exercises?|problems|questions|homework|quiz(?:zes)?|worksheets?|test"
    r"|exam|practice|assessment|answers|memorandum)\b",
    example_heading=r"^(?:[\d.]+ )?(?:worked )?(?:examples?|solution)\b(?! of)",
    teaching_heading=r"\b(?:teach(?:er'?’?s?'?|ing) (?:notes?|tips?|guide|observations)"
    r"|lesson plans?|notes? (?:for|to) (?:the )?teachers?|learning (?:objectives|outcomes))\b",
    delicate=r"\b(?:sex(?:ual\w*)?|rap(?:e|ed|ist)|genital\w*|penis|vagina\w*|suicid\w+|self-harm)\b",
    pupils=r"\b(?:students?|pupils|learners)\b",
    misleads=r"\b(?:true (?:or|/) false|true/false|misconceptions?|false statements?|myths about"
    r"|common myths|myths? (?:and|or|vs) facts?"
    r"|(?:which|whether|(?:decide|say) if) (?:(?:each|of|the\w*|following) ){0,4}statements?)\b"
    r"|^(?:myth|false)(?: \d+)?:",
    summary_heading=r"\b(?:summary|revision|(?<!judicial )(?<!peer )(?<!systematic )review"
    r"|solutions to|supplement|objectives|key (?:terms|concepts)|glossary)\b",
)
