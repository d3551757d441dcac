"""Jobs and their commands as JSON. One that can't be read spoils no other."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import cache
from pkgutil import resolve_name
from typing import Any

from pydantic import TypeAdapter

from readladder.app.jobs.job import Job, Request

DAMAGED = "A job whose record is damaged"

_COMMANDS = "readladder.app.commands."
_adapter: Any = cache(TypeAdapter)


def job_json(job: Job) -> str:
    return json.dumps(asdict(job))


def job_in(job_id: str, domain: str, record: str) -> Job:
    """A damaged record is a job that has failed, which can be discarded as any other."""
    created = datetime.fromtimestamp(int(job_id[:16], 16) // 10**9, UTC).isoformat()
    try:
        job: Job = _adapter(Job).validate_python(json.loads(record))
    except ValueError:
        job = Job(job_id, domain, DAMAGED, "failed", error="It can't be read: discard it.")
    return replace(job, id=job_id, created=created)


def request_json(request: Request) -> str:
    kind = type(request.command)
    name = f"{kind.__module__.removeprefix(_COMMANDS)}:{kind.__name__}"
    return json.dumps([name, asdict(request)], default=str)


def request_in(text: str | None) -> Request:
    with suppress(ValueError, TypeError, LookupError, AttributeError, ImportError):
        name, fields = json.loads(text or "")
        command = _adapter(resolve_name(_COMMANDS + name)).validate_python(fields["command"])
        return Request(**fields | {"command": command})
    return Request()
