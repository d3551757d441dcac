"""Changes to single concepts: their names, and what to learn before them."""

from dataclasses import dataclass
from typing import Any

from readladder.app.builds import building
from readladder.app.command import Command
from readladder.app.commands.concluding import summary_of
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes, ConceptChange
from readladder.app.intake.concept_list import compare, served_concepts
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.editing import edited
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.text.quantities import counted


@dataclass(frozen=True)
class EditConcepts(Command[ConceptChange]):
    """Add concepts, or aliases to those that are there; remove concepts, or just the given aliases.

    Extracted concepts become the domain's list first, so that one edit doesn't replace them all.
    """

    add: tuple[Concept, ...] = ()
    remove: tuple[Concept, ...] = ()

    def __post_init__(self) -> None:
        if not (self.add or self.remove):
            raise BadInput("There is nothing to add: type a name, or choose a file with a list.")

    def describe(self, home: Home) -> str:
        if not self.add:
            return f"Remove “{self.remove[0].name[:120]}” from the concepts"
        if self.add[0].aliases and not self.add[1:]:
            return f"Add other names for “{self.add[0].name[:120]}”"
        return f"Add {counted(len(self.add), 'concept')}"

    def run(self, home: Home, progress: Progress = silent) -> ConceptChange:
        home.build(self.domain)  # An outdated build is remade now, while the domain is not locked.
        with writing(home, self.domain, progress=progress) as writer:
            listed = writer.store.concepts()
            before = listed or served_concepts(writer)
            after = edited(before, self.add, self.remove, home.settings.reading.max_concepts)
            writer.store.set_concepts(after)
            building.publish(writer)
        change = compare(before, after)
        return ConceptChange(len(before), len(after), change.lost if change else (), not listed)

    def summary(self, result: ConceptChange) -> dict[str, Any]:
        return summary_of(Changes(concepts=result))


@dataclass(frozen=True)
class SetPrerequisites(Command[None]):
    """Say that a concept needs each of `firsts`, or doesn't. They are stored by name."""

    concept: str
    firsts: tuple[str, ...]
    needed: bool | None = True  # None leaves that to the pages.

    def describe(self, home: Home) -> str:
        self._numbers(home.build(self.domain).graph)
        title = {
            True: "Put “{}” before “{}”",
            False: "Take “{}” off the path to “{}”",
            None: "Undo the change to “{}” before “{}”",
        }[self.needed]
        return title.format(", ".join(self.firsts), self.concept)

    def run(self, home: Home, progress: Progress = silent) -> None:
        home.build(self.domain)  # An outdated build is remade now, while the domain is not locked.
        with writing(home, self.domain, progress=progress) as writer:
            build = home.build(self.domain)
            (number, *others), find = self._numbers(build.graph), build.lookups.matcher.find
            stored = writer.store.get("prerequisites", [])
            kept = [row for row in stored if find(row[0]) != number or find(row[1]) not in others]
            name, *names = map(build.graph.name, (number, *dict.fromkeys(others)))
            new = [[name, each, self.needed] for each in names if self.needed is not None]
            writer.store.set("prerequisites", kept + new)
            building.publish(writer)

    def _numbers(self, graph: ConceptGraph) -> list[int]:
        number, *others = map(graph.number, (self.concept, *self.firsts))
        for other in others if self.needed else ():
            _refuse_circle(graph, number, other)
        return [number, *others]


def _refuse_circle(graph: ConceptGraph, concept: int, first: int) -> None:
    """Raise if, by what the operator has set, `first` already needs the concept."""
    needed, waiting = {first}, [first]
    while waiting:
        found = set(graph.given(waiting.pop(), needed=True)) - needed
        needed |= found
        waiting += found
    name, other = (graph.summary(each).concept for each in (concept, first))
    if concept == first:
        raise BadInput(f"“{name}” can't come before itself: name another concept.")
    if concept in needed:
        raise BadInput(f"“{name}” is set to come before “{other}”: take that back first.")
