"""The features that need tags (sections 2.3.3 and 4.2.3) or dependency trees (4.2.4)."""

from collections import Counter
from collections.abc import Sequence

from readladder.ranker.models.formulas import ratio
from readladder.text.tagset import Parse, Tagset

ARITIES = range(8)


def nominal_ratio(parses: Sequence[Parse], tagset: Tagset) -> float:
    """Nouns, prepositions and participles for each pronoun, adverb and verb."""
    tags = [token.tag for parse in parses for token in parse]
    nominal = tagset.nouns | tagset.prepositions | tagset.participles
    verbal = tagset.pronouns | tagset.adverbs | tagset.verbs
    return ratio(sum(tag in nominal for tag in tags), sum(tag in verbal for tag in tags))


def morpho_syntactic(parses: Sequence[Parse], tagset: Tagset) -> dict[str, float]:
    tags = Counter(token.tag for parse in parses for token in parse)
    content = tagset.nouns | tagset.names | tagset.adjectives | tagset.adverbs | _verbal(tagset)
    return {
        **{f"tag {tag}": ratio(tags[tag], tags.total()) for tag in sorted(tagset.tags)},
        "lexical density": ratio(sum(tags[tag] for tag in content), tags.total()),
    }


def syntactic(parses: Sequence[Parse], tagset: Tagset) -> dict[str, float]:
    """Punctuation is no part of a tree, as in the thesis's Figure 4.2."""
    trees = [tree for parse in parses if (tree := _without_punctuation(parse, tagset))]
    return (
        _links(trees) | _relations(trees, tagset) | _verbs(trees, tagset) | _clauses(trees, tagset)
    )


def _verbal(tagset: Tagset) -> frozenset[str]:
    return tagset.verbs | tagset.participles


def _without_punctuation(parse: Parse, tagset: Tagset) -> Parse:
    """A mark stays only if the parser hung something on it."""
    heads = {token.head for place, token in enumerate(parse) if token.head != place}
    kept = [
        place
        for place, token in enumerate(parse)
        if place in heads or not (token.tag in tagset.punctuation or token.relation == "punct")
    ]
    moved = {old: new for new, old in enumerate(kept)}
    return tuple(parse[place]._replace(head=moved[parse[place].head]) for place in kept)


def _links(trees: Sequence[Parse]) -> dict[str, float]:
    offsets = [
        token.head - place
        for tree in trees
        for place, token in enumerate(tree)
        if token.head != place
    ]
    length = sum(map(abs, offsets))
    return {
        "dependency distance": ratio(length, len(offsets)),
        "dependency length per sentence": ratio(length, len(trees)),
        "right dependencies": ratio(sum(offset > 0 for offset in offsets), len(offsets)),
        "sentence depth": ratio(sum(map(_depth, trees)), len(trees)),
    }


def _depth(tree: Parse) -> int:
    """The most links between a word and the root."""
    depth, climbing = 0, set(range(len(tree)))
    while climbing := {tree[place].head for place in climbing if tree[place].head != place}:
        depth += 1
    return depth


def _relations(trees: Sequence[Parse], tagset: Tagset) -> dict[str, float]:
    relations = Counter(token.relation for tree in trees for token in tree)
    nominal = tagset.nouns | tagset.names | tagset.pronouns
    on_nouns = [
        (token.relation, place < token.head)
        for tree in trees
        for place, token in enumerate(tree)
        if tree[token.head].tag in nominal
    ]
    before = sum(relation in tagset.premodifiers and first for relation, first in on_nouns)
    after = sum(relation in tagset.postmodifiers and not first for relation, first in on_nouns)
    complements = sum(relations[relation] for relation in tagset.prepositional)
    return {
        **{
            f"relation {relation}": ratio(relations[relation], relations.total())
            for relation in sorted(tagset.relations)
        },
        "pre-modifiers per sentence": ratio(before, len(trees)),
        "post-modifiers per sentence": ratio(after, len(trees)),
        "prepositional complements per sentence": ratio(complements, len(trees)),
    }


def _verbs(trees: Sequence[Parse], tagset: Tagset) -> dict[str, float]:
    verbal, arities, verbal_roots = _verbal(tagset), list[int](), 0
    for tree in trees:
        dependents = Counter(token.head for place, token in enumerate(tree) if token.head != place)
        arities += [dependents[place] for place, token in enumerate(tree) if token.tag in verbal]
        # In "hon är glad" the thesis's parser makes the verb the root, and spaCy's the adjective.
        root = _root(tree)
        verbal_roots += tree[root].tag in verbal or root in _heads(tree, tagset.helping_verbs)
    return {
        "verbal roots": ratio(verbal_roots, len(trees)),
        "verb arity": ratio(sum(arities), len(arities)),
        **{f"verbs of arity {n}": ratio(arities.count(n), len(arities)) for n in ARITIES},
    }


def _clauses(trees: Sequence[Parse], tagset: Tagset) -> dict[str, float]:
    """A clause is the root, a subordinate clause, or a conjunct with a subject of its own."""
    clauses, subordinate, after_main = len(trees), 0, 0
    for tree in trees:
        root, with_subject = _root(tree), _heads(tree, tagset.subjects)
        for place, token in enumerate(tree):
            if token.relation in tagset.subordinate:
                clauses += 1
                subordinate += 1
                after_main += place > root
            elif token.relation in tagset.coordinated:
                clauses += place in with_subject
    return {
        "subordinate clauses": ratio(subordinate, clauses),
        "subordinate clauses after the main": ratio(after_main, subordinate),
        "tokens per clause": ratio(sum(map(len, trees)), clauses),
    }


def _root(tree: Parse) -> int:
    return next(place for place, token in enumerate(tree) if token.head == place)


def _heads(tree: Parse, relations: frozenset[str]) -> set[int]:
    return {token.head for token in tree if token.relation in relations}
