"""A fault at any step of publishing leaves the old build or the new one."""

import inspect
import os
import shutil
from contextlib import suppress
from itertools import count

from readladder.app.builds import building, stages
from readladder.app.checking import check
from readladder.app.storage.folder import DomainFolder
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.indexer.manifest import Manifest
from readladder.python.api import Domain
from tests.support.commands import add


def steps():
    """Each function that the builder calls in another module, and the renaming itself."""
    for module in (building, stages):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ or name == "digest_of"
            if function.__module__.startswith("readladder") and not (own or "arrays" in name):
                yield module, name
    yield from [(Manifest, "save"), (DomainFolder, "point_to"), (DomainFolder, "clear_builds")]
    yield os, "replace"


def test_a_fault_after_each_step_leaves_a_whole_build(home_with, tmp_path, monkeypatch):
    start = home_with(tmp_path / "start")
    add(start, "maths", [{"id": "old", "text": "A prime number."}], [Concept("number")])
    with monkeypatch.context() as patch:
        patch.setattr(building, "publish", lambda *_, **__: None)
        add(start, "maths", [{"id": "new", "text": "An even number."}])

    def served(folder):
        return sorted(hit.id for hit in Domain(home_with(folder), "maths").search("number").hits)

    def faulty(function):
        def step(*arguments, **options):
            result = function(*arguments, **options)
            if next(calls) == moment:
                shutil.copytree(home.folder, killed)  # as a kill would leave it, with no clean-up
                raise OSError(28, "No space left on device")
            return result

        return step

    outcomes = []
    for moment in count():
        home = home_with(shutil.copytree(start.folder, tmp_path / str(moment)))
        calls, killed = count(), tmp_path / f"killed-{moment}"
        with monkeypatch.context() as patch, suppress(OSError), writing(home, "maths") as writer:
            for owner, name in steps():
                patch.setattr(owner, name, faulty(getattr(owner, name)))
            building.publish(writer)
        if not killed.exists():
            break
        outcomes += [served(home.folder), served(killed)]
    old = outcomes.count(["old"])
    assert outcomes == [["old"]] * old + [["new", "old"]] * (len(outcomes) - old)
    assert 20 < old < len(outcomes) and check(home, "maths") == []
