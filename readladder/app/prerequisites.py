"""The prerequisites that the operator has set or removed. They are stored by name."""

from collections.abc import Sequence

from readladder.app.builds.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.ranker.graph.concept_graph import ConceptGraph


def set_prerequisites(
    home: Home,
    domain: str,
    concept: str,
    firsts: Sequence[str],
    needed: bool | None,
    progress: Progress = silent,
) -> None:
    """Say that the concept needs each of `firsts`, or doesn't. None leaves that to the pages."""
    home.build(domain)  # An outdated build is remade now, while the domain is not locked.
    with writing(home, domain, progress=progress) as writer:
        build = home.build(domain)
        graph, find = build.graph, build.lookups.matcher.find
        number, others = graph.number(concept), [*map(graph.number, firsts)]
        if needed:
            for other in others:
                refuse_circle(graph, number, other)
        kept = [
            row
            for row in writer.store.get("prerequisites", [])
            if find(row[0]) != number or find(row[1]) not in others
        ]
        name, *names = (graph.summary(each).concept for each in (number, *others))
        new = [] if needed is None else [[name, each, needed] for each in dict.fromkeys(names)]
        with writer.store.transaction():
            writer.store.set("prerequisites", kept + new)
        publish(writer)


def refuse_circle(graph: ConceptGraph, concept: int, first: int) -> None:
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
