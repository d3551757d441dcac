"""Checking and starting the jobs that add to a domain, keep it up, or move it."""

from pathlib import PurePosixPath

from readladder.app.domain.folder import name_from
from readladder.app.domain.source_names import shown_name
from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import Job
from readladder.app.jobs.orders import NewPages, Upkeep
from readladder.app.jobs.queue import Jobs
from readladder.app.prerequisites import refuse_circle
from readladder.core.errors import BadInput
from readladder.crawler.concept_lists.reader import parse_concepts
from readladder.crawler.urls import is_fetchable, normalise
from readladder.text.quantities import counted


def start_adding(
    jobs: Jobs, domain: str, new: NewPages, batch: Batch | None = None, share: bool = False
) -> Job:
    """Add documents, URLs and uploads to a domain, which is made if there is none.

    With `share`, readers may download the uploads as they came.
    """
    home, files = jobs.home, batch.names() if batch else []
    folder = home.place(name_from(domain))
    for url in new.urls:
        if "://" not in url or not is_fetchable(url):  # Anything else would be read as a path.
            raise BadInput(
                f"“{normalise(url)[:200]}” is not a web address: "
                "give one that starts with http:// or https://."
            )
    if new.concepts:
        listed = new.concepts.encode(errors="replace")
        parse_concepts(listed, "The concept list", home.settings.reading)
    counts = {"file": len(files), "document": len(new.documents), "link": len(new.urls)}
    if not (what := " and ".join(counted(n, noun) for noun, n in counts.items() if n)):
        raise BadInput("There is nothing to add: give at least one file, document or address.")
    title = "" if domain == folder.name or folder.current() else domain
    order = {"pages": new.model_dump(), "batch": batch and batch.id, "share": share, "title": title}
    return jobs.run(folder.name, f"Add {what} to {title or folder.title}", "add", order)


def start_upkeep(jobs: Jobs, domain: str, order: Upkeep, called: str = "") -> Job:
    """`called` is what the job's title calls its subject."""
    name = (folder := jobs.home.stored_domain(domain)).name
    subject = f"“{(called or shown_name(order.subject))[:120]}”"
    if order.action == "add_concepts" and not order.concepts:
        raise BadInput("There is nothing to add: type a name, or choose a file with a list.")
    if order.action == "add_concepts" and not order.subject:
        listed = order.concepts.encode(errors="replace")
        subject = counted(
            len(parse_concepts(listed, "The concept list", jobs.home.settings.reading)), "concept"
        )
    elif not (order.subject or order.change or order.action in ("refresh", "fetch_model")):
        raise BadInput("Nothing was chosen: pick one from the list.")
    if order.action.endswith("prerequisite"):
        graph = jobs.home.build(name).graph
        pair = graph.number(order.subject), graph.number(order.first)
        if order.action == "set_prerequisite":
            refuse_circle(graph, *pair)
    title = {
        "set_prerequisite": f"Put “{order.first}” before {subject}",
        "remove_prerequisite": f"Take “{order.first}” off the path to {subject}",
        "reset_prerequisite": f"Undo the change to “{order.first}” before {subject}",
        "refresh": f"Refresh {subject if order.subject else folder.title}",
        "retire": f"Remove {subject}",
        "level": f"Give {subject} " + (f"level {order.level:g}" if order.level else "no level"),
        "restore": f"Restore {subject if order.subject else 'what a change took out'}",
        "add_concepts": f"Add other names for {subject}" if order.subject else f"Add {subject}",
        "remove_concept": f"Remove {subject} from the concepts",
        "fetch_model": f"Fetch the sentence model for {folder.title}",
    }[order.action]
    return jobs.run(name, title, "upkeep", {"upkeep": order.model_dump()}, wait=True)


def start_export(jobs: Jobs, domain: str) -> Job:
    """Exports are large, so only a domain's last one is kept."""
    name = (folder := jobs.home.stored_domain(domain)).name
    job = jobs.run(name, f"Export {folder.title}", "export", {})
    for old in jobs.all():
        if (old.domain, old.kind) == (name, "export") and old.id != job.id:
            jobs.forget(old)
    return job


def start_import(jobs: Jobs, title: str, batch: Batch | None) -> Job:
    """With no title, the domain is named after the file."""
    if not batch or len(files := batch.names()) != 1:
        raise BadInput("Choose one file, which Export made.")
    title = title or PurePosixPath(files[0]).stem
    folder = jobs.home.place(name_from(title))
    if folder.exists():
        raise BadInput(f"There is already a domain named {folder.name}: choose another name.")
    order = {"batch": batch.id, "title": title}
    return jobs.run(folder.name, f"Import {title}", "import", order)
