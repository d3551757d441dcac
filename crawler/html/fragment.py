"""HTML that is all text, with no site around it: what the other formats are converted to."""

from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.blocks import blocks_in, with_displays_in_place
from readladder.crawler.html.clutter import remove_clutter
from readladder.crawler.html.maths import macros_of, write_formulas
from readladder.crawler.html.tree import parse


def read_fragment(markup: str) -> list[DraftBlock]:
    root = parse(f"<body>{markup}")
    write_formulas(root)
    macros = macros_of(root)
    remove_clutter(root)
    return with_displays_in_place(blocks_in(root, macros))
