"""Kill `seed`, `add`, `rebuild` and `remove` at seeded random moments, or starve them of disk.

After each mishap, search must serve a whole build that an undisturbed run also publishes, every
page reported as stored must be there, and the same command must end as an undisturbed one does.

Each run is a fork of this process, with everything imported, so that the moments fall in the work
and not in start-up. One kill in nine falls on real worker processes. The wiki is a real MediaWiki
on loopback (see scripts/services).
"""

import argparse
import os
import random
import resource
import shutil
import signal
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from readladder.app.checking import check
from readladder.app.crawl.seeding import seed
from readladder.app.demo import SAMPLE
from readladder.app.domain.home import Home
from readladder.app.storage.writer import writing
from readladder.core.errors import NotFound
from readladder.core.settings import CrawlSettings, Settings
from readladder.core.tasks import Inline, Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.outcome import Reason
from readladder.crawler.seeding.plan import SeedPlan
from readladder.indexer.store.database import open_store
from readladder.python.api import Domain
from tests.support.commands import add, rebuild, remove
from tests.support.services.mediawiki import mediawiki

NAME = "maths"
SETTINGS = Settings(crawl=CrawlSettings(delay=0, publish_after=3600))
DISK_FULL = 3  # the exit code of a run that met a full disk and said so

Command = Callable[[Home, Progress], object]


@dataclass(frozen=True)
class Case:
    name: str
    command: Command
    before: object  # what a reader sees
    after: object
    seconds: dict[bool, float]  # undisturbed, with and without worker processes


def seen(home: Home) -> object:
    """All that a reader can see of the domain."""
    try:
        domain = Domain(home, home.domain(NAME).name)
    except NotFound:
        return None
    searches = [
        asdict(domain.search(query, 3)) for query in ("number", '"a prime"', "matrix -vector")
    ]
    return list(domain.pages()), domain.concepts(), searches, domain.build.catalog.ranks.tolist()


@contextmanager
def commands(scratch: Path) -> Iterator[dict[str, Command]]:
    """A domain of ten pages in scratch/start, and four commands that change it."""
    files = sorted(path for path in (SAMPLE / "pages").rglob("*") if path.is_file())
    concepts = SAMPLE / "concepts.txt"
    add(Home(scratch / "start", SETTINGS, executor=Inline()), NAME, files[:10])
    whole = Home(scratch / "whole", SETTINGS, executor=Inline())
    add(whole, NAME, files[10:])
    articles = {f"Lesson {n}": page.text for n, page in enumerate(whole.build(NAME).catalog)}
    terms = tuple(read_concepts(concepts, SETTINGS.reading))
    with mediawiki(scratch / "wiki", articles) as api:

        def seeding(home: Home, progress: Progress) -> None:
            with writing(home, NAME, create=True, progress=progress) as writer:
                seed(home, writer, SeedPlan(terms[::8][:4], wikis=(api,), per_concept=2))

        yield {
            "seed": seeding,
            "add": lambda home, progress: add(home, NAME, files, concepts, progress=progress),
            "rebuild": lambda home, progress: rebuild(home, NAME, concepts, progress=progress),
            "remove": lambda home, progress: remove(home, NAME),
        }


def fresh(scratch: Path, folder: Path) -> Home:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(scratch / "start", folder)
    return Home(folder, SETTINGS, executor=Inline())


def run(
    command: Command, home: Home, kill_after: float | None = None, largest_file: int | None = None
) -> tuple[int, int]:
    """Run a command in a child. Gives its exit code, and the most pages it reported as stored."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        code = 0

        def progress(stage: str, done: int, total: int | None) -> None:
            if stage == "Reading pages":
                os.write(writer, b"%d " % done)

        try:
            if largest_file:
                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
            command(home, progress)
        except OSError:  # The command line prints these as one line.
            code = DISK_FULL
        except BaseException:
            traceback.print_exc()
            code = 1
        os._exit(code)
    os.close(writer)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with os.fdopen(reader) as reports:
        return code, max(map(int, reports.read().split()), default=0)


def rehearse(name: str, command: Command, scratch: Path) -> Case:
    """Runs in this process, which also fills the caches that each fork inherits."""
    home = fresh(scratch, scratch / "run")
    before, start = seen(home), time.monotonic()
    command(home, silent)
    seconds = 1.4 * (time.monotonic() - start)  # A fork is slower.
    after = seen(home)
    assert after != before
    return Case(name, command, before, after, {False: seconds})


def verify(case: Case, home: Home, reported: int) -> str:
    """Hold the three promises against what a mishap left. Says which build was being served."""
    found = seen(home)
    assert found in (case.before, case.after), "search serves neither the old build nor the new"
    if found is not None:
        with open_store(home.domain(NAME).store) as store:
            assert store.page_count() >= max(10, reported), "a reported page is lost"
            for outcome in store.outcomes():
                assert outcome.reason is not Reason.STORED or store.ids_from(outcome.location)
    with suppress(*([NotFound] if found is None else [])):  # `remove` may have finished.
        case.command(home, silent)
    assert seen(home) == case.after, "the second run ends differently"
    if case.after is None:
        assert not list(home.domains.iterdir()), "files are left behind"
    else:
        assert check(home, NAME) == []
        assert len(list(home.domain(NAME).builds.iterdir())) == 1, "old builds are left behind"
    return "old build" if found == case.before else "new build"


def kill(case: Case, scratch: Path, chance: random.Random, workers: bool) -> str:
    """A moment after the command's end tests nothing, so another is drawn."""
    if workers not in case.seconds:
        home, start = fresh(scratch, scratch / "run"), time.monotonic()
        assert run(case.command, replace(home, executor=None))[0] == 0
        case.seconds[workers] = time.monotonic() - start
        assert seen(home) == case.after
    while True:
        home = fresh(scratch, scratch / "run")
        moment = chance.uniform(0, case.seconds[workers])
        code, reported = run(
            case.command, replace(home, executor=None) if workers else home, moment
        )
        if code:
            assert code == -signal.SIGKILL
            return verify(case, home, reported)


def starve(case: Case, scratch: Path, chance: random.Random, disk: Path | None) -> str:
    """Leave little room on a small disk. Without one, cap the size of a file instead."""
    while True:
        home = fresh(scratch, (disk or scratch) / "run")
        if disk:
            ballast = max(0, shutil.disk_usage(disk).free - chance.randrange(1_500_000))
            (disk / "ballast").write_bytes(bytes(ballast))
        code, reported = run(
            case.command, home, largest_file=None if disk else chance.randrange(1, 150_000)
        )
        if disk:
            (disk / "ballast").unlink()
        if code:
            assert code == DISK_FULL, "a full disk gave a traceback"
            return verify(case, home, reported)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--starves", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small-disk", type=Path, help="an empty file system of about 8 MB")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    served: Counter[tuple[str, str, str]] = Counter()
    with tempfile.TemporaryDirectory() as name, commands(scratch := Path(name)) as named:
        cases = [rehearse(name, command, scratch) for name, command in named.items()]
        for turn in range(options.kills):
            case = cases[turn % 4]
            served["kill", case.name, kill(case, scratch, chance, turn % 9 == 1)] += 1
        for turn in range(options.starves):
            case = cases[turn % 3]  # Removing takes no room.
            served["full disk", case.name, starve(case, scratch, chance, options.small_disk)] += 1
    print("| Mishap | Command | Left the old build | Left the new build |\n|---|---|---|---|")
    for mishap, command in dict.fromkeys(key[:2] for key in served):
        old, new = (served[mishap, command, build] for build in ("old build", "new build"))
        print(f"| {mishap} | `{command}` | {old} | {new} |")
    print(f"\nAll promises held in {served.total()} mishaps.")


if __name__ == "__main__":
    main()
