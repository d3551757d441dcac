"""The words with which a question is put, and which say nothing of its subject."""

_WORDS = """
alla allt att av bli blir blev de dem den denna deras dess dessa det detta dig din dina ditt du då
där efter eller en er ett finns från för ha hade han hans har henne hennes hon honom hur här i
inom inte jag ju kan kunde man med mellan men mig min mina mitt mot mycket många ni nu när någon
något några och också om oss på sig sin sina sitt ska skall skulle som så till under upp ur ut vad
var vara varför varit vart vem vi vid vilka vilken vilket våra vårt än är åt över
"""
STOP_WORDS = frozenset(_WORDS.split())
