"""The labels of spaCy's English pipeline."""

from readladder.text.tagset import Tagset, label_set

# The Penn Treebank's tags, with ClearNLP's dependencies.
TAGSET = Tagset(
    pipeline="en_core_web_sm",
    tags=label_set(
        "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS "
        "NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``"
    ),
    punctuation=label_set("'' , -LRB- -RRB- . : HYPH NFP ``"),
    nouns=label_set("NN NNS"),
    names=label_set("NNP NNPS"),
    pronouns=label_set("PRP PRP$ WP WP$"),
    adjectives=label_set("JJ JJR JJS"),
    adverbs=label_set("RB RBR RBS WRB"),
    prepositions=label_set("IN"),
    participles=label_set("VBG VBN"),
    verbs=label_set("MD VB VBD VBP VBZ"),
    relations=label_set(
        "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
        "csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass "
        "nummod oprd parataxis pcomp pobj poss preconj predet prep prt quantmod relcl xcomp"
    ),
    subjects=label_set("nsubj nsubjpass csubj csubjpass expl"),
    helping_verbs=label_set("aux auxpass"),
    coordinated=label_set("conj parataxis"),
    subordinate=label_set("acl advcl ccomp csubj csubjpass relcl"),
    premodifiers=label_set("amod compound"),
    postmodifiers=label_set("prep acl relcl"),
    prepositional=label_set("pobj pcomp"),
)
