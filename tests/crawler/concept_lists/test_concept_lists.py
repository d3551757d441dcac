import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import parse_concepts, read_concepts
from readladder.ranker.results import ConceptSummary
from readladder.text.spreadsheet import csv_lines
from tests.support.documents import SETTINGS

TERMS = ["prime number", "Möbius strip", "type 1 diabetes", "ring"]


def parsed(text, name="list.txt", encoding="utf-8"):
    return parse_concepts(text.encode(encoding), name, SETTINGS)


def lines(pattern, head=""):
    return head + "".join(pattern.format(term=t, n=n) + "\n" for n, t in enumerate(TERMS, 1))


LISTS = [
    ("a.txt", lines("{term}")),
    ("a.txt", lines("  {term} \r\n\r")),
    ("a.txt", lines("{term}") + "RING\nPrime Number\n"),
    ("a.txt", lines("- {term}", "Key terms\n")),
    ("a.txt", lines("•\t{term}", "Unit 3 vocabulary\n\n")),
    ("a.txt", lines("{n}. {term}")),
    ("a.txt", lines("{n}.\t{term}")),
    ("a.txt", lines("{n}) {term}", "# from the syllabus\n")),
    ("a.txt", lines("{term}, 1{n}, 40–42")),
    ("a.txt", lines("{term} 1{n}")),
    ("a.txt", lines("{term} ....... 1{n}")),
    ("a.txt", lines("{term}: a thing that we learn about")),
    ("a.txt", ", ".join(TERMS)),
    ("a.csv", lines('"{term}"', "Concept\n")),
    ("a.csv", lines("{term},,", "term,,\n,,\n")),
    ("a.csv", lines("{n},{term},easy", "ID,Term,Level\n")),
    ("a.csv", lines("{term};{n}", "sep=;\nMy list;\n;\nconcept;page\n")),
    ("a.csv", lines("{n},{term},algebra")),
    ("a.tsv", lines("{term}\t{n}")),
    ("a.csv", lines("{term},{n}", "Biology 101\nExported in May\n\n") + "Total,10\n"),
    ("a.txt", lines("\x1b[32m{term}\x1b[0m", "```text\n") + "```\n"),
    ("a.md", lines("| {term} | {n} |", "| Concept | Page |\n|---|---|\n")),
]


@pytest.mark.parametrize(("name", "text"), LISTS, ids=range(len(LISTS)))
def test_lists_as_people_write_them(name, text):
    assert parsed(text, name) == [Concept(term) for term in TERMS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_excels_encodings(encoding):
    text = "\r".join(TERMS) if encoding == "mac-roman" else "\r\n".join(TERMS)
    assert [concept.name for concept in parsed(text, encoding=encoding)] == TERMS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "heart attack | myocardial infarction | MI\nstroke\n"),
        ("a.txt", "heart attack; myocardial infarction; MI\nstroke\nmi\n"),
        ("a.tsv", "heart attack\tmyocardial infarction\tMI\nstroke\n"),
        ("a.csv", "heart attack,myocardial infarction,MI\nstroke\n"),
        ("a.csv", 'Concept,Synonyms\nheart attack,"myocardial infarction, MI"\nstroke,\n'),
        ("a.txt", "heart attack, 4\nmyocardial infarction, see heart attack\n"
                  "MI (see heart attack)\nstroke, 9\n"),
    ],
)  # fmt: skip
def test_aliases(name, text):
    assert parsed(text, name) == [
        Concept("heart attack", ("myocardial infarction", "MI")),
        Concept("stroke"),
    ]


def test_numbers_and_commas_that_belong_to_a_term_stay():
    terms = ["trisomy 21", "5 alpha reductase", "1,25-dihydroxyvitamin D", "anemia, aplastic"]
    assert [concept.name for concept in parsed("\n".join(terms))] == terms


def test_an_indexs_subentries_take_their_heading():
    assert parsed("M\nmatrix, 3\n  inverse, 40\n  rank of, 52\n  see also vector\n") == [
        Concept("matrix"),
        Concept("inverse matrix", ("matrix inverse",)),
        Concept("rank of matrix"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "has no concepts"),
        ("aliases,level\nMI,3\n", "no column of concepts"),
        ("PK\x03\x04", "damaged or no Excel"),
        ("%PDF-1.4", "save it as CSV"),
        ('["ring"]', "not a plain list"),
        ("ring\n" + "word " * 50, "line 2: a term is over 200"),
        ('concept,aliases\n"ring,\nfield,\n', "line 2: a quotation mark is never closed"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parsed(text, "a.csv")


def test_a_list_has_a_longest_length():
    with pytest.raises(OverLimit, match="max_concepts"):
        parse_concepts(lines("{term}").encode(), "a.txt", ReadingSettings(max_concepts=3))


def test_real_lists_keep_their_terms(data):
    for path in (data / "concepts").glob("*.txt"):
        written = {line.casefold() for line in path.read_text(encoding="utf-8").splitlines()}
        found = {name.casefold() for each in read_concepts(path, SETTINGS) for name in each.names}
        assert len(written & found) > 0.995 * len(written), path.name


NAMES = st.from_regex(r"[-=+@]?[a-zé]{1,6}(,? [a-z1-9]{1,3})?", fullmatch=True)


@given(st.lists(NAMES, min_size=1, max_size=12, unique=True), st.integers(1, 3))
def test_an_exported_list_reads_back_the_same(names, size):
    groups = [names[n : n + size] for n in range(0, len(names), size)]
    concepts = [Concept(name, tuple(aliases)) for name, *aliases in groups]
    rows = [ConceptSummary(each.name, 2.5, 3, each.aliases, False) for each in concepts]
    assert parsed("".join(csv_lines(rows, ConceptSummary)), "a.csv") == concepts


@given(
    st.lists(
        st.sampled_from([*'\n\n\t,;|" -.#:(', "1", "ring", "concept", "alias", ", see ", "A"])
    ),
    st.sampled_from(["a.txt", "a.csv"]),
)
def test_any_text_gives_distinct_names_or_a_refusal(pieces, name):
    with contextlib.suppress(BadInput):
        names = [n.casefold() for concept in parsed("".join(pieces), name) for n in concept.names]
        assert len(names) == len(set(names)) > 0
        assert all(each == each.strip() != "" for each in names)


@pytest.mark.parametrize(
    "text",
    [
        "Topic 1: Cells,Topic 2: Genes\ncell,gene\nnucleus,allele\n,food web\n",
        "Year 7 words,\n,\nUnit A,Unit B\ncell,gene\nnucleus,allele\n,food web\n",
        'Week 1,cell,nucleus\nWeek 2,gene,"allele, food web"\n',
        "cell,nucleus,gene,allele,food web\n",
    ],
)
def test_a_column_or_a_row_for_each_topic_holds_concepts_and_no_aliases(text):
    assert parsed(text, "a.csv") == [
        *map(Concept, ["cell", "nucleus", "gene", "allele", "food web"])
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Rhythm,Pitch words,Harmony\nbeat,scale,chord\ntempo,octave,triad\nminim,tone,cadence",
        "Rhythm,beat,tempo,minim\nPitch,scale,octave,tone\nHarmony,chord,triad,cadence",
    ],
)
def test_labels_that_alone_have_capitals_are_topics(text):
    listed = "beat tempo minim scale octave tone chord triad cadence"
    assert parsed(text, "a.csv") == [*map(Concept, listed.split())]


def test_a_grid_that_may_hold_concepts_or_aliases_is_refused_with_both_cures():
    with pytest.raises(BadInput, match=r"'gene' and 'ecosystem' other names for 'cell'.*Topic 1"):
        parsed("cells,genetics,ecology\ncell,gene,ecosystem\nnucleus,allele,predator\n", "a.csv")
    rows = "heart attack,infarction,MI\nstroke,brain attack,CVA\nflu,influenza,grippe\n"
    assert [len(each.aliases) for each in parsed(rows, "a.csv")] == [2, 2, 2]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_line_may_be_a_topic_and_its_terms(name):
    found = parsed("Rivers: meander, oxbow lake\nFloods: levee\nCoasts - spit; fetch\n", name)
    assert [each.name for each in found] == ["meander", "oxbow lake", "levee", "spit", "fetch"]


def test_a_meaning_with_commas_is_no_topic():
    found = parsed("precipitation: rain, snow, sleet, hail\nmeander: a bend in a river\n")
    assert [each.name for each in found] == ["precipitation", "meander"]


def test_a_handout_of_key_words_gives_its_terms_alone():
    text = (
        "BIOLOGY WORDS (Spring)\n\nCells:\n- ribonucleic acid (RNA)\n- cytoplasm*\n- A* search\n\n"
        "Plants:\n1) xylem / phloem\n2) root, stem, leaf\n3) Anemia, Sickle Cell\n\n* = learn it"
    )
    assert [each.names for each in parse_concepts(text.encode(), "a.txt", ReadingSettings())] == [
        ("ribonucleic acid", "RNA"), ("cytoplasm",), ("A* search",), ("xylem",), ("phloem",),
        ("root",), ("stem",), ("leaf",), ("Anemia, Sickle Cell",),
    ]  # fmt: skip
