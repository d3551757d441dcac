"""What English pages and lists call their own parts."""

from readladder.text.cues import Cues
from readladder.text.english.defining import DEFINING

CUES = Cues(
    see_also="see also",
    further_reading=r"external (links|resources|websites)|other (web ?sites|pages)"
    r"|(further|additional|suggested|recommended) (readings?|resources|information)"
    r"|(related|similar|popular|recent|more) (articles?|pages?|links?|topics?|concepts?|terms"
    r"|posts?|stories|content|entries|reading|resources)|related|read (more|next)"
    r"|more information|you (may|might) also like|(table of )?contents|index",
    references=r"(notes and )?references( and \w+( \w+)?| cited)?|reference list|bibliography"
    r"|citations|(works|literature) cited|(foot|end)?notes|sources?|literature|links|resources",
    comments=r"((\d+|one|no|readers?'?|users?'?) )?comments?( ?\(\d+\))?|(leave|post|add) a "
    r"(comment|reply)|(\d+|one|no) (replies|responses?|thoughts?)( (to|on) [\"“‘'].*)?",
    commenter=r"\b(says|said|wrote):|^reply\b|\bago$|\bposted\b|\bthank(s| you)\b|\bi(['’]\w+)? \w"
    r"|\d:\d\d ?[ap]m\b|your (e-?mail|comment)|\bto (post a )?comment\b",
    error="oops|whoops|sorry|error",
    not_found_title=r"(was |is )?not found|(can ?not|can't|could not|couldn't) be found"
    r"|(does not|doesn't|no longer) exists?|nothing( was)? found",
    not_found_text=r"page (was )?not found|(page|url|article) (that )?you('re| are| were|'ve"
    r"| have)? (looking for|requested)|requested (url|page) .{0,80}not (be )?found"
    r"|(couldn't|can't|cannot|could not) find (that|the|this) page",
    about_servers=r"status code|\bservers?\b|\bclients?\b",
    login_title=r"(please |user |member |institutional )?(log ?[io]n|sign[ -]?in)"
    r"( required| page| (to|or|with|via) .{1,50})?|authentication required",
    login_text=r"(log ?in|sign in|subscribe) to (continue|view|read|access|see|download)"
    r"|must (be (logged|signed)|log|sign) in",
    cookies="cookie",
    uses_cookies=r"\b(we|(this|our) (web ?)?site)\b[^.]{0,60}\b(uses?|using|store|set|place)\b"
    r"[^.]{0,60}\bcookies\b|\b(our|the) use of cookies|\b(accept|allow|reject) (all )?cookies"
    r"|\bwe (value|care about|respect) your privacy|\bwe and our (\d+ )?partners",
    consent=r"consent|accept|reject|agree|privacy|preferences|experience|advert|\bads\b"
    r"|analy[sz]|analytics|personali[sz]|partners|brows|settings",
    untitled="untitled( document| page| presentation)?|(word |new |blank )?document|slide|title"
    "|(powerpoint |new )?presentation|no (slide )?title|unknown( title)?|unnamed|none"
    "|anonymous|default|template|scan|scanned (document|image)|full page photo"
    r"|(layout|publication|book|sheet)(?= ?\d)",
    page_number="page",
    page_count="of",
    conjunction="and|or",
    hyphenated=r"(well|self|non|quasi|half|cross)-(?!ness|ish|less|sens|chal)\w{5,}|\w+-(up|off)s?"
    r"|no-one|by-products?|hard-working|long-standing",
    division="chapter|part|book|unit|lesson|section|appendix",
    lead_in="that|is|are|be|have|has|gets?|gives?|obtain|becomes?|then|thus|hence|so|therefore"
    "|and|or|by|of|to|as|if|for|with|where|let|since|the|a|write|find|now",
    ordinal=r"(1\^st|2\^nd|3\^rd|[\w)]\^-?ths?|^\^(st|nd|rd|th))$",
    list_header=r"concepts?|terms|words|topics|glossary|vocab(?:ulary)?(?: list)?|terminology"
    r"|.{1,40}(?:[\d:] (?:vocab(?:ulary)?|words|terms)| key ?(?:words|terms|vocabulary))"
    r"|(?:(?:key|new|important|main|core|essential|target|academic|subject|topic|unit|lesson"
    r"|glossary|vocab(?:ulary)?|spelling|technical|science|maths?|tier \d)[ -]?){1,3}"
    r"(?:vocab(?:ulary)?|(?:word|term|concept|phrase)(?:s|\(s\))?|terminology)(?: list| bank)?"
    r"|word (?:list|bank|wall)|(?:words|terms|vocabulary) to (?:know|learn)"
    r"|(?:word|term|concept)s?(?: or | ?/ ?)(?:word|term|concept|phrase)s?",
    list_title=r"\b(?:concepts|terms|glossary|vocabulary|index|list)\b",
    see="see",
    also="also",
    link_word="of|in|for|and|as|to|with|on|by|from|at",
    concept_columns=(
        *("concept", "concepts", "concept name", "term", "terms", "key term", "preferred term"),
        *("keyword", "keywords", "name", "word", "phrase", "label", "entry", "topic", "title"),
    ),
    alias_column="alias(es)?|synonyms?|also (known as|called)|aka|abbreviations?|entry terms"
    "|(other|alternative|alternate|alt) (names?|labels?)",
    other_column="id|no|number|level|pages?|count|definition|description|notes?|comments?"
    "|meanings?|definitions|explanation|examples?|picture|what it means|week|lesson"
    "|category|chapter|unit|subject|difficulty|grade|source",
    total_row="Total|TOTAL",
    topic="topic|week|term|year|grade|module|theme|block|list|set|stage",
    defining=DEFINING,
)
