"""Schemathesis against the JSON API, briefly and with a fixed seed."""

import subprocess
import sys
from pathlib import Path

from readladder.app.jobs.queue import Jobs
from readladder.app.storage.writer import writing
from tests.support.serving import BEARER, home_at, serving

# Random names would never get past "no such domain".
CONFIG = """
[parameters]
"path.domain" = "demo"
"path.key" = "{key}"
"query.name" = "prime number"
"""
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_the_api_keeps_to_its_description(copy, tmp_path, monkeypatch):
    # No job may run, since it would fetch generated addresses; the lock keeps the domain there.
    monkeypatch.setattr(Jobs, "_spawn", lambda jobs, folder: None)
    home = home_at(copy)
    with serving(home) as client, writing(home, "demo"):
        paths = client.get("/openapi.json").json()["paths"]
        key = client.get("/api/domains/demo/search?q=prime").json()["hits"][0]["key"]
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(key=key))
        command = [
            Path(sys.executable).with_name("schemathesis"), "run",
            str(client.base_url.join("/openapi.json")), "--seed=1", "--max-examples=10",
            "--phases=coverage,fuzzing", f"--checks={CHECKS}", "--generation-database=none",
            "--request-timeout=120",  # Large requests give way to other work.
            f"--header=Authorization: {BEARER['Authorization']}",
        ]  # fmt: skip
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"Tested: {sum(map(len, paths.values()))}" in run.stdout
