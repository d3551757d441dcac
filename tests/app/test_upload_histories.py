"""Random histories of uploads, versions, reading lists and shares, against a simple model.

A text is named by its last word. The versions of one text differ in that word alone.
"""

import random
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from readladder.app.commands.correcting import HidePage
from readladder.app.commands.settings import Share
from readladder.app.intake.inputs import Upload
from readladder.app.lists import all_lists, save_list
from readladder.app.originals import shared_original
from readladder.core.concept import Concept
from readladder.ranker.lists.locating import item_for, text_for
from readladder.ranker.lists.records import ReadingList
from tests.support.commands import add, correct, export_domain, import_domain, restore, retire
from tests.support.domains import opened
from tests.support.office import ebook

NAMES = [f"{text}x{version}" for text in "abc" for version in ("sheet", "key", "higher")]
NAME, PICK = st.sampled_from(NAMES), st.integers(0, 30)


def text(name):
    dice = random.Random(name[0])
    return " ".join([*("".join(dice.choices("abcdefghij", k=6)) for _ in range(120)), name])


def name_of(page):
    return page.text.split()[-1]


def pick(things, number):
    return sorted(things)[number % len(things)]


class Uploads(RuleBasedStateMachine):
    def __init__(self, home, scratch):
        super().__init__()
        self.home, self.scratch, self.numbers = home, scratch, count()
        self.files = {}  # the bytes and the texts of each upload that is stored
        self.retired = {}
        self.hidden = set()
        self.doubtful = set()  # A version that comes in place of a hidden text may be hidden too.
        self.shared = set()  # bytes

    def stored(self):
        with opened(self.home) as store:
            return {page: name_of(store.page(page)) for page in store.page_ids()}

    def upload(self, suffix, data, names, share):
        file = self.scratch / f"{next(self.numbers)}{suffix}"
        file.write_bytes(data)
        upload = Upload(file.name, file)
        gone = {name[0] for name in self.hidden - set(self.stored().values())} if self.files else ()
        self.doubtful |= {name for name in names if name[0] in gone}
        add(self.home, "maths", [upload], (Concept("number"),), share=share)
        self.files[upload.origin] = data, set(names)
        self.shared |= {data} if share else set()

    @initialize()
    def begin(self):
        self.scratch.mkdir()
        self.upload_file("axsheet", share=True)
        self.collect(0)
        self.upload_book(["axkey", "bxsheet"], share=True)

    @rule(name=NAME, share=st.booleans())
    def upload_file(self, name, share):
        self.upload(".html", f"<title>Sums</title><p>{text(name)}</p>".encode(), [name], share)

    @rule(names=st.lists(NAME, min_size=2, max_size=2, unique=True), share=st.booleans())
    def upload_book(self, names, share):
        chapters = {f"Part {n}": text(name) for n, name in enumerate(names)}
        self.upload(".epub", ebook("Sums", chapters), names, share)

    @rule(which=PICK)
    def collect(self, which):
        if len(catalog := (build := self.home.build("maths")).catalog):
            number = which % len(catalog)
            listed = ReadingList(title=name_of(catalog[number]), items=(item_for(build, number),))
            save_list(self.home, "maths", listed)

    @rule(which=PICK)
    def hide(self, which):
        page = pick(texts := self.stored(), which)
        correct(self.home, "maths", [HidePage(page)])
        self.hidden.add(texts[page])

    @rule(which=PICK)
    def show_again(self, which):
        texts = self.stored()
        if pages := [page for page in texts if texts[page] in self.hidden]:
            correct(self.home, "maths", [HidePage(page := pick(pages, which), undo=True)])
            self.hidden.remove(texts[page])

    @rule(which=PICK, undo=st.booleans())
    def share(self, which, undo):
        Share("maths", (origin := pick(self.files, which),), undo).run(self.home)
        (self.shared.discard if undo else self.shared.add)(self.files[origin][0])

    @precondition(lambda self: len(self.files) > 1)
    @rule(which=PICK)
    def retire(self, which):
        retire(self.home, "maths", [origin := pick(self.files, which)])
        self.retired[origin] = self.files.pop(origin)

    @precondition(lambda self: self.retired)
    @rule(which=PICK)
    def restore(self, which):
        restore(self.home, "maths", [origin := pick(self.retired, which)])
        self.files[origin] = self.retired.pop(origin)

    @rule()
    def export(self):
        name = f"copy{next(self.numbers)}"
        export_domain(self.home, "maths", self.scratch / name)
        import_domain(self.home, self.scratch / name, name)
        assert self.read(name) == self.read("maths")

    def read(self, domain):
        """The texts that readers have, and the text that each list gives, by the one put on it."""
        build = self.home.build(domain)
        listed = {
            (each.title, found and name_of(build.catalog[found.place.page]))
            for each in all_lists(self.home, domain)
            for found in [text_for(build, each.items[0])]
        }
        return sorted(map(name_of, build.catalog)), listed

    @invariant()
    def holds(self):
        (visible, listed), stored = self.read("maths"), set(self.stored().values())
        assert stored == {name for _, names in self.files.values() for name in names}
        assert len(visible) == len(set(visible)), "a copy is shown"
        assert not self.hidden.intersection(visible), "a hidden text is shown"
        assert stored - self.hidden - self.doubtful <= set(visible), "a version is left out"
        for wanted, given in listed:
            assert given == (wanted if wanted in visible else None), "a list has lost its text"
        pages = self.home.build("maths").catalog
        offered = {x.data for page in pages if (x := shared_original(self.home, "maths", page.id))}
        assert offered <= self.shared, "a file is offered without leave"
        for data, names in self.files.values():
            assert data not in offered or names <= set(visible), "a hidden text can be downloaded"


def test_no_history_lets_one_version_stand_for_another(home_with, tmp_path):
    runs = count()

    def history():
        scratch = tmp_path / str(next(runs))
        return Uploads(home_with(scratch / "data"), scratch)

    run_state_machine_as_test(history, settings=settings(max_examples=4, stateful_step_count=20))
