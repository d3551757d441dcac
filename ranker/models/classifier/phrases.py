"""Features in a reader's words."""

_SHORT_WORDS = "short words", "long words"
_SHORT_SENTENCES = "short sentences", "long sentences"
PHRASES = {  # for a low value, and for a high one
    "letters per word": _SHORT_WORDS,
    "syllables per word": ("words of few syllables", "words of many syllables"),
    "word length": _SHORT_WORDS,
    "long words": ("few words of seven letters or more", "many words of seven letters or more"),
    "words per sentence": _SHORT_SENTENCES,
    "sentence length": _SHORT_SENTENCES,
    "longest sentences' length": ("no very long sentences", "some very long sentences"),
    "word frequency": ("unusual words", "everyday words"),
    "topic word frequency": ("unusual words for its topic", "everyday words for its topic"),
    "rarest words' frequency": ("some very unusual words", "no very unusual words"),
    "word variety": ("repeated words", "varied words"),
    "cohesion": ("sentences that share few words", "sentences that share many words"),
    "category C": ("few core words", "many core words"),
    "category D": ("few words for everyday things", "many words for everyday things"),
    "category H": ("few other frequent words", "many other frequent words"),
}
_COUNTED = ("words", "clauses", "dependencies", "roots")


def phrase(feature: str, high: bool) -> str:
    if feature in PHRASES:
        return PHRASES[feature][bool(high)]
    if feature.endswith(_COUNTED):
        return f"{'many' if high else 'few'} {feature}"
    return f"{feature}: {'high' if high else 'low'}"
