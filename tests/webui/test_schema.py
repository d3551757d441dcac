"""Schemathesis against the JSON API, briefly and with a fixed seed."""

import subprocess
import sys
from pathlib import Path

from tests.webui.serving import BEARER, home_at, serving

# Random names would never get past "no such domain". Nothing that seeds is called, since its
# generated addresses would be fetched; test_jobs.py and test_seeding_form.py cover it.
CONFIG = """
[parameters]
"path.domain" = "demo"
"path.key" = "{key}"
"query.name" = "prime number"

[[operations]]
include-operation-id = ["seed_domain", "change_domain", "delete_domain"]
enabled = false
"""
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_the_api_keeps_to_its_description(copy, tmp_path):
    with serving(home_at(copy)) as client:
        key = client.get("/api/domains/demo/search?q=prime").json()["hits"][0]["key"]
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(key=key))
        command = [
            Path(sys.executable).with_name("schemathesis"), "run",
            str(client.base_url.join("/openapi.json")), "--seed=1", "--max-examples=15",
            "--phases=coverage,fuzzing", f"--checks={CHECKS}", "--generation-database=none",
            f"--header=Authorization: {BEARER['Authorization']}",
        ]  # fmt: skip
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 16" in run.stdout
