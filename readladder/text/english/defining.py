"""How English texts introduce a term."""

from readladder.text.cues import Defining

_OFTEN = r"(?:(?:also|often|usually|commonly|sometimes|generally|simply|collectively|then) )?"
_PLAIN = (
    r"(?!(?:in|of|by|to|as|on|at|for|from|with|into|than|the|and|or|which|is|has|also|\w+ly)\b)"
    r"[\w-]+"
)
_NAMED = "called|termed|known as|referred to as"

DEFINING = Defining(
    article=r"the (?:term|word|\w+['’]s)|an?|the|its|their",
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
    asks_number=r"(?:when|how (?:many|much|long|old|big|far|often)|what (?:year|time|percent))",
    copula="is|are",
    are="are",
    means=rf"(?:is|are|can be|may be) {_OFTEN}defined (?:as|to be)|refers? to"
    r"|means(?! of)|is (?:the|an?) (?:\w+ )?(?:term|name|word) (?:for|given|used|that)",
    is_a=r"(?:is|are) (?:simply |just )?(?:an?|the|any|what|when|how|where|anything|something)"
    r"|(?:is one|are those)(?= (?:that|which|whose|in which) )"
    rf"|are(?= (?:{_PLAIN},? ){{0,3}}{_PLAIN}s(?: (?:that|which|of|with|whose|in|made"
    r"|composed|\w+ing|\w+ed)\b|[.;]))|(?:is|are) (?:one|another) (?:type|kind|form|class) of"
    r"|(?:can|may) be (?:described|regarded|thought of) as (?:an?|the|that)",
    describes="(?:occurs?|happens?|results?|takes? place) when|states that|measures|describes",
    made_of="consists? of|involves|(?:is|are) (?:made up|composed) of",
    narrows="that|which|whose|where|when|who|of|with|by|between|around|used|made|responsible",
    comments=r"important|example|examples|most|more|less|least|very|good|great|best"
    r"|better|useful|key|crucial|critical|vital|excellent|powerful|interesting|only"
    r"|same|next|other|also|not|no|often|necessary|significant"
    r"|leading|source|little|bit|lot|exceptions?|problem|reason"
    r"|present|able|perfect|convenient|popular|result|promising|suitable|effective"
    r"|difficult|easy|close second|\w+er way|wider|even more|foundation|pillars?|confusing"
    r"|basis|culmination|danger|by-product|remnant|placeholder|particular type|analogue"
    r"|built|different|similar|found|made|known|shown|given|all|both|two|three|many|some",
    glosses=r"an?|the|which (?:is|are) (?:an?|the|when)|meaning|that is"
    r"|(?:which are |or )?(?!\w+ing )"
    rf"(?=(?:{_PLAIN} ){{0,2}}{_PLAIN}s (?:that|which|whose|where|between|of) )",
    verb=r"\w{3,}ed|(?<=to )\w+|forms?",
    ranks="major|main|dominant|primary|principal|second|third|fourth|last|final|largest|agents"
    "|natural|common|serious|special|fundamental",
    relative="that|which|whose|where|who|in which|used|made|caused by",
    finite="is|are|was|were|has|have|had|can|may|will|would|must|do|does|did",
    in_hand="this|these|here|the (?:example|present)|(?:either|that) case"
    "|^for (?:example|instance)",
    instance="such as|including|like",
    empty="called termed known referred said say call also often usually commonly sometimes "
    "generally simply",
    word_itself="term |word ",
    reminds="(?:recall|remember|note|notice) that",
    joins="and|while|whereas",
    setting=r"in|on|at|for|with|without|during|after|before|if|when|as|like|unlike|because|since"
    r"|although|though|even|once|by|from|to|through|within|among|under|while|just as|long before"
    r"|over|across|along|based|similar to|the (?:more|less|\w+er) (?:\w+ )?(?:the|an?)|\w+ing",
    is_called=rf"(?:is|are) {_OFTEN}(?:{_NAMED}|said to be|named)"
    rf"|(?:we|\w+ists|\w+icians|doctors) {_OFTEN}call (?:[^\s,]+ ){{1,8}}?"
    r"(?<! (?:of|in|on|to|by|at) )(?=an? |the )"
    r"|is what we call|(?<=[,n] )we (?:then )?say (?:that )?(?:[^\s,]+ ){1,5}?(?:is|are)"
    r"|(?:we |^)define(?= (?:an?|the) .* (?:as|to be) (?!.* if ))",
    active=r"\w+ (?:\w+ )?call ",
    called=rf"(?<!so-)(?<!now ){_OFTEN}(?:{_NAMED})",
    condition="if|when|whenever|provided",
    only_if="iff?|provided",
    both_ways="and only if",
    on="of|on|at|over|with|in|to",
    points_back=r"this|these|that|those|such|it|they|he|she|here|then|both|each of|otherwise"
    r"|if (?:so|not|moreover)|instead|the (?:latter"
    r"|former|other|(?:first|second|third|last) (?:one|is|of|type|kind)|resulting|result(?! of))",
    points_away=r"\b(?:(?-i:Figures?)|(?:this|in|see|in the) figure|fig|(?:figure|table) \d"
    r"|(?:above|below)(?=[,.])|following|as follows|shown"
    r"|chapter|this (?:section|example|activity|problem)|previous|exercise"
    r"|last (?:section|theorem)|above (?:is|are)|appendix|the (?:next )?activity"
    r"|the (?:first|second|next) table|mentioned (?:earlier|above)|as these|next section)\b"
    r"|(?:\b(?:by|in|from|see)|,) (?:lemma|theorem|section|proposition)\b",
    see=r"(?:(?:see|as shown in|as illustrated in) )?(?:figure|fig\.|table|chapter|section)",
    personal="we|you",
    argues=r"\b(?:our|my|let|suppose|this (?:case|way|form|situation|system)|of these"
    r"|(?:do|like) this|this resulting|we will|the reader|you(?:['’]ll| will)|rather than"
    r"|prove|show that|verif\w+)\b",
    follows_on="so|thus|hence|but|and|or|therefore|however|because|since|although|also|again|now"
    "|for (?:example|instance)|rather|similarly|finally|in fact|consequently|conversely"
    "|recall|note|notice|likewise|equivalently|moreover|furthermore|additionally|collectively"
    "|in (?:particular|addition|other words)|more generally|on the other hand",
    hole=r"\b(?:[Ii]n|See|(?<=[(])see|(?<=, )see|of|[Bb]y|as|[Ff]rom|and|or|[Ii]f|then"
    r"|[Tt]he|an|where|be|to|with|for|than|at|have|get|satisfies|(?<=the )form)[.,;)](?!\w)"
    r"|\b(?:that|when)\.|^(?!.*\b(?:how|what)\b).*\b(?:is|are)\."
    r"|\bof the form (?:is|are)\b|\. [a-z]{3}"
    r"|\b(?:in|of|by|if|If|from|where|then|the|The|such that) (?:is|are|and(?! only| out)|shows)\b",
    introduces="(?:an? )?introduction to|introducing|what (?:is|are)|(?:the )?definitions? of",
    sets_work="find|solve|calculate|compute|prove|show|explain|describe|discuss|determine|draw|write"
    "|give|list|name|state|complete|evaluate|simplify|sketch|identify|use|answer|choose|define"
    "|compare|fill|verify|construct|graph|match",
    task="look|cut|check|study|place|make|read|count|try|measure|move|copy|take|put|play|close"
    "|consider|click|select|drag|press"
    "|you (?:may|must)",
    defines="define",
    glossary_heading=r"(?:\w+ ){0,2}glossary(?: of [\w ]+)?|(?:key|new) (?:terms|words|vocabulary)"
    "|vocabulary|keywords|terminology|definitions?|meanings?",
    exercise_heading=r"\b(?:exercises?|problems|questions|homework|quiz(?:zes)?|worksheets?|test"
    r"|exam|practice|assessment|answers|memorandum)\b",
    example_heading=r"^(?:[\d.]+ )?(?:worked )?(?:examples?|solution)\b(?! of)",
    teaching_heading=r"\b(?:teach(?:er'?’?s?'?|ing) (?:notes?|tips?|guide|observations)"
    r"|lesson plans?|notes? (?:for|to) (?:the )?teachers?|learning (?:objectives|outcomes))\b",
    misleads=r"\b(?:true (?:or|/) false|true/false|misconceptions?|false statements?|myths about"
    r"|common myths|myths? (?:and|or|vs) facts?|which (?:of the\w* (?:following )?)?statements?)\b"
    r"|^(?:myth|false)(?: \d+)?:",
    summary_heading=r"\b(?:summary|revision|(?<!judicial )(?<!peer )(?<!systematic )review"
    r"|solutions to|supplement|objectives|key (?:terms|concepts)|glossary)\b",
)
