"""Random histories of a domain against a simple model: nothing is lost, and nothing unhidden.

Each text is one word that names it, among words of its own. The model is three sets of texts.
"""

import random
import shutil
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from readladder.app.commands.correcting import HidePage, PinPage
from readladder.app.sources import retired
from tests.support.commands import (
    add,
    correct,
    export_domain,
    import_domain,
    refresh,
    restore,
)
from tests.support.domains import opened, shown, write_rows
from tests.support.services.site import Answer, redirect

PICK = st.integers(0, 30)
FAILURES = {
    "none": None,
    "404": Answer(status=404),
    "500": Answer(status=500),
    "home": redirect("/"),
    "parked": lambda asked: f"<title>For sale</title><p>Parked {asked.path} is for sale now.</p>",
}


def text(name):
    dice = random.Random(name)
    return " ".join([name, *("".join(dice.choices("abcdefghij", k=6)) for _ in range(40))]) + "."


def html(name):
    return f"<title>{name}</title><p>{text(name)}</p>"


def pick(things, number):
    return sorted(things)[number % len(things)]


class History(RuleBasedStateMachine):
    def __init__(self, home, site, scratch):
        super().__init__()
        self.home, self.site, self.scratch = home, site, scratch
        self.folder, self.away = scratch / "notes", scratch / "away"
        self.names = (f"text{number}x" for number in count())
        self.pages = {}  # what the site has while it is well
        self.added = set()
        self.hidden = set()
        self.pinned = set()
        self.given_up = set()  # by the operator, who deleted, overwrote or pruned them

    def stored(self, name="maths"):
        """Each page's text, by id."""
        with opened(self.home, name) as store:
            return {page: store.page(page).text.split()[0] for page in store.page_ids()}

    def on_disk(self):
        return sorted(self.folder.glob("*.txt"))

    @initialize()
    def begin(self):
        self.folder.mkdir(parents=True)
        self.add_files(3)
        self.pages = {f"/{name}": name for name in (next(self.names) for _ in range(3))}
        self.site_fails("none")
        add(self.home, "maths", [self.site.url + path for path in self.pages])
        self.added.update(self.pages.values())
        self.add_batch("counted", "a")
        for which in range(0, 9, 2):  # Otherwise few short histories would touch a corrected page.
            self.correct(which, "pin_page" if which % 4 else "hide", undo=False)

    @rule(files=st.integers(1, 2))
    def add_files(self, files):
        self.plug_in()
        names = [next(self.names) for _ in range(files)]
        for name in names:
            (self.folder / f"{name}.txt").write_text(text(name))
        add(self.home, "maths", [self.folder])
        self.added.update(names)

    @rule(ids=st.sampled_from(["own", "none", "counted"]), file=st.sampled_from("ab"))
    def add_batch(self, ids, file):
        names = [next(self.names) for _ in range(3)]
        keys = {"own": names, "none": [None] * 3, "counted": ["1", "2", "3"]}[ids]
        self.given_up.update(name for page, name in self.stored().items() if page in keys)
        rows = [{"id": key, "text": text(name)} for key, name in zip(keys, names, strict=True)]
        add(self.home, "maths", [write_rows(self.scratch / f"{file}.jsonl", rows)])
        self.added.update(names)

    @rule(file=st.sampled_from("ab"))
    def cut_batch(self, file):
        (self.scratch / f"{file}.jsonl").write_text("")

    @rule(which=PICK, edit=st.booleans())
    def rename(self, which, edit):
        if files := self.on_disk():
            file = pick(files, which).rename(self.folder / f"{next(self.names)}.txt")
            if edit:
                file.write_text(" ".join([*text(file.read_text().split()[0]).split()[:33], "end."]))

    @rule(which=PICK)
    def delete(self, which):
        if files := self.on_disk():
            file = pick(files, which)
            self.given_up.add(file.read_text().split()[0])
            file.unlink()

    @rule(mount_point=st.booleans())
    def unplug(self, mount_point):
        if not self.away.exists():
            self.folder.rename(self.away)
            if mount_point:
                self.folder.mkdir()

    @rule()
    def plug_in(self):
        if self.away.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.away.rename(self.folder)

    @rule(how=st.sampled_from(sorted(FAILURES)))
    def site_fails(self, how):
        routes = {path: FAILURES[how] or html(name) for path, name in self.pages.items()}
        self.site.routes = {"/": html("home"), **routes}

    @rule(prune=st.sampled_from([False, False, True]))
    def refresh(self, prune):
        before = set(self.stored().values())
        refresh(self.home, "maths", prune)
        if prune:
            self.given_up |= before - set(self.stored().values())

    @rule(which=PICK, action=st.sampled_from(["hide", "pin_page"]), undo=st.booleans())
    def correct(self, which, action, undo):
        texts, model = self.stored(), self.hidden if action == "hide" else self.pinned
        if pool := set(texts.values()) & (model if undo else self.added):
            name = pick(pool, which)
            pages = [page for page in texts if texts[page] == name]
            made = (
                HidePage(x, undo) if action == "hide" else PinPage(x, None if undo else 2)
                for x in pages
            )
            correct(self.home, "maths", made)
            model.discard(name) if undo else model.add(name)

    @rule(which=PICK)
    def restore(self, which):
        if changes := {each.change for each in retired(self.home, "maths")}:
            before = self.stored()
            restored = restore(self.home, "maths", change=pick(changes, which))
            self.given_up.update(before[page] for page in restored.pages if page in before)
            assert set(restored.pages) <= set(self.stored())

    @rule()
    def export(self):
        name = next(self.names)
        export_domain(self.home, "maths", self.scratch / name)
        import_domain(self.home, self.scratch / name, name)
        assert self.stored(name) == self.stored()
        assert shown(self.home, name) == shown(self.home)

    @invariant()
    def holds(self):
        texts = self.stored()
        stored, visible = set(texts.values()), {texts[page] for page in shown(self.home)}
        with opened(self.home) as store:
            kept = (store.history.content(entry)[0] for entry in store.history.entries())
            restorable = {record.page().text.split()[0] for record in kept}
            pinned = {texts[page] for page in store.page_pins()}
        assert self.added - self.given_up <= stored, "a mishap took a page"
        assert self.added <= stored | restorable, "a page is lost for good"
        assert not visible & self.hidden, "a hidden page is shown"
        assert stored & self.added - self.hidden <= visible, "a hide has passed to another text"
        assert pinned & self.added == self.pinned & stored, "a pin is lost, or has passed on"


def test_no_history_loses_a_page_or_a_correction(unbuilt, home_with, serve, tmp_path):
    site, runs = serve(), count()

    def history():
        scratch = tmp_path / str(next(runs))
        return History(home_with(scratch / "data", retries=0), site, scratch)

    run_state_machine_as_test(history, settings=settings(max_examples=8, stateful_step_count=25))
