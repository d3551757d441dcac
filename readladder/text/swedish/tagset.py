"""The labels of spaCy's Swedish pipeline."""

from readladder.text.tagset import Tagset, label_set

# The Stockholm-Umeå Corpus's tags, as in the thesis, with Universal Dependencies.
TAGSET = Tagset(
    pipeline="sv_core_news_md",
    tags=label_set("AB DT HA HD HP HS IE IN JJ KN MAD MID NN PAD PC PL PM PN PP PS RG RO SN UO VB"),
    punctuation=label_set("MAD MID PAD"),
    nouns=label_set("NN"),
    names=label_set("PM"),
    pronouns=label_set("PN HP PS HS"),
    adjectives=label_set("JJ"),
    adverbs=label_set("AB HA"),
    prepositions=label_set("PP"),
    participles=label_set("PC"),
    verbs=label_set("VB"),
    relations=label_set(
        "ROOT acl acl:cleft acl:relcl advcl advmod amod appos aux aux:pass case cc ccomp "
        "compound:prt conj cop csubj dep det dislocated expl fixed flat:name iobj mark nmod "
        "nmod:poss nsubj nsubj:pass nummod obj obl obl:agent parataxis xcomp"
    ),
    subjects=label_set("nsubj nsubj:pass csubj expl"),
    helping_verbs=label_set("aux aux:pass cop"),
    coordinated=label_set("conj parataxis"),
    subordinate=label_set("acl acl:cleft acl:relcl advcl ccomp csubj"),
    premodifiers=label_set("amod"),
    postmodifiers=label_set("nmod acl acl:relcl"),
    prepositional=label_set("case"),
)
