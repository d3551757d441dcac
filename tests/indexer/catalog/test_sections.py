import json

from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Cell, Kind
from readladder.indexer.catalog.sections import LONGEST, sections_of

blocks = st.builds(
    Block,
    st.sampled_from(Kind),
    st.sampled_from(["Words", "x" * LONGEST]),
    depth=st.integers(0, 2),
    cell=st.none() | st.just(Cell(0, 0, 0)),
)


@given(st.lists(blocks))
def test_every_block_is_in_one_section(page):
    sections = sections_of(page)
    assert sections
    assert [block for each in sections for block in page[each.start : each.end]] == page


@given(blocks)
def test_a_block_survives_json(block):
    assert Block.unpacked(json.loads(json.dumps(block.packed()))) == block


def test_a_section_is_named_by_its_nearest_heading_and_a_long_one_is_continued():
    page = [
        Block(Kind.PARAGRAPH, "Opening."),
        Block(Kind.HEADING, "Care", 2, "care"),
        Block(Kind.HEADING, "At home", 3, "home"),
        Block(Kind.PARAGRAPH, "x" * LONGEST),
        Block(Kind.PARAGRAPH, "More."),
    ]
    assert sections_of(page) == [
        (0, 1, None, ""),
        (1, 4, "At home", "home"),
        (4, 5, "At home", "home"),
    ]
