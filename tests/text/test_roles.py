import pytest

from readladder.core.page import Block, Kind
from readladder.text.roles import Role, role_of, set_as_work

TELLING = "A packet is a small piece of a message. Each one finds its own way across the network."


@pytest.mark.parametrize(
    ("headings", "text", "role"),
    [
        ("Packets", TELLING, Role.EXPLANATION),
        ("Packets > Questions", "1. What if it is lost?\na) Resend\nb) Nothing", Role.EXERCISE),
        ("Packets > Over to you", "Calculate the delay.\nA ____ holds an address.", Role.EXERCISE),
        ("Packets > Exercises > Harder ones", "3x + 2 = 5\n4x = 8", Role.EXERCISE),
        ("Packets > Common questions", "What is it?\n" + f"{TELLING} " * 3, Role.EXPLANATION),
        ("Back pain > Exercises", "Lie on your back and bend your knees. " * 9, Role.EXPLANATION),
        ("Nosebleed > What to do", "Sit down.\nTake a tissue and lean forward.", Role.EXPLANATION),
        ("Packets > Example 2", "Find the delay.\nIt is 3 ms.", Role.EXAMPLE),
        ("Packets > Teacher's notes > Timing", TELLING, Role.TEACHING_NOTES),
        ("Packets > See also", "Routers", Role.STUB),
        ("Packets > Critical Thinking Questions", "", Role.BARE),
    ],
)  # fmt: skip
def test_a_sections_role(headings, text, role):
    names = headings.split(" > ")
    body = [Block(Kind.PARAGRAPH, line) for line in text.splitlines()]
    assert role_of(names, [Block(Kind.HEADING, names[-1]), *body], "en") is role


def test_a_table_under_an_order_is_no_exercise():
    cells = [Block(Kind.CELL, text) for text in ("Semibreve", "Whole note", "4 beats") * 4]
    blocks = [Block(Kind.PARAGRAPH, "Use this table when you count."), *cells]
    assert role_of(["Note values"], blocks, "en") is Role.EXPLANATION


@pytest.mark.parametrize(
    ("title", "lead", "line", "given"),
    [
        ("Power", "Mark each claim with a tick or a cross.", "a) Power is stored energy.", True),
        ("Worksheet", "Decide whether they are right or wrong.", "Power is stored energy.", True),
        ("Power", "Find the switch.", "Power is the rate of doing work.", False),
        ("Power", "For each machine, two things matter.", "a) Power is a rate.", False),
    ],
)
def test_what_an_instruction_hands_over_is_work(title, lead, line, given):
    blocks = [Block(Kind.PARAGRAPH, text) for text in (lead, line)]
    assert set_as_work(blocks, title, "en") == ({1} if given else set())
    assert (role_of([title], blocks, "en") is Role.EXERCISE) == (title == "Worksheet")
