"""The commands as functions of a Home, which is shorter to write in a test or a benchmark."""

from readladder.app.commands.adding import Add, Refresh
from readladder.app.commands.concepts import SetPrerequisites
from readladder.app.commands.correcting import Correct
from readladder.app.commands.rebuilding import Rebuild
from readladder.app.commands.removing import Remove
from readladder.app.commands.retiring import Restore, Retire
from readladder.app.commands.transfer import Export, Import
from readladder.core.tasks import silent


def add(home, domain, sources, concepts=None, language=None, depth=0, progress=silent, **options):
    command = Add.of(domain, sources, concepts=concepts, language=language, depth=depth, **options)
    return command.run(home, progress)


def refresh(home, domain, prune=False, progress=silent, source=None):
    return Refresh(domain, source, prune).run(home, progress)


def rebuild(home, domain, concepts=None, language=None, progress=silent, fetch_model=False):
    return Rebuild(domain, concepts, language, fetch_model).run(home, progress)


def correct(home, domain, corrections):
    return Correct(domain, tuple(corrections)).run(home)


def exclude(home, domain, corrections):
    """Hide and block, and make no build."""
    return Correct(domain, tuple(corrections)).exclude(home)


def retire(home, domain, sources):
    return Retire(domain, tuple(sources)).run(home)


def restore(home, domain, names=(), change=None, only_concepts=False):
    return Restore(domain, tuple(names), change, only_concepts).run(home)


def set_prerequisites(home, domain, concept, firsts, needed):
    return SetPrerequisites(domain, concept, tuple(firsts), needed).run(home)


def export_domain(home, domain, file):
    return Export(domain, file).run(home)


def import_domain(home, file, name=""):
    return Import(name, file).run(home)


def remove(home, domain):
    return Remove(domain).run(home)
