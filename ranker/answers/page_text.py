"""A page in full, as plain text with its sections."""

from dataclasses import dataclass

from readladder.core.scale import reported
from readladder.ranker.build import Build
from readladder.ranker.results import PageSummary


@dataclass(frozen=True, slots=True)
class FullSection:
    heading: str | None  # None before the page's first heading
    level: float | None
    anchor: str  # the fragment that opens the original at the section, if one is known
    text: str


@dataclass(frozen=True, slots=True)
class FullPage(PageSummary):
    text: str  # with a blank line between blocks, and formulas as TeX between \( and \)
    sections: tuple[FullSection, ...]  # A hit's `section_number` indexes them.


def full_page(build: Build, number: int) -> FullPage:
    def section(at: int) -> FullSection:
        found, blocks = build.catalog.section(at)
        text = "\n\n".join(block.text for block in blocks)
        return FullSection(found.heading, reported(build.section_levels[at]), found.anchor, text)

    sections = tuple(map(section, range(*build.catalog.section_bounds[number : number + 2])))
    text = "\n\n".join(each.text for each in sections)
    return FullPage(**build.page_fields(number), text=text, sections=sections)
