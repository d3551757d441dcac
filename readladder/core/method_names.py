"""What the paper's methods are called. Settings read this, so it imports nothing."""

SELECTIONS = ("ic-ranked-pages", "ic-random-pages", "ics", "ic-random-concepts")
ITERATIONS = ("ic", *SELECTIONS)
FROM_FLESCH = ("flesch", *ITERATIONS)
WARM_STARTS = ("ic-warm", "ics-warm")  # for `evaluate`: a build always starts afresh
ICS_SHARE = 0.6  # 4.1.2
