import random

import pytest

from readladder.core.concept import Concept
from readladder.indexer.concepts.matcher import ConceptMatcher, merged
from readladder.indexer.concepts.mentions import concepts_in, count_mentions, mentions_in
from readladder.indexer.index.term_vectors import TermVectors
from tests.support.builds import page, with_sections

TOPICS = {
    "algebra": "identity inverse operation associative element abelian coset homomorphism image",
    "analysis": "harmonic boundary disc integral radius continuous convolution estimate bounded",
    "farm": "farmer sheep meadow barn fence tractor lamb gate morning hay shepherd hill stream",
}
CONCEPTS = [Concept(name) for name in ("group", "kernel", "way", "coset")]
GROUP, KERNEL, WAY, COSET = range(4)


def prose(topic, seed):
    words = TOPICS[topic].split()
    return " ".join(f"The {a} of the {b}." for a, b in pairs(words, seed))


def pairs(words, seed):
    return zip(*(random.Random(seed + n).choices(words, k=25) for n in (0, 99)), strict=True)


def about(name, topic, text, title="", seed=0):
    return page(name, f"{text} {prose(topic, seed)}", title)


PAGES = [
    about("groups", "algebra", "Such a set is called a group. Its group. A group.", "Groups"),
    *(about(f"ring {n}", "algebra", "A group, its kernel. The kernel.", seed=n) for n in range(30)),
    *(about(f"disc {n}", "analysis", "The kernel. " * 2, "Poisson kernel", n) for n in range(3)),
    about("sheep", "farm", "A group of sheep is on its way."),
    *(about(f"farm {n}", "farm", "It is this way.", seed=n) for n in range(12)),
]


@pytest.fixture(scope="module")
def mentions():
    return mentions_in(PAGES, CONCEPTS, "en")


def kinds(mentions, concept):
    return {PAGES[number].id.split()[0] for number in mentions.counts[:, [concept]].nonzero()[0]}


def test_an_everyday_use_is_no_mention(mentions):
    assert kinds(mentions, GROUP) == {"groups", "ring"}


def test_of_two_technical_senses_only_the_main_one_counts(mentions):
    assert kinds(mentions, KERNEL) == {"ring"}


def test_a_word_that_no_page_treats_as_a_term_is_none(mentions):
    assert mentions.senses.terms.tolist() == [True, True, False, True]


@pytest.mark.parametrize(("topic", "found"), [("farm", []), ("algebra", [GROUP, KERNEL, COSET])])
def test_a_text_from_outside_has_only_the_concepts_that_it_means(mentions, topic, found):
    text = about("new", topic, "The group ate a kernel.", seed=50)
    matcher = ConceptMatcher.of(CONCEPTS, "en")
    assert concepts_in(text, matcher, mentions.senses.profiles).tolist() == found


def test_sections_have_their_numbers_however_the_pages_are_batched():
    pages = [with_sections(each, ("More", "A coset.")) for each in PAGES]
    numbers = random.Random(0).sample(range(len(pages)), len(pages))
    batches = [
        TermVectors.of([pages[n] for n in part], part, "en") for part in (numbers[:9], numbers[9:])
    ]
    shuffled = count_mentions(batches, ConceptMatcher.of(CONCEPTS, "en"), len(pages))
    plain = mentions_in(pages, CONCEPTS, "en")
    assert (shuffled.senses.sections != plain.senses.sections).nnz == 0
    assert plain.senses.sections[1::2].sum(axis=0).tolist() == [0, 0, 0, len(pages)]


def test_inflections_of_one_name_are_one_concept():
    listed = [Concept("matrices"), Concept("ring"), Concept("matrix"), Concept("+"), Concept("-")]
    assert merged(listed, "en") == [Concept("matrix", ("matrices",)), listed[1], *listed[3:]]
