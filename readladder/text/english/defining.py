"""How English texts introduce a term."""

from readladder.text.cues import Defining

_OFTEN = r"(?:(?:also|often|usually|commonly|sometimes|generally|simply|collectively|then) )?"
_PLAIN = r"(?!(?:in|of|by|to|as|on|at|for|from|with|into|the|and|or|which|is|has|\w+ly)\b)[\w-]+"
_NAMED = "called|termed|known as|referred to as"

DEFINING = Defining(
    article="the (?:term|word)|an?|the|its|their",
    definite="the|this|its",
    any="an?|any|two",
    ends_term="called known means refers occurs happens states consists measures describes "
    "involves between within without over under whenever provided since whereas like via per "
    "include includes including cause causes contain contains produce produces using",
    link="of|for|between",
    alias=rf"or|{_OFTEN}(?:{_NAMED})",
    asks="what (?:does|do) (.+) mean|(?:what is (?:meant by|the (?:meaning|definition) of)"
    "|what(?:'?s| is| are| was| were)|define:?|explain|(?:definition|meaning) of) (.+)"
    "|(.+) (?:definition|meaning)",
    copula="is|are",
    means=rf"(?:is|are|can be|may be) {_OFTEN}defined (?:as|to be)|refers? to"
    r"|means(?! of)|is (?:the|an?) (?:\w+ )?(?:term|name|word) (?:for|given|used|that)",
    is_a=r"(?:is|are) (?:simply |just )?(?:an?|the|any|what|when|how|where|anything|something)"
    rf"|are(?= (?:{_PLAIN},? ){{0,3}}{_PLAIN}s (?:that|which|of|with|whose|in|made|found|used"
    r"|composed)\b)|(?:is|are) (?:one|another) (?:type|kind|form|class) of",
    describes=r"(?:occurs?|happens?|results?|takes? place) when|states that|consists? of|measures"
    r"|describes|involves|(?:is|are) (?:made up|composed) of",
    narrows="that|which|whose|where|when|who|of|with|by|between|used|made",
    comments=r"important|example|examples|most|more|less|least|very|good|great|best"
    r"|better|useful|common|key|crucial|critical|vital|excellent|powerful|interesting|only"
    r"|same|next|other|also|not|no|often|necessary|significant"
    r"|leading|source|little|bit|lot|exceptions?|problem|reason"
    r"|responsible|present|able|fundamental|special|perfect|convenient|popular|serious|result"
    r"|built|different|similar|found|made|known|shown|given|all|both|two|three|many|some",
    glosses=r"an?|the|which (?:is|are) (?:an?|the|when)|meaning|that is"
    r"|(?:which are |or )?(?!\w+ing )"
    rf"(?=(?:{_PLAIN} ){{0,2}}{_PLAIN}s (?:that|which|whose|where|between) )",
    verb=r"\w{3,}ed|(?<=to )\w+|forms?",
    whereby="(?:in|by|during) which|whereby",
    joins="and|while|whereas",
    setting=r"in|on|at|for|with|without|during|after|before|if|when|as|like|unlike|because|since"
    r"|although|though|even|once|by|from|to|through|within|among|under|while|\w+ing",
    is_called=rf"(?:is|are) {_OFTEN}(?:{_NAMED}|said to be)"
    rf"|(?:we|scientists|mathematicians) {_OFTEN}call (?:[^\s,]+ ){{1,8}}?"
    r"(?<! (?:of|in|on|to|by|at) )(?=an? |the )"
    r"|is what we call|(?<=[,n] )we (?:then )?say (?:that )?(?:[^\s,]+ ){1,5}?(?:is|are)"
    r"|we define(?= (?:an?|the) .* (?:as|to be) )",
    called=rf"(?<!so-){_OFTEN}(?:{_NAMED})",
    condition="if|when|whenever|provided",
    on="on|at|over|with|in|to",
    points_back=r"this|these|that|those|such|it|they|he|she|here|then|both|each of|the (?:latter"
    r"|former|other|(?:first|second|third|last) (?:one|is|of|type|kind)|result(?:ing)?)",
    points_away=r"\b(?:figures?|fig|table \d|(?:above|below)(?=[,.])|following|as follows|shown"
    r"|chapter|this (?:section|example|activity|problem)|previous|exercise"
    r"|last (?:section|theorem)|above (?:is|are)|appendix|the activity)\b"
    r"|(?:\b(?:by|in|from|see)|,) (?:lemma|theorem|section|proposition)\b",
    argues=r"\b(?:our|my|let|suppose|this (?:case|way)|of these|this resulting|we will"
    r"|prove|show that|verif\w+)\b",
    follows_on="so|thus|hence|but|and|or|therefore|however|because|since|although|also|again|now"
    "|for (?:example|instance)|rather|similarly|finally|in fact|consequently|conversely|instead"
    "|recall|note",
    hole=r"\b(?:[Ii]n|See|(?<=[(])see|(?<=, )see|of|[Bb]y|as|[Ff]rom|and|or|[Ii]f|then"
    r"|[Tt]he|an|where|be|to|with|for|than|at|have|get|satisfies|(?<=the )form)[.,;)](?!\w)"
    r"|\b(?:is|are|that)\.|\. [a-z]{3}"
    r"|\b(?:in|of|by|if|If|from|where|then|the|The) (?:is|are|and(?! only| out)|shows)\b",
    introduces="(?:an? )?introduction to|introducing|what (?:is|are)|(?:the )?definitions? of",
    task="find|solve|calculate|compute|prove|show|explain|describe|discuss|determine|draw|write"
    "|give|list|name|state|complete|evaluate|simplify|sketch|identify|use|answer|choose|define"
    "|compare|fill|verify|construct|graph|match"
    "|look|cut|check|study|place|make|read|count|try|measure|move|copy|you (?:may|must)",
    assuming_heading=r"\b(?:exercises?|problems|questions|homework|review|summary|revision|quiz"
    r"|(?:module|chapter|unit|practice|proficiency) (?:test|exam)|solutions to|answers|memorandum"
    r"|assessment|worksheet|supplement|objectives|key (?:terms|concepts)|glossary)\b",
)
