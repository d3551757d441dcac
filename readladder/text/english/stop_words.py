"""The words with which a question is put, and which say nothing of its subject."""


def _as_typed(listed: str) -> frozenset[str]:
    """With and without their apostrophes, unless that makes another word."""
    return frozenset((listed + listed.replace("'", "")).split()) - {"id", "ill"}


_WORDS = """
a about after again all also am an and any anyone anything are as at be because been before being
both but by can can't cannot could couldn't dear did didn't do does doesn't doing don't during each
for from had has have having he hello her here hers hi him his how i i'd i'll i'm i've if in into
is isn't it it's its just know many me might more most much must my myself no nor not of on once
only or other our please she should so some someone something such tell than thank thanks that
that's the their them then there there's these they this those through to too until very was wasn't
we were what what's when where whether which while who who's whom whose why will with would
you your
"""
STOP_WORDS = _as_typed(_WORDS)

_ASKING = """
am are can could did do does has have how is should was were what what's when where which who
who's whom whose why will would
"""
QUESTION_WORDS = _as_typed(_ASKING)

_DENYING = """
aren't can't cannot didn't doesn't don't isn't lack lacking lacks never no non not without won't
"""
NEGATIONS = _as_typed(_DENYING)
