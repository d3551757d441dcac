"""What the thesis's grammatical categories are called by each spaCy pipeline."""

from dataclasses import dataclass
from typing import NamedTuple


class ParsedWord(NamedTuple):
    lemma: str
    tag: str
    relation: str  # to its head
    head: int  # a place in the sentence; the root's is its own


Parse = tuple[ParsedWord, ...]
"""One sentence. What the pipeline was not asked for is empty."""


@dataclass(frozen=True)
class Tagset:
    pipeline: str
    # Tags
    tags: frozenset[str]
    punctuation: frozenset[str]
    nouns: frozenset[str]
    names: frozenset[str]
    pronouns: frozenset[str]
    adjectives: frozenset[str]
    adverbs: frozenset[str]
    prepositions: frozenset[str]
    participles: frozenset[str]
    verbs: frozenset[str]
    # Relations
    relations: frozenset[str]
    subjects: frozenset[str]
    helping_verbs: frozenset[str]
    coordinated: frozenset[str]
    subordinate: frozenset[str]  # the thesis's UA
    premodifiers: frozenset[str]  # AT
    postmodifiers: frozenset[str]  # ET
    prepositional: frozenset[str]  # PA


def _set(labels: str) -> frozenset[str]:
    return frozenset(labels.split())


# The Stockholm-Umeå Corpus's tags, as in the thesis, with Universal Dependencies.
SWEDISH = Tagset(
    pipeline="sv_core_news_md",
    tags=_set("AB DT HA HD HP HS IE IN JJ KN MAD MID NN PAD PC PL PM PN PP PS RG RO SN UO VB"),
    punctuation=_set("MAD MID PAD"),
    nouns=_set("NN"),
    names=_set("PM"),
    pronouns=_set("PN HP PS HS"),
    adjectives=_set("JJ"),
    adverbs=_set("AB HA"),
    prepositions=_set("PP"),
    participles=_set("PC"),
    verbs=_set("VB"),
    relations=_set(
        "ROOT acl acl:cleft acl:relcl advcl advmod amod appos aux aux:pass case cc ccomp "
        "compound:prt conj cop csubj dep det dislocated expl fixed flat:name iobj mark nmod "
        "nmod:poss nsubj nsubj:pass nummod obj obl obl:agent parataxis xcomp"
    ),
    subjects=_set("nsubj nsubj:pass csubj expl"),
    helping_verbs=_set("aux aux:pass cop"),
    coordinated=_set("conj parataxis"),
    subordinate=_set("acl acl:cleft acl:relcl advcl ccomp csubj"),
    premodifiers=_set("amod"),
    postmodifiers=_set("nmod acl acl:relcl"),
    prepositional=_set("case"),
)

# The Penn Treebank's tags, with ClearNLP's dependencies.
ENGLISH = Tagset(
    pipeline="en_core_web_sm",
    tags=_set(
        "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS "
        "NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``"
    ),
    punctuation=_set("'' , -LRB- -RRB- . : HYPH NFP ``"),
    nouns=_set("NN NNS"),
    names=_set("NNP NNPS"),
    pronouns=_set("PRP PRP$ WP WP$"),
    adjectives=_set("JJ JJR JJS"),
    adverbs=_set("RB RBR RBS WRB"),
    prepositions=_set("IN"),
    participles=_set("VBG VBN"),
    verbs=_set("MD VB VBD VBP VBZ"),
    relations=_set(
        "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
        "csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass "
        "nummod oprd parataxis pcomp pobj poss preconj predet prep prt quantmod relcl xcomp"
    ),
    subjects=_set("nsubj nsubjpass csubj csubjpass expl"),
    helping_verbs=_set("aux auxpass"),
    coordinated=_set("conj parataxis"),
    subordinate=_set("acl advcl ccomp csubj csubjpass relcl"),
    premodifiers=_set("amod compound"),
    postmodifiers=_set("prep acl relcl"),
    prepositional=_set("pobj pcomp"),
)

LABELS = {"en": ENGLISH, "sv": SWEDISH}
