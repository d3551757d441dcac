"""HTML that is all text, with no site around it: what the other formats are converted to."""

from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.blocks import blocks_in
from readladder.crawler.html.inline import write_inline
from readladder.crawler.html.maths import macros_of, write_formulas
from readladder.crawler.html.styles import styles_of
from readladder.crawler.html.tree import parse
from readladder.crawler.html.visibility import keep_visible
from readladder.crawler.stacks import with_stacks


def read_fragment(markup: str, typed: bool = False) -> list[DraftBlock]:
    """Everything that a reader sees. None of the rules for a site's clutter apply.

    `typed` says that each space and tab is the author's, as in a word processor.
    """
    root = parse(f"<body>{markup}")
    write_formulas(root)
    macros = macros_of(root)
    styles = styles_of(root)
    keep_visible(root, styles)
    write_inline(root, styles)
    return list(with_stacks(blocks_in(root, macros, typed)))
