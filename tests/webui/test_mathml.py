from readladder.webui.render.mathml import typeset


def test_a_bar_covers_all_its_digits_and_a_gap_parts_two():
    assert 'stretchy="true">\u0332' in typeset(r"0.\overline{36}")
    assert 'width="1em"' in typeset(r"5\hspace{2mm}6")
